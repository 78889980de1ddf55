#include "marks.h"

#include <stdio.h>

#include "common/ct.h"

/* The plugin knows these by name. Their bodies differ, so that the compiler cannot merge them. */
CTF_NOINLINE void trace_mark_record(void)
{
    __asm__ volatile("/* record */" : : : "memory");
}

CTF_NOINLINE void trace_mark_start(void)
{
    __asm__ volatile("/* start */" : : : "memory");
}

CTF_NOINLINE void trace_mark_stop(void)
{
    __asm__ volatile("/* stop */" : : : "memory");
}

void trace_run(const char *name, void (*run)(void *context), void *context)
{
    if (name != NULL) {
        printf("trace %s\n", name);
        trace_mark_record();
    }
    trace_mark_start();
    run(context);
    trace_mark_stop();
}
