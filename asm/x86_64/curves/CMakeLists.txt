if(GLS254_WORD32)
  return()
endif()

set(sources base_mul.c scalars.c verify.c x25519.c x448.c)
target_sources(curves_static PRIVATE ${sources})
# Under LTO, clang-14 gives each memory operand of a field product a register of its own, and runs out of them.
set_source_files_properties(${sources} TARGET_DIRECTORY curves_static
  PROPERTIES COMPILE_OPTIONS "-mavx2;-mbmi;-mbmi2;-fno-lto")
