/* X25519 and X448 (RFC 7748), and the arithmetic of Ed25519 and Ed448 (RFC 8032), for the ctcurves module
 * alone. The caller does the hashing. All but verification is constant time in every input, status included,
 * and clears the stack that it used. */
#ifndef CTC_CURVES_H
#define CTC_CURVES_H

#include <stdint.h>

enum {
    CTC_X25519_BYTES = 32,
    CTC_X448_BYTES = 56,
    CTC_ED25519_BYTES = 32,
    CTC_ED25519_SIGNATURE_BYTES = 64,
    CTC_ED25519_DIGEST_BYTES = 64,
    CTC_ED448_BYTES = 57,
    CTC_ED448_SIGNATURE_BYTES = 114,
    CTC_ED448_DIGEST_BYTES = 114,
};

/* Sets and clears the bits of a private key that RFC 7748 fixes. Ed25519 does to its scalar as X25519 does.
 */
void ctc_x25519_clamp(uint8_t key[32]);
void ctc_x448_clamp(uint8_t key[56]);

/* The public key of any private key, clamped or not. */
void ctc_x25519_public(uint8_t public_key[32], const uint8_t private_key[32]);
void ctc_x448_public(uint8_t public_key[56], const uint8_t private_key[56]);

/* The shared secret with any peer: on the twist, and at or above p, too. Returns 0 if it is all zero. */
int ctc_x25519(uint8_t secret[32], const uint8_t private_key[32], const uint8_t peer[32]);
int ctc_x448(uint8_t secret[56], const uint8_t private_key[56], const uint8_t peer[56]);

/* A = a B. The scalar a is the clamped first half of the private key's digest. */
void ctc_ed25519_public(uint8_t public_key[32], const uint8_t a[32]);

/* The signature's first half, R = r B, from the digest r of the prefix and the message. */
void ctc_ed25519_commit(uint8_t commitment[32], const uint8_t r[64]);

/* Its second half, S = r + k a mod L, from the digest k of R, A and the message. */
void ctc_ed25519_respond(uint8_t response[32], const uint8_t r[64], const uint8_t k[64], const uint8_t a[32]);

/* Whether S < L, and R is the canonical encoding of S B - (k mod L) A: OpenSSL's verdict, with no cofactor.
 * As there, A may be of any order, and its encoding need not be canonical. Variable time. */
int ctc_ed25519_verify(const uint8_t signature[64], const uint8_t public_key[32], const uint8_t k[64]);

/* The same four for Ed448, after the clamp of its scalar. */
void ctc_ed448_clamp(uint8_t a[57]);
void ctc_ed448_public(uint8_t public_key[57], const uint8_t a[57]);
void ctc_ed448_commit(uint8_t commitment[57], const uint8_t r[114]);
void ctc_ed448_respond(uint8_t response[57], const uint8_t r[114], const uint8_t k[114], const uint8_t a[57]);

/* Whether S < L, R and A decode, and 4 (S B - k A - R) = 0: OpenSSL's verdict. As there, a point needs y < p,
 * and one with x = 0 is refused. Variable time. */
int ctc_ed448_verify(const uint8_t signature[114], const uint8_t public_key[57], const uint8_t k[114]);

#endif
