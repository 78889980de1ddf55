if(NOT TARGET curves_static)
  return()
endif()

gls254_test_program(curves_arithmetic SOURCES arithmetic.c vectors.c LIBRARIES curves_static)
gls254_test(curves.arithmetic COMMAND curves_arithmetic LABELS portable)

# curves_drift_test(NAME SCRIPT FILE [LABELS label...]): the committed file is what the script prints.
function(curves_drift_test name script file)
  gls254_test(curves.drift.${name} NEEDS PYTHON ${ARGN} COMMAND sh -c [["$0" "$1" | cmp - "$2"]]
    ${PYTHON} ${PROJECT_SOURCE_DIR}/${script} ${PROJECT_SOURCE_DIR}/${file})
endfunction()
curves_drift_test(tables core/curves/make_tables.py core/curves/generated/tables.c)
curves_drift_test(edge_cases tests/unit/curves/make_edge_cases.py tests/vectors/ed25519-edge-cases.txt LABELS ci)

gls254_test(curves.lanes COMMAND ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/test_lanes.py LABELS proofs
  ENVIRONMENT CC=${CMAKE_C_COMPILER} NEEDS PYTHON)

if(GLS254_PROVIDER AND NOT CMAKE_CROSSCOMPILING)
  include(../../support/openssl.cmake)
  gls254_evp_test(ctcurves_interchange SOURCES interchange.c evp_calls.c vectors.c)
endif()
