# Generated fields, compiled for other processors and traced under an emulator: see traces.py.
if(CMAKE_CROSSCOMPILING OR CMAKE_C_FLAGS MATCHES -fsanitize)
  return()
endif()

include(../support/clang.cmake)
find_library(UNICORN unicorn)
find_program(LLD NAMES ld.lld-19 ld.lld NO_CACHE)
find_program(OBJDUMP NAMES llvm-objdump-19 llvm-objdump NO_CACHE)
find_program(ARM_GCC arm-none-eabi-gcc)
find_program(BARE_RUSTC rustc PATHS ${GLS254_TOOLS}/rust-bare/bin NO_DEFAULT_PATH)
find_program(GO go HINTS /usr/local/go/bin)
find_program(READELF_PY readelf.py PATHS ${GLS254_TOOLS}/venv/bin NO_DEFAULT_PATH) # shows that pyelftools is there

if(UNICORN)
  add_executable(tracer tracer.c)
  target_link_libraries(tracer PRIVATE ${UNICORN})
endif()

# The tests compile this for each processor. Here it only gets a command, for clang-tidy.
add_library(traces_support OBJECT EXCLUDE_FROM_ALL support.c)
target_compile_options(traces_support PRIVATE -ffreestanding)

set(environment TRACER=${CMAKE_CURRENT_BINARY_DIR}/tracer CACHE=${GLS254_TOOLS}/rust-cores)
foreach(tool CLANG LLD OBJDUMP BARE_RUSTC GO)
  list(APPEND environment ${tool}=${${tool}})
endforeach()
set(c_needs CLANG LLD OBJDUMP ARM_GCC)
set(rust_needs ${c_needs} BARE_RUSTC)
set(go_needs GO)
foreach(language c rust go)
  set(common COMMAND ${GLS254_TOOLS}/venv/bin/python -B ${CMAKE_CURRENT_SOURCE_DIR}/test_traces.py ${language}
    NEEDS UNICORN READELF_PY ${${language}_needs} ENVIRONMENT ${environment})
  gls254_test(traces.${language} ${common} LABELS ci)
  gls254_test(traces.${language}.long ${common} LONG=1 LABELS long)
endforeach()

find_program(RUSTFMT rustfmt HINTS $ENV{HOME}/.cargo/bin)
find_program(GOFMT gofmt HINTS /usr/local/go/bin)
foreach(row "rust;subject.rs;RUSTFMT;--edition=2024" "go;subject.go;GOFMT;-s")
  list(POP_FRONT row language file tool option)
  set(file ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  gls254_test(traces.${language}.format COMMAND sh -c "'${${tool}}' ${option} <'${file}' | diff '${file}' -"
    LABELS lint NEEDS ${tool})
endforeach()
