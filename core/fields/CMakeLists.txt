file(STRINGS primes.txt names REGEX "^[a-z]")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS primes.txt)
list(TRANSFORM names REPLACE "^([a-z0-9_]+) .*" "\\1/\\1.c" OUTPUT_VARIABLE sources)
target_sources(ctfield_objects PRIVATE lookup.c ${sources})
