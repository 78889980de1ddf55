target_sources(ctfield_objects PRIVATE inverse.c modinv.c portable.c)
