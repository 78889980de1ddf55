/* The words that secret scalars are multiplied in; included before all else. On the Cortex-A55, the time of a
 * 64-bit product depends on its operands. */
#ifndef GLS254_SCALAR_WORD_H
#define GLS254_SCALAR_WORD_H

#ifdef __aarch64__
#undef CTF_WORD
#define CTF_WORD 32
#endif

#include "common/ct.h"

#if CTF_WORD == 64
typedef uint64_t word;
typedef unsigned __int128 double_word;
#define WORDS_OF(x) (x)
#define WORDS w64
#define load_word ctf_load64
#define store_word ctf_store64
#else
typedef uint32_t word;
typedef uint64_t double_word;
#define WORDS_OF(x) (uint32_t)(x), (uint32_t)((x) >> 32)
#define WORDS w32
#define load_word ctf_load32
#define store_word ctf_store32
#endif

#endif
