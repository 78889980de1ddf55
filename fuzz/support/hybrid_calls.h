/* The part of the harness `calls` that is about GLS254MLKEM768. */
#ifndef FUZZ_SUPPORT_HYBRID_CALLS_H
#define FUZZ_SUPPORT_HYBRID_CALLS_H

#include "linked_module.h"

/* A whole case: a sequence of calls on a few hybrid keys, judged by ML-KEM and the C library apart. */
void fuzz_hybrid_calls(fuzz_input *in);

#endif
