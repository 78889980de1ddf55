target_sources(gls254_objects PRIVATE pclmul.c vpclmul.c vpclmul_lanes.c)
target_compile_definitions(gls254_objects PRIVATE GLS254_ARCH_HEADER="x86_64/gls254/backends.h")

# Only these files may use the instructions, and they run only once the CPU is known to have them.
set(avx2 -mavx2 -mbmi -mbmi2 -mpclmul)
set_source_files_properties(pclmul.c TARGET_DIRECTORY gls254_objects PROPERTIES COMPILE_OPTIONS "${avx2}")
set_source_files_properties(vpclmul.c vpclmul_lanes.c TARGET_DIRECTORY gls254_objects
  PROPERTIES COMPILE_OPTIONS "${avx2};-mvpclmulqdq")
