target_sources(gls254_objects PRIVATE pclmul.c vpclmul.c vpclmul_lanes.c)
target_compile_definitions(gls254_objects PRIVATE GLS254_ARCH_HEADER="x86_64/gls254/backends.h")

# Only these files may use the instructions, and they run only once the CPU is known to have them.
set(GLS254_PCLMUL_OPTIONS -mavx2 -mbmi -mbmi2 -mpclmul CACHE INTERNAL "")
set(GLS254_VPCLMUL_OPTIONS ${GLS254_PCLMUL_OPTIONS} -mvpclmulqdq CACHE INTERNAL "")
set_property(SOURCE pclmul.c TARGET_DIRECTORY gls254_objects PROPERTY COMPILE_OPTIONS ${GLS254_PCLMUL_OPTIONS})
set_property(SOURCE vpclmul.c vpclmul_lanes.c TARGET_DIRECTORY gls254_objects
  PROPERTY COMPILE_OPTIONS ${GLS254_VPCLMUL_OPTIONS})
# The two-lane code overflows the processor's scheduler unless independent steps are interleaved for it.
set_property(SOURCE vpclmul_lanes.c TARGET_DIRECTORY gls254_objects APPEND
  PROPERTY COMPILE_OPTIONS "$<$<C_COMPILER_ID:GNU>:-fschedule-insns;-fsched-pressure>")
