# The arithmetic of the ctcurves module. It is not installed, and needs an operating system as the module does.
if(CMAKE_SYSTEM_NAME STREQUAL Generic)
  return()
endif()

add_library(curves_static STATIC backend.c digits.c divide.c ed25519.c fraction.c generated/tables.c xdh.c
  portable/base_mul.c portable/scalars.c portable/verify.c portable/x25519.c portable/x448.c)
target_include_directories(curves_static PUBLIC .. PRIVATE ${PROJECT_SOURCE_DIR}/asm)
target_link_libraries(curves_static PUBLIC ctfield_static)
set_target_properties(curves_static PROPERTIES POSITION_INDEPENDENT_CODE ON)
