set(theories Transition Divstep BinaryGcd Polygon Rounds Contraction Logarithm Certificates
  Termination Faults)
list(TRANSFORM theories REPLACE .+ ${CMAKE_CURRENT_SOURCE_DIR}/\\0.v)
gls254_proof(inversion ARGS ${PROOFS_DIR}/coq_check.py ${COQC} ${theories} NEEDS COQC)
gls254_proof(certificates ARGS -m unittest inversion.test_certificates)
