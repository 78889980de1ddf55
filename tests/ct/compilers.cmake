# The checks again, on what other compilers and options make of the same source.
include(../support/nested.cmake)
find_program(CT_gcc gcc)
find_program(CT_clang-14 clang-14)
find_program(CT_clang-19 clang-19)

# ct_rebuild(COMPILER VARIANT LABEL option...): the test ct.COMPILER.VARIANT.checks.
function(ct_rebuild compiler variant label)
  string(REPLACE - _ name ct.${compiler}.${variant})
  string(TOLOWER ${name} name)
  gls254_nested_build(${name} TARGET tests/ct/all LABELS ${label} NEEDS CT_${compiler} VALGRIND
    OPTIONS -DCMAKE_C_COMPILER=${CT_${compiler}} ${ARGN})
  gls254_nested_test(${name} checks tests/ct -R "^ct[.](flow|taint|step|residue|depth|divisions)[.]")
endfunction()

# CI adds the release build of whichever compiler family this build does not use.
set(other clang-19)
if(CMAKE_C_COMPILER_ID STREQUAL Clang)
  set(other gcc)
endif()
ct_rebuild(${other} release ci)

foreach(compiler gcc clang-14 clang-19)
  foreach(level O1 O2 O3 Os)
    ct_rebuild(${compiler} ${level} long "-DCMAKE_C_FLAGS_RELEASE=-${level} -DNDEBUG")
  endforeach()
  ct_rebuild(${compiler} lto long -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON)
  ct_rebuild(${compiler} word32 long -DGLS254_WORD32=ON)
endforeach()
