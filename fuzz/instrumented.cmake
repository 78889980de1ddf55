# cmake -C fuzz/instrumented.cmake: the one build that fuzz campaigns and the sanitizer tests share. It has
# ASan, UBSan, libFuzzer's feedback and line counters.
find_program(CMAKE_C_COMPILER NAMES clang-19 clang REQUIRED)
set(CMAKE_ASM_COMPILER ${CMAKE_C_COMPILER} CACHE FILEPATH "")

# Tracing comparisons would slow the arithmetic tenfold.
set(flags -O1 -gline-tables-only -fno-omit-frame-pointer
  -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all
  -fno-sanitize-coverage=trace-cmp,stack-depth -fprofile-instr-generate=/dev/null -fcoverage-mapping)
list(JOIN flags " " flags)
set(CMAKE_BUILD_TYPE Instrumented CACHE STRING "" FORCE)
set(CMAKE_C_FLAGS_INSTRUMENTED ${flags} CACHE STRING "" FORCE)
set(GLS254_FUZZ_ENGINE "-fsanitize=fuzzer;-static-libsan" CACHE STRING "" FORCE)
set(GLS254_ASSERT ON CACHE BOOL "" FORCE)
set(HAVE_TSAN OFF CACHE INTERNAL "ThreadSanitizer does not combine with ASan")

# With a shared runtime, an uninstrumented openssl can preload it and then load the modules.
execute_process(COMMAND uname -m OUTPUT_VARIABLE machine OUTPUT_STRIP_TRAILING_WHITESPACE)
execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=libclang_rt.asan-${machine}.so
  OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
get_filename_component(folder ${runtime} DIRECTORY)
set(GLS254_PRELOAD ${runtime} CACHE STRING "" FORCE)
foreach(kind EXE SHARED MODULE)
  set(CMAKE_${kind}_LINKER_FLAGS_INSTRUMENTED "-shared-libsan -Wl,-rpath,${folder}" CACHE STRING "" FORCE)
endforeach()
