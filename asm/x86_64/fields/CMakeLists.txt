target_sources(ctfield_objects PRIVATE kernels.c)
set_source_files_properties(kernels.c TARGET_DIRECTORY ctfield_objects PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)
