set(core ${PROJECT_SOURCE_DIR}/core)
find_library(GMP_LIBRARY gmp)
find_program(VALGRIND valgrind)

add_library(modinv_each STATIC each.c)
target_link_libraries(modinv_each PUBLIC test_support ctfield_static)

foreach(name interface hard_inverses)
  gls254_test_program(modinv_${name} SOURCES ${name}.c LIBRARIES modinv_each)
  gls254_test(modinv_${name} COMMAND modinv_${name} LABELS portable)
endforeach()

gls254_test_program(modinv_backend SOURCES backend.c LIBRARIES ctfield_static)
gls254_test(modinv_backend_portable COMMAND modinv_backend portable ENVIRONMENT CTFIELD_BACKEND=portable)
gls254_test(modinv_backend_default COMMAND modinv_backend fastest ENVIRONMENT CTFIELD_BACKEND=unknown)
gls254_test(modinv_backend_valgrind COMMAND ${VALGRIND} -q --tool=none $<TARGET_FILE:modinv_backend> adx
  ENVIRONMENT CTFIELD_BACKEND=adx NEEDS VALGRIND)

if(GMP_LIBRARY)
  gls254_test_program(modinv_gmp SOURCES against_gmp.c LIBRARIES modinv_each ${GMP_LIBRARY})
  gls254_test_program(modinv_gmp_word32 LIBRARIES ${GMP_LIBRARY}
    SOURCES against_gmp.c each.c ${core}/common/field_backend.c ${core}/modinv/modinv.c ${core}/modinv/inverse.c ${core}/modinv/portable.c)
  target_link_libraries(modinv_gmp_word32 PRIVATE ctfield_static) # for core/common
  target_compile_definitions(modinv_gmp_word32 PRIVATE CTF_WORD=32)
endif()
foreach(name gmp gmp_word32)
  gls254_test(modinv_${name} COMMAND modinv_${name} NEEDS GMP_LIBRARY)
  gls254_test(modinv_${name}_long COMMAND modinv_${name} 40 LABELS long NEEDS GMP_LIBRARY)
endforeach()

# The example is the first C block after its heading in the manual.
if(GLS254_PROVIDER)
  set(manual ${PROJECT_SOURCE_DIR}/docs/inversion.md)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manual})
  file(READ ${manual} text)
  string(REGEX MATCH "## Example: RSA[^`]*```c\n([^`]*)```" found "${text}")
  set(example "${CMAKE_MATCH_1}")
  file(CONFIGURE OUTPUT rsa_example.inc CONTENT "@example@" @ONLY)
  gls254_test_program(modinv_rsa_example SOURCES rsa_example.c LIBRARIES ctfield OpenSSL::Crypto)
  target_include_directories(modinv_rsa_example PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endif()
gls254_test(modinv_rsa_example COMMAND modinv_rsa_example NEEDS GLS254_PROVIDER)

if(NOT CMAKE_CROSSCOMPILING AND NOT GLS254_WORD32)
  include(toy.cmake)
endif()
