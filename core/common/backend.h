/* The one way to pick a back end. A library has a chooser, made from its list in common/processor.h, and
 * keeps its tables of operations in the order of that list. */
#ifndef CTF_COMMON_BACKEND_H
#define CTF_COMMON_BACKEND_H

#include "common/ct.h"
#include "common/processor.h"

typedef struct {
    const char *name;
    unsigned needs; /* CTF_CPU_ bits */
} ctf_backend_spec;

typedef struct {
    int chosen; /* an index into backends; negative until the first use */
    int count;
    const ctf_backend_spec *backends; /* slowest first */
    const char *variable;             /* of the environment, which may name one */
} ctf_chooser;

#define CTF_BACKEND_SPEC(identifier, name, needs) {name, needs},
#define CTF_DEFINE_CHOOSER(chooser, LIST, variable)                                                          \
    static const ctf_backend_spec chooser##_specs[] = {LIST(CTF_BACKEND_SPEC)};                              \
    ctf_chooser chooser = {-1, sizeof chooser##_specs / sizeof(ctf_backend_spec), chooser##_specs, variable}

/* Picks the back end that the variable names, if the CPU can run it, and otherwise the fastest that it can
 * run. A set-uid program ignores the variable. Threads that race make the same choice. */
__attribute__((cold)) int ctf_choose_backend(ctf_chooser *chooser);

/* The index of the back end in use. With no operating system to ask, the build decides: it is the last. */
CTF_INLINE int ctf_chosen_backend(ctf_chooser *chooser)
{
#if __STDC_HOSTED__
    int chosen = __atomic_load_n(&chooser->chosen, __ATOMIC_RELAXED);

    return __builtin_expect(chosen >= 0, 1) ? chosen : ctf_choose_backend(chooser);
#else
    return chooser->count - 1;
#endif
}

/* These two switch to a back end and return 1, or return 0 if this machine has none such that it can run.
 * Only tests and benchmarks switch after the first use. */
int ctf_use_backend(ctf_chooser *chooser, int index);
int ctf_use_backend_named(ctf_chooser *chooser, const char *name);

#endif
