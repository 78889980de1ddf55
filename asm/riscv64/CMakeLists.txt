target_sources(gls254_objects PRIVATE zbb/backend.c zbc/backend.c)
# GCC's first scheduling pass spills so much that it adds half as many instructions again.
target_compile_options(gls254_objects PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-schedule-insns>)

# Only these files may use the instructions, and they run only once the CPU is known to have them.
foreach(extension zbb zbc)
  set_source_files_properties(${extension}/backend.c TARGET_DIRECTORY gls254_objects
    PROPERTIES COMPILE_OPTIONS -march=rv64gc_${extension})
endforeach()
