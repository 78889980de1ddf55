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
foreach(backend pclmul vpclmul256 vpclmul)
  # Single points stay in 256-bit registers.
  compile_with(${backend}/backend.c ${GLS254_OPTIONS_${backend}} -mprefer-vector-width=256)
  if(NOT backend STREQUAL pclmul)
    compile_with(${backend}/lanes.c ${GLS254_OPTIONS_${backend}})
  endif()
  if(NOT GLS254_SMALL_TABLES)
    compile_with(${backend}/batch.c ${GLS254_OPTIONS_${backend}})
  endif()
endforeach()
