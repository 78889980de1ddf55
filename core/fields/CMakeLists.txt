file(STRINGS primes.txt names REGEX "^[a-z0-9_]+ +public ")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS primes.txt)
list(TRANSFORM names REPLACE "^([a-z0-9_]+) .*" "generated/\\1/\\1.c" OUTPUT_VARIABLE sources)
target_sources(ctfield_objects PRIVATE lookup.c ${sources})

# Vectorising carry chains only adds store-forwarding stalls, and -O3 only compile time. The public functions
# call one another directly.
set_source_files_properties(${sources} TARGET_DIRECTORY ctfield_objects PROPERTIES COMPILE_OPTIONS
  "$<$<CONFIG:Release>:-O2>;-fno-tree-vectorize;-fno-tree-slp-vectorize;$<$<C_COMPILER_ID:GNU>:-fno-semantic-interposition>")
