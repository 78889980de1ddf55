# Tests that build the project again in another way, and run some of that build's tests.
include_guard(GLOBAL)
find_program(NINJA ninja)

# gls254_nested_build(NAME TARGETS target... OPTIONS option... LABELS label... NEEDS found...)
# The test NAME.build, which builds in nested/NAME/. ctest runs it before any gls254_nested_test on it.
function(gls254_nested_build name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "TARGETS;OPTIONS;LABELS;NEEDS")
  list(TRANSFORM arg_TARGETS PREPEND "--build-target;")
  foreach(inherited CMAKE_C_COMPILER_LAUNCHER OPENSSL_ROOT_DIR GLS254_PROVIDER GLS254_TOOLS GLS254_WERROR)
    list(APPEND arg_OPTIONS -D${inherited}=${${inherited}})
  endforeach()
  gls254_test(${name}.build LABELS ${arg_LABELS} NEEDS NINJA ${arg_NEEDS}
    COMMAND ${CMAKE_CTEST_COMMAND} --build-and-test ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/nested/${name}
      --build-generator Ninja --build-noclean ${arg_TARGETS} --build-options ${arg_OPTIONS})
  set_tests_properties(${name}.build PROPERTIES FIXTURES_SETUP ${name} TIMEOUT 3600)
  set(${name}_labels ${arg_LABELS} PARENT_SCOPE)
  set(${name}_needs NINJA ${arg_NEEDS} PARENT_SCOPE)
endfunction()

# gls254_nested_test(BUILD NAME FOLDER ctest-option...): the test BUILD.NAME, which runs ctest in that folder.
function(gls254_nested_test build name folder)
  gls254_test(${build}.${name} LABELS ${${build}_labels} NEEDS PYTHON ${${build}_needs}
    COMMAND ${PYTHON} ${PROJECT_SOURCE_DIR}/tests/support/suite.py
      --test-dir ${PROJECT_BINARY_DIR}/nested/${build}/${folder} ${ARGN})
  set_tests_properties(${build}.${name} PROPERTIES FIXTURES_REQUIRED ${build} TIMEOUT 3600)
endfunction()
