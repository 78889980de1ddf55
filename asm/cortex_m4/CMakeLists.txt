target_sources(gls254_objects PRIVATE backend.c lookup.S mul.S square.S)
target_compile_definitions(gls254_objects PRIVATE GLS254_ARCH_HEADER="cortex_m4/backends.h")

# Flash is scarce, so all is compiled for size but the group law. GCC would also keep words in the registers
# of a floating-point unit, which nothing wipes.
set(optimised $<NOT:$<CONFIG:Debug>>)
foreach(name gls254 ctfield)
  target_compile_options(${name}_objects PRIVATE $<${optimised}:-Os> $<$<COMPILE_LANG_AND_ID:C,GNU>:-mgeneral-regs-only>)
endforeach()
set_source_files_properties(backend.c TARGET_DIRECTORY gls254_objects PROPERTIES COMPILE_OPTIONS $<${optimised}:-O2>)
