target_compile_definitions(gls254_objects PRIVATE GLS254_ARCH_HEADER="x86_64/gls254/backends.h")

set(GLS254_OPTIONS_pclmul -mavx2 -mbmi -mbmi2 -mpclmul CACHE INTERNAL "")
set(GLS254_OPTIONS_vpclmul256 ${GLS254_OPTIONS_pclmul} -mvpclmulqdq CACHE INTERNAL "")
set(GLS254_OPTIONS_vpclmul ${GLS254_OPTIONS_vpclmul256} -mavx512f -mavx512vl -mavx512bw -mavx512dq -mgfni CACHE INTERNAL "")

function(compile_with file)
  target_sources(gls254_objects PRIVATE ${file})
  set_source_files_properties(${file} TARGET_DIRECTORY gls254_objects PROPERTIES COMPILE_OPTIONS "${ARGN}")
endfunction()

# Only these files may use the instructions, and they run only once the CPU is known to have them.
compile_with(blake2s_avx2.c ${GLS254_OPTIONS_pclmul})
compile_with(blake2s_eight.c ${GLS254_OPTIONS_pclmul})
compile_with(pclmul.c ${GLS254_OPTIONS_pclmul})
compile_with(vpclmul256.c ${GLS254_OPTIONS_vpclmul256})
compile_with(lanes_two.c ${GLS254_OPTIONS_vpclmul256})
compile_with(vpclmul.c ${GLS254_OPTIONS_vpclmul} -mprefer-vector-width=256)
compile_with(lanes_four.c ${GLS254_OPTIONS_vpclmul})
if(NOT GLS254_SMALL_TABLES)
  foreach(backend pclmul vpclmul256 vpclmul)
    compile_with(batch/${backend}.c ${GLS254_OPTIONS_${backend}})
  endforeach()
endif()
