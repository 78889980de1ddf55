# find_package(gls254) gives gls254::gls254 and gls254::ctfield, and the same with _static.
include("${CMAKE_CURRENT_LIST_DIR}/gls254-targets.cmake")
