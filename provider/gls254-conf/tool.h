/* gls254-conf: its two commands, and the way it reports. */
#ifndef PROVIDER_GLS254_CONF_TOOL_H
#define PROVIDER_GLS254_CONF_TOOL_H

#include <stddef.h>

/* Prints the lines that switch the modules on when appended to the file at path, or fails and prints none. */
void print_lines(const char *path, const char *const modules[], size_t count);

/* Reports on the configuration at path. Returns whether all that it names has loaded. */
int check_configuration(const char *path);

/* A line on standard error, followed by whatever is on libcrypto's error queue. `fail` then exits with 1. */
__attribute__((format(printf, 1, 2))) void note(const char *format, ...);
__attribute__((format(printf, 1, 2), noreturn)) void fail(const char *format, ...);

/* Fails unless an allocation, or a call that can only run out of memory, succeeded. */
static inline void need(int ok)
{
    if (!ok)
        fail("out of memory");
}

#endif
