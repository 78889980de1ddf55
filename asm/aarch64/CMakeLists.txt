if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_sources(gls254_objects PRIVATE dit.c)
  target_sources(ctfield_objects PRIVATE dit.c)
endif()

target_sources(gls254_objects PRIVATE pmull.c)
target_compile_definitions(gls254_objects PRIVATE GLS254_ARCH_HEADER="aarch64/backends.h")
# Only this file may use the instructions, and it runs only once the CPU is known to have them.
set_source_files_properties(pmull.c TARGET_DIRECTORY gls254_objects PROPERTIES COMPILE_OPTIONS -march=armv8-a+crypto)
