/* Answers riscv_hwprobe as Linux 6.8 does on a CPU with Zbc: QEMU 7.2 runs the instructions, but lacks the
 * system call. HWPROBE_EXTENSIONS gives other bits, in hex, or "absent" for an older kernel. */
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

long __wrap_syscall(long number, int64_t *pair, size_t pairs, size_t cpu_set_size, void *cpus, long flags)
{
    const char *extensions = getenv("HWPROBE_EXTENSIONS");

    if (number != 258 || pairs != 1 || pair[0] != 4 || cpu_set_size != 0 || cpus != NULL || flags != 0)
        abort();
    if (extensions != NULL && strcmp(extensions, "absent") == 0) {
        errno = ENOSYS;
        return -1;
    }
    pair[1] = strtol(extensions != NULL ? extensions : "bb", NULL, 16);
    return 0;
}
