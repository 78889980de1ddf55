target_sources(gls254_objects PRIVATE pmull/backend.c)
# Only this file may use the instructions, and it runs only once the CPU is known to have them.
set_source_files_properties(pmull/backend.c TARGET_DIRECTORY gls254_objects PROPERTIES COMPILE_OPTIONS -march=armv8-a+crypto)
