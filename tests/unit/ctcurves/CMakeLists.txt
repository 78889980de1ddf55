# The module ctcurves through EVP, on each release of OpenSSL.
if(NOT GLS254_PROVIDER OR CMAKE_CROSSCOMPILING)
  return()
endif()
include(../../support/openssl.cmake)
find_package(Threads REQUIRED)
add_compile_definitions(
  ALL_TYPES_CNF="${CMAKE_CURRENT_SOURCE_DIR}/all_types.cnf" ONLY_MODULE_CNF="${CMAKE_CURRENT_SOURCE_DIR}/only_module.cnf"
  MANUAL_PAGE="${PROJECT_SOURCE_DIR}/docs/ctcurves.md")

gls254_evp_test(ctcurves.same_as_default SOURCES libraries.c
  same/main.c same/keys.c same/transcript.c same/key_probes.c same/signature_probes.c same/exchange_probes.c)
gls254_evp_test(ctcurves.rfc7748_rfc8032 SOURCES interchange.c evp_calls.c libraries.c ../curves/vectors.c)
gls254_evp_test(ctcurves.ec_edges SOURCES ec_edges.c libraries.c ../curves/vectors.c)
gls254_evp_test(ctcurves.hardware_keys SOURCES hardware_keys.c libraries.c)
gls254_evp_test(ctcurves.resources SOURCES resources.c libraries.c LIBRARIES Threads::Threads)
gls254_evp_test(ctcurves.key_memory SOURCES key_memory.c origins.c libraries.c)
gls254_evp_test(ctcurves.ownership SOURCES ownership.c origins.c libraries.c RELEASES ${OPENSSL_ALL_RELEASES})
if(GLS254_PLAIN_BUILD)
  gls254_evp_test(ctcurves.small_stack SOURCES small_stack.c origins.c libraries.c LIBRARIES Threads::Threads
    LABELS stack)
endif()
gls254_evp_test(ctcurves.policy SOURCES policy.c origins.c libraries.c)

# The comparison in full: every curve, and that each listed difference is still there.
foreach(release ${OPENSSL_RELEASES})
  gls254_test(ctcurves.same_as_default.all.${release} COMMAND ctcurves.same_as_default_${release} all LABELS ci
    NEEDS OPENSSL_PROGRAM_${release} ENVIRONMENT OPENSSL_MODULES=${OPENSSL_MODULES_${release}} OPENSSL_CONF=/dev/null)
endforeach()

gls254_test(ctcurves.under_4_mib
  COMMAND sh -c [[size=$(wc -c <"$0") && echo "$size bytes" && test "$size" -lt 4194304]] $<TARGET_FILE:ctcurves_module>)
