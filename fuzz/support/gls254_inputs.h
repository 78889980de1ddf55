/* Structured GLS254 inputs. */
#ifndef FUZZ_SUPPORT_GLS254_INPUTS_H
#define FUZZ_SUPPORT_GLS254_INPUTS_H

#include "fuzz.h"

#include <gls254/group.h>

/* The group order r, little-endian. */
extern const uint8_t fuzz_gls254_order[32];
/* The generator in the form of gls254_ecdh_raw. */
extern const uint8_t fuzz_gls254_raw_generator[64];

/* Switches to a back end of the tape's choice, or to the portable one if this CPU cannot run that. */
void fuzz_gls254_choose_backend(fuzz_input *in);

void fuzz_gls254_scalar(fuzz_input *in, gls254_scalar *r);
/* A valid key. */
void fuzz_gls254_key(fuzz_input *in, gls254_private_key *key);
/* The encoding of a point, the neutral included; rarely, an invalid one. */
void fuzz_gls254_point_bytes(fuzz_input *in, uint8_t out[32]);
void fuzz_gls254_point(fuzz_input *in, gls254_point *r);
void fuzz_gls254_public_bytes(uint8_t out[32], const gls254_private_key *key);
const char *fuzz_gls254_hash_name(fuzz_input *in);

#endif
