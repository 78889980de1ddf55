target_sources(gls254_objects PRIVATE zbb.c zbc.c)
target_compile_definitions(gls254_objects PRIVATE GLS254_ARCH_HEADER="riscv64/backends.h")

# Left to itself, GCC's first scheduling pass spills so much that it adds half as many instructions again.
set(gcc $<C_COMPILER_ID:GNU>)
set_source_files_properties(${PROJECT_SOURCE_DIR}/core/gls254/portable.c TARGET_DIRECTORY gls254_objects
  PROPERTIES COMPILE_OPTIONS $<${gcc}:-fno-schedule-insns>)

# Only these files may use the instructions, and they run only once the CPU is known to have them.
foreach(extension zbb zbc)
  set_source_files_properties(${extension}.c TARGET_DIRECTORY gls254_objects
    PROPERTIES COMPILE_OPTIONS "-march=rv64gc_${extension};$<${gcc}:-fsched-pressure>")
endforeach()
