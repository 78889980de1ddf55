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
  target_link_options(fuzz_support INTERFACE LINKER:--undefined=LLVMFuzzerTestOneInput)
else()
  target_sources(fuzz_support PRIVATE support/replay.c)
endif()
add_custom_target(fuzzers)

# gls254_fuzzer(NAME [MODULE gls254|ctcurves] [LIBRARIES library...] [NEEDS found...]): the program fuzz_NAME, from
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
    target_compile_definitions(fuzz_${name} PRIVATE FUZZ_PROVIDER_INIT=${arg_MODULE}_provider_init)
    target_link_libraries(fuzz_${name} PRIVATE ${arg_MODULE}_provider_static)
    target_link_options(fuzz_${name} PRIVATE LINKER:--wrap=RAND_priv_bytes_ex)
  endif()
endfunction()
