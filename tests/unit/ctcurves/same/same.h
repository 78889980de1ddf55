/* "A drop-in is the same unless it says otherwise."
 *
 * For each kind of key and each origin, the probes call EVP and write down what they see, once without the
 * module and once with it. The two transcripts must be the same, but for the differences in main.c. To add a
 * key type or a curve, add its line to `kinds` in keys.c. Every probe runs on every key: a call that does not
 * suit a key must fail alike. */
#ifndef TESTS_UNIT_CTCURVES_SAME_H
#define TESTS_UNIT_CTCURVES_SAME_H

/* Programs still make the deprecated calls, so the probes do too. */
#define OPENSSL_SUPPRESS_DEPRECATED

#include <openssl/evp.h>
#include <openssl/params.h>

#include "../libraries.h"
#include "test.h"

/* keys.c */

typedef struct {
    const char *label, *type;
    size_t raw_length;           /* of a private key, for a type that has raw keys */
    const char *curve;           /* for EC */
    const char *setting, *value; /* one more parameter of the key, or NULL */
    int is_like_another;         /* so the quick run leaves it out */
} kind;

typedef struct subject subject;

typedef struct {
    const char *label;
    EVP_PKEY *(*make)(const subject *s); /* may give NULL */
    enum {
        RANDOM = 1, /* its bytes differ each time */
        NO_DATA =
            2, /* the default provider crashes when asked for its parameters, so only operations are tried */
    } flags;
} origin;

struct subject {
    OSSL_LIB_CTX *library;
    const kind *kind;
    const origin *origin;
    EVP_PKEY *pair, *other; /* fixed keys of this kind in `without_module`; most origins copy the first */
};

/* A NULL label ends each. */
extern const kind kinds[];
extern const origin origins[];

/* A fixed key pair of the kind. */
EVP_PKEY *reference_key(const kind *k, uint64_t seed);
/* The halves of a key that selection names, imported into a library. */
EVP_PKEY *carry(OSSL_LIB_CTX *library, const EVP_PKEY *key, int selection);
/* A context that is ready to generate keys of the kind, or its parameters alone. */
EVP_PKEY_CTX *generator(const subject *s, int with_key);

/* transcript.c: a transcript is a list of topics, each with a line of results. */

enum { MOST_TOPICS = 512 };

typedef struct {
    int hides_values; /* the key is random, so only lengths can be compared */
    size_t count;
    struct {
        char topic[96];
        BIO *results;
    } lines[MOST_TOPICS];
} transcript;

/* Empties a transcript, and directs what follows to it. */
void transcript_start(transcript *t, int hides_values);
const char *transcript_results(const transcript *t, size_t line);

__attribute__((format(printf, 1, 2))) void topic(const char *format, ...);
__attribute__((format(printf, 1, 2))) void say(const char *format, ...);
/* Records a call's result, and returns whether that is a success. */
int status(long result);
void say_bytes(const void *bytes, size_t len);
void say_params(const OSSL_PARAM params[]);
/* Starts a topic "lists/NAME" with the names and types in a list, which may be NULL. */
void say_list(const char *name, const OSSL_PARAM list[]);

/* The probes. Each kind of key gets probe_making() once, and each of its keys the others. */

void probe_making(const subject *s);
void probe_key(const subject *s, EVP_PKEY *key);
void probe_changes(const subject *s);
void probe_signatures(const subject *s, EVP_PKEY *key);
void probe_exchanges(const subject *s, EVP_PKEY *key);
/* One signature and one exchange, in the current topic. */
void say_whether_it_signs(const subject *s, EVP_PKEY *key);
void say_whether_it_derives(const subject *s, EVP_PKEY *key);

/* One parameter, written for a table. */
#define TEXT(name, text) OSSL_PARAM_utf8_string(name, (char *)(text), sizeof(text) - 1)
#define OCTETS(name, bytes, len) OSSL_PARAM_octet_string(name, (void *)(bytes), len)
#define NUMBER(name, value) OSSL_PARAM_int(name, &(int){value})

/* Names a parameter for a topic: "name=value", with a length in place of bytes. Lasts until the next call. */
const char *param_label(const OSSL_PARAM *param);

#endif
