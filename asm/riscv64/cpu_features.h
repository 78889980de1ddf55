/* The riscv_hwprobe system call, for core/common/cpu.c. Linux reports Zbc through it from version 6.8;
 * for an older kernel, name the extension in -march. */
#include <stdint.h>
#include <unistd.h>

/* From the kernel's <asm/hwprobe.h>, which older toolchains lack. Zbkc is the part of Zbc that is used. */
enum { HWPROBE_SYSCALL = 258, HWPROBE_KEY_EXTENSIONS = 4, HWPROBE_ZBC = 1 << 7, HWPROBE_ZBKC = 1 << 9 };

static unsigned read_cpu_features(void)
{
#if defined(__riscv_zbc) || defined(__riscv_zbkc)
    return CTF_CPU_ZBC;
#else
    struct {
        int64_t key;
        uint64_t value;
    } pair = {HWPROBE_KEY_EXTENSIONS, 0};

    /* One pair; the empty CPU set asks for what all cores have. */
    if (syscall(HWPROBE_SYSCALL, &pair, 1L, 0L, NULL, 0L) != 0)
        return 0;
    return pair.value & (HWPROBE_ZBC | HWPROBE_ZBKC) ? CTF_CPU_ZBC : 0;
#endif
}
