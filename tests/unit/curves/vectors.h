/* The curves' files in tests/vectors. */
#ifndef TESTS_UNIT_CURVES_VECTORS_H
#define TESTS_UNIT_CURVES_VECTORS_H

#include "test.h"

enum { VECTOR_FIELDS = 6 };

typedef struct {
    const char *text;
    uint8_t bytes[160]; /* from the third field on, the text as hex; but for the count of `iterate` */
    size_t len;
} vector_field;

#define RFC_VECTORS VECTORS_DIR "/rfc7748-rfc8032.txt"
#define EDGE_VECTORS VECTORS_DIR "/ed25519-edge-cases.txt"
#define ED448_EDGE_VECTORS VECTORS_DIR "/ed448-edge-cases.txt"
#define EC_EDGE_VECTORS VECTORS_DIR "/ec-edge-cases.txt"

/* Calls check on each line whose first field is kind, or on all for NULL. There must be one. */
void each_vector(const char *path, const char *kind, void (*check)(const vector_field *fields));

#endif
