/* Measures and wipes the dead stack; secrets.h explains the method. Generated fields embed this file, from
 * after the next #endif, and tell its names from their user's by the prefix. */
#include "common/secrets.h"

#include "common/cpu.h"

/* Every library holds this file, so this stops any build system that does not optimise. */
#if !defined(__OPTIMIZE__) && !defined(GLS254_ALLOW_UNOPTIMISED)
#error "Unoptimised code is unsafe for real keys. Compile with -O2, or define GLS254_ALLOW_UNOPTIMISED."
#endif

/* These functions work on memory that C considers gone, which a sanitizer would report. A stack protector
 * would add bytes to their frames that they do not wipe. */
#ifdef __clang__
#define CTF_PLAIN_FRAME __attribute__((no_sanitize("address", "hwaddress", "memory"), no_stack_protector))
#elif __GNUC__ >= 11
#define CTF_PLAIN_FRAME __attribute__((no_sanitize("address", "hwaddress"), no_stack_protector))
#else
#define CTF_PLAIN_FRAME __attribute__((no_sanitize_address))
#endif
#define CTF_STACK_FUNCTION CTF_IN_BOTH_LIBRARIES CTF_NOINLINE CTF_PLAIN_FRAME

#define CTF_LOAD(variable) __atomic_load_n(&(variable), __ATOMIC_RELAXED)
#define CTF_STORE(variable, value) __atomic_store_n(&(variable), value, __ATOMIC_RELAXED)

/* The band is painted and read in the widest pieces that a processor is sure to have registers for. */
#if (defined(__SSE2__) || defined(__ARM_NEON)) && __SIZEOF_POINTER__ == 8
typedef uintptr_t __attribute__((vector_size(16), may_alias)) ctf_piece;
#define CTF_ANY_BIT(x) (((x)[0] | (x)[1]) != 0)
#else
typedef uintptr_t __attribute__((may_alias)) ctf_piece;
#define CTF_ANY_BIT(x) ((x) != 0)
#endif
enum { CTF_BAND_PIECES = CTF_BAND_BYTES / sizeof(ctf_piece) };

#define CTF_PAINT_OF(watch) ((ctf_piece){0} + (watch)->paint * (UINTPTR_MAX / 0xFF))
#define CTF_BOTTOM_OF_BAND(watch) ((watch)->expected + (watch)->extra + CTF_BAND_BYTES)

/* Zeroes the few words just below the caller's frame. */
CTF_STACK_FUNCTION void ctf_wipe_stack_top(void)
{
    /* Not an array, which would be aligned, and so leave a gap. */
    __attribute__((unused)) volatile uint64_t a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0;

#ifdef _WIN64
    /* Windows also lends each callee the four words above its return address. */
    volatile uint64_t *lent = __builtin_dwarf_cfa();

    lent[0] = 0, lent[1] = 0, lent[2] = 0, lent[3] = 0;
#endif
}

/* Zeroes at least so many bytes below this function's frame. */
CTF_STACK_FUNCTION void ctf_wipe_stack_below(size_t least)
{
    /* The stack moves by up to 16 bytes at a time, so any other length would leave a gap above the array. So
     * would alloca. */
    const size_t len = (least + 15) & ~(size_t)15;
    uint8_t below[len];

    /* In pieces, since glibc clears more than 2 KiB with a string instruction that is slow to start. */
    for (size_t done = 0; done < len; done += 2048) {
        size_t step = len - done < 2048 ? len - done : 2048;

        __asm__(
            ""
            : "+r"(step)); /* gcc would use that instruction itself for a length that it knows a bound of */
        ctf_wipe(below + done, step);
    }
}

/* Paints the band for a run. */
CTF_STACK_FUNCTION void ctf_watch_again(ctf_watch *watch)
{
    volatile ctf_piece below[CTF_BOTTOM_OF_BAND(watch) / sizeof(ctf_piece)];
    const ctf_piece paint = CTF_PAINT_OF(watch);
    uintptr_t band = (uintptr_t)below;

#pragma GCC unroll 32
    for (size_t i = 0; i < CTF_BAND_PIECES; i++)
        below[i] = paint;
    __asm__("" : "+r"(band)); /* or the compiler may replace the address of a dead array by 0 */
    watch->band = band;
}

/* Begins a call where its site left off. */
CTF_STACK_FUNCTION void ctf_watch_start(ctf_watch *watch, ctf_site *site, size_t expected, uint8_t paint)
{
    *watch = (ctf_watch){
        site, expected, CTF_LOAD(site->extra), paint == CTF_PAINT ? 0 : CTF_LOAD(site->touched), paint, 0};
    ctf_watch_again(watch);
}

/* Counts a run that touched the band, and moves the band down if that was no accident. A signal handler can
 * touch it too, and so can libcrypto's first use of an algorithm. Following those would cost every thread
 * stack. Work that is repeated at once shows an accident by its second run; other work could meet a signal in
 * several calls. */
static void ctf_note_touch(ctf_watch *watch)
{
    const unsigned enough = watch->paint == CTF_PAINT ? 2 : 8;

    watch->touched += watch->touched < enough;
    if (watch->touched == enough) {
        watch->extra += CTF_BAND_BYTES;
        CTF_STORE(watch->site->extra, watch->extra);
    }
    CTF_STORE(watch->site->touched, watch->touched);
}

/* Reads the band after a run, and returns the depth to wipe. */
CTF_STACK_FUNCTION size_t ctf_watch_read(ctf_watch *watch)
{
    const ctf_piece *band = (const ctf_piece *)watch->band; /* NOLINT(performance-no-int-to-ptr) */
    const ctf_piece paint = CTF_PAINT_OF(watch);
    const size_t depth = CTF_BOTTOM_OF_BAND(watch);
    ctf_piece changed = {0};

#ifdef CTF_VALGRIND_REQUEST
    /* Valgrind's MAKE_MEM_DEFINED: it would report every read below the stack pointer. */
    const uint64_t request[6] = {0x4D430002, watch->band, CTF_BAND_BYTES};

    CTF_VALGRIND_REQUEST(request);
#endif
#pragma GCC unroll 8
    for (size_t i = 0; i < CTF_BAND_PIECES; i += 4)
        changed |=
            ((band[i] ^ paint) | (band[i + 1] ^ paint)) | ((band[i + 2] ^ paint) | (band[i + 3] ^ paint));

    /* This sees a secret only after a run that went too deep, and tells only that it differs from the paint.
     */
    if (CTF_ANY_BIT(changed)) {
        ctf_note_touch(watch);
    } else if (watch->touched != 0) {
        watch->touched = 0;
        CTF_STORE(watch->site->touched, 0);
    }
    return depth;
}
