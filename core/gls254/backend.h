/* A back end is a table of whole operations on stored points. Results may alias inputs. */
#ifndef GLS254_BACKEND_H
#define GLS254_BACKEND_H

#include "common/dit.h"
#include "gls254/blake2s.h"
#include "gls254/blake2s_compress.h"
#include "gls254/types.h"

enum { GLS254_MOST_AT_ONCE = 16, GLS254_MOST_CLAIMS = 32 };

/* out[i] = the encoding of s*G - c*q, for 1 to GLS254_MOST_CLAIMS claims, by incomplete formulas. Returns 0,
 * and leaves out undefined, if a claim meets a special case. An honest signature does so about once in 2^40.
 */
typedef int gls254_committer(uint8_t out[][32], const gls254_claim *claims, size_t count);

typedef struct {
    const char *name;
    unsigned needs;     /* CTF_CPU_ bits */
    size_t stack_bytes; /* the most stack that a call with a secret uses in an optimised build */

    /* These two return the mask of success, and on failure store the neutral. decode refuses the neutral. */
    uint32_t (*decode)(gls254_affine *r, const uint8_t in[32]);
    uint32_t (*decode_raw)(gls254_affine *r, const uint8_t in[64]);
    /* Unless coordinates is NULL, it gets those of p; for the neutral, zeros. */
    void (*encode)(uint8_t out[32], gls254_affine *coordinates, const gls254_xszt *p);
    void (*encode_raw)(uint8_t out[64], const gls254_xszt *p);
    /* These two take up to GLS254_MOST_AT_ONCE points, and share one inversion. */
    void (*encode_all_var)(uint8_t out[][32], const gls254_xszt *p, size_t count);
    void (*make_affine)(gls254_affine *r, const gls254_xszt *p, size_t count);
    /* Half of hashing to the curve. */
    void (*map)(gls254_affine *r, const uint8_t in[32]);

    void (*add)(gls254_xszt *r, const gls254_xszt *p, const gls254_xszt *q);
    void (*double_n)(gls254_xszt *r, const gls254_xszt *p, unsigned n); /* n > 0 */
    void (*zeta)(gls254_xszt *r, const gls254_xszt *p);

    /* r = k*p, for a little-endian k below the order. */
    void (*mul)(gls254_xszt *r, const uint8_t k[32], const gls254_xszt *p);
    /* r = k*G, for digits of width GLS254_COMB_WIDTH. */
    void (*mul_generator)(gls254_xszt *r, const gls254_digits *k);
    /* r = the sum of the terms, for an even count of 4 or more. */
    void (*sum_var)(gls254_xszt *r, const gls254_term *terms, size_t count);
    void (*mul_challenge_var)(gls254_xszt *r, const gls254_challenge *challenge);
    /* The same for as many of the first ones as suit its lanes; returns how many. NULL if it has no lanes. */
    size_t (*mul_challenges_var)(gls254_xszt *r, const gls254_challenge *challenges, size_t count);
    /* r = the sum of GLS254_WIDE_COMB_ROWS terms, less the challenge's product. May be NULL. */
    void (*sum_less_var)(gls254_xszt *r, const gls254_term *terms, const gls254_challenge *challenge);
    gls254_committer *commitments_var; /* may be NULL */
    size_t fewest_claims;              /* for which that is the faster way */
    /* Inverts x0 alone, in GF(2^127). Only commitments_var needs it. */
    void (*invert_half)(gls254_element *a);

    gls254_compressor *compress;   /* NULL for the portable one */
    gls254_finisher *finish_eight; /* may be NULL */
} gls254_backend_ops;

extern const gls254_backend_ops gls254_backend_portable;

/* The back ends of this build, fastest first, then NULL. */
extern const gls254_backend_ops *const gls254_backends[];

/* The back end in use. */
const gls254_backend_ops *gls254_ops(void);

/* For tests that compare back ends. Returns 0, and changes nothing, if the CPU cannot run it. */
int gls254_use_backend(const gls254_backend_ops *backend);

/* How much of stack_bytes a call can reach, as a shift. Those that multiply only the generator, and build no
 * table, stay within half. */
typedef enum { GLS254_DEEP = 0, GLS254_SHALLOW = 1 } gls254_depth;

/* Clears the scratch registers, and the stack that the caller's finished calls used. */
void gls254_clear_traces(gls254_depth depth);

/* Every public function that handles a secret does its work in one of these, by a call that is not inlined.
 */
#define GLS254_WITH_SECRETS_AT(depth, work)                                                                  \
    do {                                                                                                     \
        CTF_DIT_SCOPE;                                                                                       \
        work;                                                                                                \
        gls254_clear_traces(depth);                                                                          \
    } while (0)
#define GLS254_WITH_SECRETS(work) GLS254_WITH_SECRETS_AT(GLS254_DEEP, work)

#endif
