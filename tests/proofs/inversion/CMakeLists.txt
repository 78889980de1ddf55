set(theories Transition Divstep Packed BinaryGcd Polygon Rounds Contraction Logarithm
  Certificates Termination Faults)
list(TRANSFORM theories REPLACE .+ ${CMAKE_CURRENT_SOURCE_DIR}/\\0.v)
gls254_proof(inversion ARGS ${PROOFS_DIR}/coq_check.py ${COQC} ${theories} NEEDS COQC)
gls254_proof(certificates ARGS -m unittest inversion.test_certificates)

find_program(CLANG NAMES clang-19 clang)
find_program(Z3 z3 HINTS ${GLS254_TOOLS}/venv/bin) # comes with the Python module
gls254_proof(words ARGS -m unittest inversion.test_words ENVIRONMENT CLANG=${CLANG} NEEDS CLANG Z3)

# The tuned inversion is counted by running it.
include(CheckCSourceRuns)
check_c_source_runs(
  "int main(void) { return !(__builtin_cpu_supports(\"avx2\") && __builtin_cpu_supports(\"bmi2\")); }" HOST_AVX2)
gls254_proof(step_counts ARGS -m unittest inversion.test_step_counts.Portable
  ENVIRONMENT CLANG=${CLANG} NEEDS CLANG)
gls254_proof(step_counts_tuned ARGS -m unittest inversion.test_step_counts.Tuned
  ENVIRONMENT CLANG=${CLANG} NEEDS CLANG HOST_AVX2)
