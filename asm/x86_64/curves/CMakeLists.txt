if(GLS254_WORD32)
  return()
endif()

set(sources base_mul.c scalars.c verify.c x25519.c x448.c)
target_sources(curves_static PRIVATE ${sources})
set_source_files_properties(${sources} TARGET_DIRECTORY curves_static PROPERTIES COMPILE_OPTIONS "-mavx2;-mbmi;-mbmi2")
