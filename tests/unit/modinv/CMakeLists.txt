find_library(GMP_LIBRARY gmp)

add_library(modinv_each STATIC each.c)
target_link_libraries(modinv_each PUBLIC test_support ctfield_static)

if(GMP_LIBRARY)
  gls254_test_program(modinv_against_gmp SOURCES against_gmp.c LIBRARIES modinv_each ${GMP_LIBRARY})
endif()
gls254_test(modinv_against_gmp COMMAND modinv_against_gmp NEEDS GMP_LIBRARY)
