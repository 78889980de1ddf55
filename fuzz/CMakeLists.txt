# The fuzz harnesses; docs/fuzzing.md describes them.
if(CMAKE_CROSSCOMPILING)
  return()
endif()

set(GLS254_FUZZ_ENGINE "" CACHE STRING
  "What links a fuzzing engine, such as -fsanitize=fuzzer. If empty, harnesses only replay saved inputs")
find_library(GMP gmp)

add_library(fuzz_support STATIC support/fuzz.c)
target_include_directories(fuzz_support PUBLIC support ${PROJECT_SOURCE_DIR}/core ${PROJECT_SOURCE_DIR}/asm)
if(GLS254_FUZZ_ENGINE)
  target_link_libraries(fuzz_support INTERFACE ${GLS254_FUZZ_ENGINE})
  set_target_properties(fuzz_support PROPERTIES INTERFACE_LINK_OPTIONS LINKER:--undefined=LLVMFuzzerTestOneInput)
else()
  target_sources(fuzz_support PRIVATE support/replay.c)
endif()
add_custom_target(fuzzers)

# gls254_fuzzer(NAME [MODULE target] [LIBRARIES library...] [NEEDS found...]): the program fuzz_NAME, from
# harness/NAME.c, and the test that replays corpus/NAME/. With MODULE, it has support/provider.h too.
function(gls254_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" MODULE "LIBRARIES;NEEDS")
  if(arg_MODULE AND NOT GLS254_PROVIDER)
    return()
  endif()
  file(GLOB seeds CONFIGURE_DEPENDS corpus/${name}/*)
  gls254_test(fuzz.replay.${name} COMMAND fuzz_${name} ${seeds} NEEDS ${arg_NEEDS})
  foreach(need ${arg_NEEDS})
    if(NOT ${need})
      return()
    endif()
  endforeach()

  add_executable(fuzz_${name} harness/${name}.c)
  target_link_libraries(fuzz_${name} PRIVATE fuzz_support ${arg_LIBRARIES})
  add_dependencies(fuzzers fuzz_${name})
  if(arg_MODULE)
    target_sources(fuzz_${name} PRIVATE support/provider.c)
    target_link_libraries(fuzz_${name} PRIVATE OpenSSL::Crypto)
    set_target_properties(fuzz_${name} PROPERTIES ENABLE_EXPORTS ON)
    add_dependencies(fuzz_${name} ${arg_MODULE})
    add_custom_command(TARGET fuzz_${name} POST_BUILD COMMAND ${CMAKE_COMMAND} -E make_directory ossl-modules
      COMMAND ${CMAKE_COMMAND} -E create_symlink
        $<TARGET_FILE:${arg_MODULE}> ossl-modules/$<TARGET_FILE_NAME:${arg_MODULE}>)
  endif()
endfunction()
