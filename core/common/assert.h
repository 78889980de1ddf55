/* CTF_ASSERT(condition) states an invariant. It runs where CTF_ASSERTIONS is defined, as in the sanitizer and
 * fuzz builds, and there it branches on secrets. Elsewhere it is compiled, so that it cannot rot, and
 * dropped. */
#ifndef CTF_COMMON_ASSERT_H
#define CTF_COMMON_ASSERT_H

#ifdef CTF_ASSERTIONS
#include <stdio.h>
#define CTF_ASSERT(condition)                                                                                \
    ((condition) ? (void)0                                                                                   \
                 : (fprintf(stderr, "%s:%d: CTF_ASSERT failed: %s\n", __FILE__, __LINE__, #condition),       \
                    __builtin_abort()))
#else
#define CTF_ASSERT(condition) ((void)(0 && (condition)))
#endif

#endif
