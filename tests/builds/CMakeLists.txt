# Every way to build gives optimised, hardened code.
if(CMAKE_CROSSCOMPILING OR NOT CMAKE_EXECUTABLE_FORMAT STREQUAL ELF OR NOT GLS254_PLAIN_BUILD)
  return()
endif()

set(hardening ${CMAKE_CURRENT_SOURCE_DIR}/hardening.sh ${CMAKE_READELF} ${CMAKE_C_COMPILER})
set(files)
foreach(target gls254 ctfield gls254_module ctcurves_module gls254-conf)
  if(TARGET ${target})
    list(APPEND files $<TARGET_FILE:${target}>)
  endif()
endforeach()
gls254_test(builds.hardening COMMAND ${hardening} ${files})

add_library(builds_planted MODULE planted.c)
target_link_options(builds_planted PRIVATE LINKER:-z,norelro LINKER:-z,lazy LINKER:-z,execstack)
target_compile_options(builds_planted PRIVATE -fno-stack-protector)
gls254_test(builds.hardening.planted COMMAND ${hardening} $<TARGET_FILE:builds_planted>)
set_tests_properties(builds.hardening.planted PROPERTIES
  PASS_REGULAR_EXPRESSION "relocations.*immediate binding.*not executable.*stack protector")

# A secret that stays on the stack must stop the build.
add_executable(builds_planted_gap ../ct/after_build/planted.c)
target_link_libraries(builds_planted_gap PRIVATE gls254_wipe_checker)
gls254_test(builds.wipes.planted COMMAND ${CMAKE_COMMAND} -DCHECK=$<TARGET_FILE:builds_planted_gap>
  -P ${PROJECT_SOURCE_DIR}/tests/ct/after_build/run.cmake)
set_tests_properties(builds.wipes.planted PROPERTIES
  PASS_REGULAR_EXPRESSION "deep leaves secrets.*shallow leaves secrets.*CMake Error")

gls254_test(builds.optimised NEEDS PYTHON LABELS ci
  COMMAND ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/optimised.py ${CMAKE_COMMAND} ${CMAKE_C_COMPILER} ${PROJECT_SOURCE_DIR})
gls254_test(builds.any_order
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/any_order.sh ${CMAKE_COMMAND} ${PROJECT_SOURCE_DIR}/tests/support/clang.cmake)
