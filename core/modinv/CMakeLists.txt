target_sources(ctfield_objects PRIVATE backend.c modinv.c words.c)
