# Other suites again, under ASan and UBSan, in the build that fuzz/instrumented.cmake describes.
if(CMAKE_CROSSCOMPILING)
  return()
endif()

if(CMAKE_BUILD_TYPE STREQUAL Instrumented)
  gls254_test_program(sanitize_planted SOURCES planted.c LIBRARIES gls254)
  gls254_test(sanitize.planted.address COMMAND sanitize_planted address)
  gls254_test(sanitize.planted.undefined COMMAND sanitize_planted undefined)
  set_tests_properties(sanitize.planted.address PROPERTIES PASS_REGULAR_EXPRESSION "AddressSanitizer: heap-buffer-overflow")
  set_tests_properties(sanitize.planted.undefined PROPERTIES PASS_REGULAR_EXPRESSION "core/.* runtime error: .*misaligned")
  gls254_test(sanitize.planted.assertion COMMAND sh -c [["$1" assertion 2>&1 | grep 'CTF_ASSERT failed']] -
    $<TARGET_FILE:sanitize_planted>)
  return()
endif()

include(../support/nested.cmake)
include(../support/clang.cmake)
find_library(GMP gmp)
gls254_nested_build(sanitize TARGETS all LABELS ci NEEDS CLANG OPTIONS -C ${PROJECT_SOURCE_DIR}/fuzz/instrumented.cmake)
gls254_nested_test(sanitize planted tests/sanitize)
gls254_nested_test(sanitize portable tests -L portable -LE long)
if(GLS254_PROVIDER)
  # The longest test runs on one release of OpenSSL: 3.5, where it is quickest.
  gls254_nested_test(sanitize provider tests/unit/provider -LE long -E "tsan|allocations[.](system|4)")
  # The comparison with the default provider is left out: OpenSSL leaks a key manager there, with or without us.
  gls254_nested_test(sanitize ctcurves tests/unit/ctcurves -R "[.]3[.]5$" -E same_as_default)
  # The nginx test loads the module into programs that leak memory of their own.
  gls254_nested_test(sanitize cli tests/cli -LE "ci|long" -R "[.]system$" -E nginx)
endif()

# The fuzzers that this build holds, briefly; and whole campaigns, which must find a planted bug.
set(campaign_needs NINJA CLANG PYTHON GMP GLS254_PROVIDER)
gls254_test(fuzz.brief LABELS ci NEEDS ${campaign_needs}
  COMMAND ${PYTHON} ${PROJECT_SOURCE_DIR}/fuzz/campaign.py 15 --build ${PROJECT_BINARY_DIR}/nested/sanitize)
set_tests_properties(fuzz.brief PROPERTIES FIXTURES_REQUIRED sanitize)
foreach(bug carry cofactor decoder der overflow)
  gls254_test(fuzz.planted.${bug} LABELS long NEEDS ${campaign_needs}
    COMMAND ${PYTHON} ${PROJECT_SOURCE_DIR}/fuzz/planted.py ${bug})
endforeach()
