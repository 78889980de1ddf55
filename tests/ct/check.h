/* The constant-time checks. A subject (subjects/) lists operations; a check (checks/) judges each one. */
#ifndef TESTS_CT_CHECK_H
#define TESTS_CT_CHECK_H

#include "test.h"

/* The checks, as bits. */
enum {
    CT_TAINT = 1 << 0,   /* under valgrind, no secret reaches a branch or an address */
    CT_STEP = 1 << 1,    /* traced, several secrets give the same instructions, addresses and masks */
    CT_DUDECT = 1 << 2,  /* a fixed and a random secret take statistically the same time */
    CT_RESIDUE = 1 << 3, /* nothing that depends on the secret stays in the stack or a vector register */
    CT_DEPTH = 1 << 4,   /* under 32 KiB of stack */
    CT_FLOW = 1 << 5,    /* on the real CPU, no secret reaches a branch, an address, a mask or a division */
    CT_TIMING = CT_FLOW | CT_TAINT | CT_STEP | CT_DUDECT,
};

typedef enum {
    CT_RANDOM,  /* valid, and new each time */
    CT_EDGE,    /* valid, always the same, and as sparse as can be */
    CT_INVALID, /* refused, where anything is */
} ct_input;

typedef struct {
    const char *name;
    void (*prepare)(ct_input kind); /* fills secret */
    void (*run)(void);              /* reads secret and writes result */
    void *secret, *result;
    size_t secret_len, result_len;
    unsigned checks;  /* those that apply */
    unsigned planted; /* those of them that must find a fault */
} ct_operation;

/* The four storage members of a ct_operation, for its initialiser. */
#define CT_STORAGE(in, out) &(in), &(out), sizeof(in), sizeof(out)

/* Each subject defines this, and passes its operations to ct_check. */
void ct_subject(void);
/* Applies the check that the command line names. */
void ct_check(const ct_operation *operation);
/* Exits as skipped if the environment variable asks for another back end than the one in use. */
void ct_require_backend(const char *variable, const char *in_use);

/* Each gives 1 if it finds no fault, and prints what it saw. */
int ct_flow(const ct_operation *operation);
int ct_taint(const ct_operation *operation);
int ct_step(const ct_operation *operation);
int ct_dudect(const ct_operation *operation);
int ct_residue(const ct_operation *operation);
int ct_module_residue(const ct_operation *operation);
int ct_depth(const ct_operation *operation);

/* Exits with an error unless a call that the checks themselves rest on succeeded. */
void ct_require(int held, const char *what);
/* realloc, or exit. */
void *ct_resize(void *block, size_t len);

#endif
