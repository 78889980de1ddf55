set(GLS254_TOOLS ${PROJECT_SOURCE_DIR}/build/tools CACHE PATH
  "Where ./run puts tools that are no system packages: venv, openssl-3.5, openssl-4.0")
find_program(PYTHON python3 HINTS ${GLS254_TOOLS}/venv/bin NO_CMAKE_FIND_ROOT_PATH)

add_library(test_support STATIC support/test.c)
target_include_directories(test_support PUBLIC
  support ${PROJECT_SOURCE_DIR}/core ${PROJECT_SOURCE_DIR}/core/include ${PROJECT_SOURCE_DIR}/asm)
target_compile_definitions(test_support PUBLIC VECTORS_DIR="${CMAKE_CURRENT_SOURCE_DIR}/vectors")

# Each builds the programs of the tests with that label, and no others.
add_custom_target(portable_tests)
add_custom_target(stack_tests)

# gls254_test(NAME COMMAND word... [LABELS label...] [ENVIRONMENT name=value...] [NEEDS found...])
# Labels say who runs it: none, `./run test`; `ci`, CI too; `proofs` and `lint`, the suites of those names;
# `long`, only `./run test all`, which runs everything.
# `portable` marks what cross and sanitizer builds repeat, and `stack` the limits that other compilers must keep too.
# Exit status 77 is a skip. So is a test whose NEEDS names a variable that is false: a tool that was not found.
# support/suite.py lists the skips, and in CI fails on them.
function(gls254_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "COMMAND;LABELS;ENVIRONMENT;NEEDS")
  if(NOT name MATCHES "^[a-z][a-z0-9_]*([.][a-z0-9_]+)+$")
    message(SEND_ERROR "Name the test '${name}' as area.subject or area.subject.variant, in lower case.")
  endif()
  foreach(need ${arg_NEEDS})
    if(NOT ${need})
      set(arg_COMMAND sh -c "echo 'skipped: it needs ${need}' && exit 77")
    endif()
  endforeach()
  list(GET arg_COMMAND 0 program)
  foreach(label portable stack)
    if(label IN_LIST arg_LABELS AND TARGET ${program})
      add_dependencies(${label}_tests ${program})
    endif()
  endforeach()
  set(seconds 900) # after which a test is taken to hang
  if("long" IN_LIST arg_LABELS)
    set(seconds 3600)
  endif()
  add_test(NAME ${name} COMMAND ${arg_COMMAND})
  set_tests_properties(${name} PROPERTIES
    SKIP_RETURN_CODE 77 TIMEOUT ${seconds} LABELS "${arg_LABELS}" ENVIRONMENT "${arg_ENVIRONMENT}")
endfunction()

# gls254_test_program(NAME SOURCES file... [LIBRARIES library...])
function(gls254_test_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE test_support ${arg_LIBRARIES})
endfunction()

# Every suite is a folder with a CMakeLists.txt: unit/NAME, or one directly below this.
file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} unit/*/CMakeLists.txt */CMakeLists.txt)
list(TRANSFORM suites REPLACE /CMakeLists.txt "")
if(NOT GLS254_BENCH)
  list(REMOVE_ITEM suites bench)
endif()
foreach(suite ${suites})
  add_subdirectory(${suite})
endforeach()

# A benchmark for AArch64, which is built on such a machine as well as for its emulator.
if(GLS254_ARCH STREQUAL aarch64 AND CMAKE_SYSTEM_NAME STREQUAL Linux AND GLS254_PROVIDER)
  add_subdirectory(cross/cycles)
endif()
