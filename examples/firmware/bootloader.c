/* A boot loader's check of a firmware image, for an STM32F405 or F407. pack.sh makes what it reads. */
#include <gls254/gls254.h>

#include "board.h"

enum { SLOT_BYTES = 896 * 1024, HEADER_BYTES = 4 + GLS254_SIGNATURE_BYTES };

/* Both lie in flash, where CMakeLists.txt says. The key's sector is trusted: write-protect it. */
extern const uint8_t vendor_key[GLS254_PUBLIC_KEY_BYTES];
extern const struct {
    uint32_t length;
    uint8_t signature[GLS254_SIGNATURE_BYTES];
    uint8_t image[SLOT_BYTES - HEADER_BYTES];
} update_slot;

/* Why the image must not run, or NULL if the vendor signed it. */
static const char *refusal(void)
{
    uint8_t digest[GLS254_BLAKE2S_BYTES];
    gls254_public_key key;

    if (!gls254_public_key_decode(&key, vendor_key))
        return "refused: no valid vendor key\n";
    if (update_slot.length > sizeof update_slot.image)
        return "refused: the image is longer than its slot\n";
    gls254_blake2s(digest, update_slot.image, update_slot.length);
    if (!gls254_verify(update_slot.signature, GLS254_SIGNATURE_BYTES, &key, "blake2s", digest, sizeof digest))
        return "refused: bad signature\n";
    return NULL;
}

/* A product would jump to the image here. This reports the verdict and stops. */
void _start(void)
{
    const char *why = refusal();

    board_print(why != NULL ? why : "firmware verified\n");
    board_exit(why != NULL);
}
