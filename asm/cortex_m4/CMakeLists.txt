target_sources(gls254_objects PRIVATE backend.c lookup.S mul.S square.S)
target_compile_definitions(gls254_objects PRIVATE GLS254_ARCH_HEADER="cortex_m4/backends.h")
# Nearly all of the time goes to the assembly, so the rest is compiled for size.
target_compile_options(gls254_objects PRIVATE $<$<NOT:$<CONFIG:Debug>>:-Os>)
target_compile_options(ctfield_objects PRIVATE $<$<NOT:$<CONFIG:Debug>>:-Os>)
set_source_files_properties(backend.c TARGET_DIRECTORY gls254_objects PROPERTIES COMPILE_OPTIONS -O2)
