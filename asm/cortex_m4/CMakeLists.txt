target_sources(gls254_objects PRIVATE backend.c lookup.S mul.S square.S)

# Flash is scarce, so all is compiled for size but the group law.
set(optimised $<NOT:$<CONFIG:Debug>>)
set(options $<${optimised}:-Os>)
set_source_files_properties(backend.c TARGET_DIRECTORY gls254_objects PROPERTIES COMPILE_OPTIONS $<${optimised}:-O2>)

# GCC would keep words in the registers of a floating-point unit, which nothing wipes.
check_symbol_exists(__ARM_FP "" GLS254_USES_FPU)
if(GLS254_USES_FPU)
  list(APPEND options $<$<COMPILE_LANG_AND_ID:C,GNU>:-mgeneral-regs-only>)
endif()
target_compile_options(gls254_objects PRIVATE ${options})
target_compile_options(ctfield_objects PRIVATE ${options})
