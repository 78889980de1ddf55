/* Every operation of both modules, on every kind of key, for the tests of host programs.
 * They run under both.cnf, in the default library context. */
#ifndef TESTS_UNIT_PROVIDER_EVERY_CALL_H
#define TESTS_UNIT_PROVIDER_EVERY_CALL_H

#include "shortcuts.h"

enum { SIGNS = 1, DERIVES = 2, ENCAPSULATES = 4, HAS_FILES = 8 };

typedef struct {
    const char *type, *group; /* the group may be NULL */
    unsigned abilities;
    const char *stock; /* the default provider's type that is most like it */
} key_kind;

/* The list ends with a NULL type. */
extern const key_kind key_kinds[];

/* Checks that both modules have loaded, and that key_kinds has each type that they offer. */
void check_key_kinds(void);

/* The query may be NULL. */
EVP_PKEY *generate_key(const char *type, const char *group, const char *query);

/* Generates, copies, checks, exports, imports, writes and reads a key, and uses it in each way that it can be
 * used, with good input and with bad. */
void use_every_call(const key_kind *kind);

/* Inverts 2 with MODINV. The modulus is a field's, or with a NULL field one of len bytes. */
void invert_two(const char *field, size_t len, const char *method);

/* Runs body in a new process, and checks that it exits with 0. */
void run_in_child(void (*body)(const void *arg), const void *arg);

#endif
