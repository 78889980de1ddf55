if(NOT GLS254_WORD32)
  target_sources(ctfield_objects PRIVATE adx.c)
  set_source_files_properties(adx.c TARGET_DIRECTORY ctfield_objects PROPERTIES
    COMPILE_OPTIONS "-mavx2;-mbmi;-mbmi2")
endif()
