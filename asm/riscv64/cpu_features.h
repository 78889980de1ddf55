/* The riscv_hwprobe system call, for core/common/cpu.c. Linux reports Zbb through it from version 6.5, and
 * Zbc from 6.8. For an older kernel, name the extensions in -march. */
#include <stdint.h>
#include <unistd.h>

/* From the kernel's <asm/hwprobe.h>, which older toolchains lack. Zbkc is the part of Zbc that is used. */
enum { HWPROBE_SYSCALL = 258, HWPROBE_KEY_EXTENSIONS = 4 };
enum { HWPROBE_ZBB = 1 << 4, HWPROBE_ZBC = 1 << 7, HWPROBE_ZBKC = 1 << 9 };

static unsigned read_cpu_features(void)
{
    struct {
        int64_t key;
        uint64_t value;
    } pair = {HWPROBE_KEY_EXTENSIONS, 0};

    /* One pair; the empty CPU set asks for what all cores have. A kernel that lacks the call leaves the 0. */
    syscall(HWPROBE_SYSCALL, &pair, 1L, 0L, NULL, 0L);
#ifdef __riscv_zbb
    pair.value |= HWPROBE_ZBB;
#endif
#if defined(__riscv_zbc) || defined(__riscv_zbkc)
    pair.value |= HWPROBE_ZBC;
#endif
    return (pair.value & HWPROBE_ZBB ? CTF_CPU_ZBB : 0) |
           (pair.value & (HWPROBE_ZBC | HWPROBE_ZBKC) ? CTF_CPU_ZBC : 0);
}
