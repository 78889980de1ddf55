/* The multiplier that secret scalars go through; included before all else. On the Cortex-A55, the time of a
 * 64-bit product depends on its operands. */
#ifdef __aarch64__
#undef CTF_WORD
#define CTF_WORD 32
#endif
