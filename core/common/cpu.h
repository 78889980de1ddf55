/* What the CPU can run, and what the environment asks for. Absent from freestanding builds. */
#ifndef CTF_COMMON_CPU_H
#define CTF_COMMON_CPU_H

/* A vector feature is reported only if the operating system saves its registers. */
enum {
    CTF_CPU_AVX2 = 1 << 0,
    CTF_CPU_BMI2 = 1 << 1, /* and BMI1 */
    CTF_CPU_ADX = 1 << 2,
    CTF_CPU_PCLMUL = 1 << 3,
    CTF_CPU_VPCLMUL = 1 << 4,
    CTF_CPU_AVX512 = 1 << 5, /* F, BW, DQ and VL */
    CTF_CPU_GFNI = 1 << 6,
    CTF_CPU_PMULL = 1 << 8,
    CTF_CPU_DIT = 1 << 9,
    CTF_CPU_ZBC = 1 << 12,
    CTF_CPU_ZBB = 1 << 13,
};

/* The CTF_CPU_ bits of this machine. */
unsigned ctf_cpu_features(void);

/* Whether the environment variable equals name. Always 0 in a set-uid program. */
int ctf_cpu_requested(const char *variable, const char *name);

#endif
