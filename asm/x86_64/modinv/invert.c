/* Whole inversions from the passes of pass.h, specialised for the sizes of the built-in fields. */
#include "x86_64/modinv/invert.h"

#include "common/secrets.h"
#include "x86_64/modinv/pass.h"

/* The 30-bit limbs for this many bits. 64 bits take three, which is the least that a pass needs. */
#define LIMBS(bits) CTF_QUOTIENT((bits) + LANE_BITS - 1, LANE_BITS)

/* Below a frame: the red zone. Above it: the return address and saved registers. */
enum { FRAME_MARGIN = 128 + 64 };

typedef struct {
    uint64_t *out;
    const uint64_t *x, *m, *scale;
    unsigned bits;
    int early;    /* for public data: stop when the low limb of g is 0, and fail if the rest is not */
    size_t stack; /* out: the bytes of stack that may hold secrets */
} job;

CTF_INLINE int low_g_is_zero_var(ctf_packed p, const pass_key *key)
{
    __asm__ volatile("" : "+r"(p.a)); /* so that nothing here moves above the test of early */
    pass_restart(&p, key);
    return ((p.a + 1) & CTF_PASS_MASK) == 0;
}

/* The first pass is the short one, and the last has no steps to hide its update. */
CTF_INLINE int invert(const job *j, unsigned words, lanes s, ctf_slimb *work)
{
    const int early = j->early;
    unsigned total = ctf_half_delta_bound(j->bits), passes = CTF_QUOTIENT(total - 1, CTF_PASS_STEPS);
    ctf_packed p = {.z = CTF_TUNED_FIRST_Z};
    pass_key key;

    if (s.n < 3)
        __builtin_unreachable();
    ctf_packed_start(&p, (int64_t)j->m[0] & CTF_PASS_MASK, (int64_t)j->x[0] & CTF_PASS_MASK);
    lanes_start(&s, j->x, j->m, j->scale, words);
    key_start(&key, fg_twice(s.limbs[0]));
    key_finish(&key, &s);
    s.m_inverse = _mm256_blend_epi32(splat(0), key.inverse, 0xF0);
    for (unsigned i = passes * CTF_PASS_STEPS; i < total; i++)
        ctf_tuned_step(&p);

    for (; passes > 0 && !(early && low_g_is_zero_var(p, &key)); passes--)
        pass_overlapped(&p, &key, &s);

    pass_apply_last(&p, &key, &s);
    return lanes_finish(j->out, &s, j->m, words, work);
}

/* The size of the frame of the function that this is inlined into. */
CTF_INLINE size_t frame_size(void)
{
    const char *top;

    __asm__ volatile("mov %%rsp, %0" : "=r"(top) : : "memory");
    return (size_t)((const char *)__builtin_frame_address(0) - top) + FRAME_MARGIN;
}

/* For moduli of at most size bits, in as many words as size bits take. */
#define DEFINE_INVERT(name, size)                                                                            \
    CTF_NOINLINE static int name(job *j)                                                                     \
    {                                                                                                        \
        __m256i limbs[LIMBS(size)];                                                                          \
        int32_t m[LIMBS(size)];                                                                              \
        ctf_slimb work[LIMBS(size) + 1];                                                                     \
                                                                                                             \
        j->stack = frame_size();                                                                             \
        return invert(j, CTF_MODINV_WORDS(size), (lanes){.limbs = limbs, .m = m, .n = LIMBS(size)}, work);   \
    }

DEFINE_INVERT(invert_256, 256)
DEFINE_INVERT(invert_384, 384)
DEFINE_INVERT(invert_448, 448)
DEFINE_INVERT(invert_540, 540)
DEFINE_INVERT(invert_576, 576)

/* The same in one array. For several of variable length, gcc -O1 rounds their sizes by division. */
CTF_NOINLINE static int invert_any(job *j)
{
    const unsigned words = CTF_MODINV_WORDS(j->bits), n = LIMBS(64 * words);
    __m256i space[n + n / 2 + 1];
    ctf_slimb *work = (ctf_slimb *)(space + n);

    j->stack = frame_size();
    return invert(j, words, (lanes){.limbs = space, .m = (int32_t *)(work + n + 1), .n = n}, work);
}

static int run(job *j)
{
    switch (CTF_MODINV_WORDS(j->bits)) {
    case 4:
        return invert_256(j);
    case 6:
        return invert_384(j);
    case 7:
        return invert_448(j);
    case 9:
        return j->bits <= 540 ? invert_540(j) : invert_576(j);
    default:
        return invert_any(j);
    }
}

int ctf_modinv_adx(uint64_t *out, const uint64_t *x, const uint64_t *m, const uint64_t *scale, unsigned bits)
{
    job j = {.out = out, .x = x, .m = m, .scale = scale, .bits = bits};
    int done = run(&j);

    _mm256_zeroall();
    ctf_wipe_stack(j.stack);
    return done;
}

int ctf_modinv_adx_var(uint64_t *out, const uint64_t *x, const uint64_t *m, const uint64_t *scale,
                       unsigned bits)
{
    uint64_t result[CTF_MODINV_WORDS(bits)];
    job j = {.out = result, .x = x, .m = m, .scale = scale, .bits = bits, .early = 1};
    int done = run(&j);

    _mm256_zeroupper(); /* which compilers leave out at some optimisation levels */
    if (!done)
        return ctf_modinv_adx(out, x, m, scale, bits);
    __builtin_memcpy(out, result, sizeof result);
    return 1;
}
