# The checks again, on what other compilers and options make of the same source.
include(../support/nested.cmake)
find_program(CT_gcc gcc)
find_program(CT_clang-14 clang-14)
find_program(CT_clang-19 clang-19)
# The newest that ./run can install. conda-forge's gcc brings a C library of its own, which these options set aside.
find_program(CT_clang-newest NAMES clang-26 clang-25 clang-24 clang-23 clang-22)
find_program(CT_gcc-newest gcc PATHS ${GLS254_TOOLS}/gcc-newest/bin NO_DEFAULT_PATH)
set(flags_of_gcc-newest
  "--sysroot=/ -isystem /usr/include/${CMAKE_LIBRARY_ARCHITECTURE} -B/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}")

# ct_rebuild(COMPILER VARIANT LABEL option...): the tests ct.COMPILER.VARIANT.checks and .stack.
function(ct_rebuild compiler variant label)
  string(REPLACE - _ name ct.${compiler}.${variant})
  string(TOLOWER ${name} name)
  gls254_nested_build(${name} TARGETS tests/ct/all gls254_wipes_checked stack_tests
    LABELS ${label} NEEDS CT_${compiler} VALGRIND
    OPTIONS -DCMAKE_C_COMPILER=${CT_${compiler}} "-DCMAKE_C_FLAGS=${flags_of_${compiler}}"
      -DCMAKE_LIBRARY_ARCHITECTURE=${CMAKE_LIBRARY_ARCHITECTURE} ${ARGN})
  gls254_nested_test(${name} checks tests/ct -R "^ct[.](flow|taint|step|residue|depth|divisions)[.]")
  if(GLS254_PROVIDER)
    gls254_nested_test(${name} stack tests -L stack -E "4[.]0$") # 4.0 would need its own modules
  endif()
endfunction()

ct_rebuild(gcc-newest release ci)
ct_rebuild(clang-newest release ci)

foreach(compiler gcc gcc-newest clang-14 clang-19 clang-newest)
  foreach(level O1 O2 O3 Os)
    ct_rebuild(${compiler} ${level} long "-DCMAKE_C_FLAGS_RELEASE=-${level} -DNDEBUG")
  endforeach()
  ct_rebuild(${compiler} lto long -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON)
  ct_rebuild(${compiler} word32 long -DGLS254_WORD32=ON)
endforeach()
