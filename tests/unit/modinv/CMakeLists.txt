set(core ${PROJECT_SOURCE_DIR}/core)
find_library(GMP_LIBRARY gmp)
find_program(VALGRIND valgrind)

add_library(modinv_each STATIC each.c)
target_link_libraries(modinv_each PUBLIC test_support ctfield_static)

foreach(name interface hard_inverses)
  gls254_test_program(modinv_${name} SOURCES ${name}.c LIBRARIES modinv_each)
  gls254_test(modinv.${name} COMMAND modinv_${name} LABELS portable)
endforeach()
gls254_test_program(modinv_every_size SOURCES every_size.c LIBRARIES modinv_each)
gls254_test(modinv.every_size COMMAND modinv_every_size)
if(GLS254_ARCH STREQUAL x86_64 AND NOT GLS254_WORD32)
  target_sources(modinv_every_size PRIVATE lane_limbs.c)
  set_source_files_properties(lane_limbs.c PROPERTIES COMPILE_OPTIONS "-mavx2;-mbmi;-mbmi2")
endif()

gls254_test_program(modinv_backend SOURCES backend.c LIBRARIES ctfield_static)
gls254_test(modinv.backend.portable COMMAND modinv_backend portable ENVIRONMENT CTFIELD_BACKEND=portable)
gls254_test(modinv.backend.default COMMAND modinv_backend fastest ENVIRONMENT CTFIELD_BACKEND=unknown)
gls254_test(modinv.backend.valgrind COMMAND ${VALGRIND} -q --tool=none $<TARGET_FILE:modinv_backend> adx
  ENVIRONMENT CTFIELD_BACKEND=adx NEEDS VALGRIND)

if(GMP_LIBRARY)
  gls254_test_program(modinv_gmp SOURCES against_gmp.c LIBRARIES modinv_each ${GMP_LIBRARY})
  set(portable_sources
    ${core}/common/field_backend.c ${core}/modinv/modinv.c ${core}/modinv/inverse.c ${core}/modinv/portable.c)
  gls254_test_program(modinv_gmp_word32 LIBRARIES ${GMP_LIBRARY} SOURCES against_gmp.c each.c ${portable_sources})
  target_link_libraries(modinv_gmp_word32 PRIVATE ctfield_static) # for core/common
  target_compile_definitions(modinv_gmp_word32 PRIVATE CTF_WORD=32)

  foreach(word 32 64)
    gls254_test_program(modinv_even_word${word} LIBRARIES ctfield_static ${GMP_LIBRARY}
      SOURCES even_numbers.c ${core}/modinv/any_modulus.c ${core}/modinv/gcd_lcm.c each.c)
    target_compile_definitions(modinv_even_word${word} PRIVATE CTF_ASSERTIONS)
  endforeach()
  target_sources(modinv_even_word32 PRIVATE ${portable_sources})
  target_compile_definitions(modinv_even_word32 PRIVATE CTF_WORD=32)

  # asserted(NAME): the same test over the sources again, with their assertions live.
  function(asserted name)
    gls254_test_program(modinv_${name} LIBRARIES ctfield_static ${GMP_LIBRARY}
      SOURCES against_gmp.c each.c ${core}/modinv/portable.c)
    target_compile_options(modinv_${name} PRIVATE -O1 -DCTF_ASSERTIONS)
    set_target_properties(modinv_${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    if(GLS254_ARCH STREQUAL x86_64 AND NOT GLS254_WORD32)
      target_sources(modinv_${name} PRIVATE ${tuned}/avx2.c)
    endif()
  endfunction()
  set(tuned ${PROJECT_SOURCE_DIR}/asm/x86_64/modinv)
  set_source_files_properties(${tuned}/avx2.c PROPERTIES COMPILE_OPTIONS "-mavx2;-mbmi;-mbmi2")
  asserted(gmp_asserted)

  # A cofactor that is not lifted leaves its range often, but gives a wrong inverse only rarely.
  if(GLS254_ARCH STREQUAL x86_64 AND NOT GLS254_WORD32)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${tuned}/vector_limbs.h)
    file(READ ${tuned}/vector_limbs.h text)
    string(REPLACE "t->crossed & ctf_lanes_partners(negative)" "_mm256_setzero_si256()" text "${text}")
    file(CONFIGURE OUTPUT unlifted/x86_64/modinv/vector_limbs.h CONTENT "@text@" @ONLY)
    asserted(unlifted)
    target_include_directories(modinv_unlifted BEFORE PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/unlifted)
    gls254_test(modinv.planted.unlifted COMMAND sh -c [["$1" 2>&1 | cat]] - $<TARGET_FILE:modinv_unlifted>)
    set_tests_properties(modinv.planted.unlifted PROPERTIES
      PASS_REGULAR_EXPRESSION "CTF_ASSERT failed: ctf_lanes_in_range" SKIP_REGULAR_EXPRESSION "skipped: the back end avx2")
  endif()
endif()
foreach(name gmp gmp_word32 gmp_asserted even_word32 even_word64)
  gls254_test(modinv.${name} COMMAND modinv_${name} NEEDS GMP_LIBRARY)
  gls254_test(modinv.${name}.long COMMAND modinv_${name} 40 LABELS long NEEDS GMP_LIBRARY)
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
  gls254_test(modinv.rsa_example COMMAND modinv_rsa_example)
endif()

gls254_test(modinv.tutorial NEEDS PYTHON
  COMMAND ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/test_tutorial.py)

if(NOT CMAKE_CROSSCOMPILING AND NOT GLS254_WORD32)
  include(toy.cmake)
endif()
