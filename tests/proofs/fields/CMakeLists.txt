set(path PYTHONPATH=${PROOFS_DIR}:${PROJECT_SOURCE_DIR}/core/fieldgen:${PROJECT_SOURCE_DIR}/tests/unit/checker)
set(shipped -m unittest fields.test_fields.Shipped)

# The 32-bit code of the longest primes, and the private fields of scalars, take most of the time.
set(slow_32 "p4.*|p5.*|.*384.*|.*381|.*575|brainpool.*|(p256|k256|ed448)_order")
set(slow_64 "(p...|k256|brainpool...|ed448)_order")
gls254_proof(fields.adx ARGS ${shipped} ENVIRONMENT ${path} TARGET=adx NEEDS COQC)
foreach(target 64 32)
  gls254_proof(fields.${target} ARGS ${shipped}
    ENVIRONMENT ${path} TARGET=${target} "OTHER_FIELDS=${slow_${target}}" NEEDS COQC)
  gls254_proof(fields.${target}.long ARGS ${shipped}
    ENVIRONMENT ${path} TARGET=${target} "FIELDS=${slow_${target}}" NEEDS COQC)
  set_tests_properties(proofs.fields.${target}.long PROPERTIES LABELS long TIMEOUT 3600)
endforeach()
gls254_proof(fields.faults ARGS -m unittest fields.test_fields.PlantedFaults ENVIRONMENT ${path} NEEDS COQC)
