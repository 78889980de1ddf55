if(GLS254_WORD32)
  return()
endif()

curves_backend(adx x86_64/curves/adx/config.h OPTIONS -mavx2 -mbmi -mbmi2)
add_subdirectory(ifma)
