foreach(subject splits recodings fraction chains)
  gls254_proof(scalars.${subject} ARGS -m unittest scalars.test_${subject} NEEDS CLANG Z3)
endforeach()
gls254_proof(scalars.fraction.coq ARGS ${PROOFS_DIR}/coq_check.py ${COQC} ${CMAKE_CURRENT_SOURCE_DIR}/Fraction.v
  NEEDS COQC)
gls254_proof(primes ARGS -m unittest scalars.test_primes)
