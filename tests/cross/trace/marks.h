/* Runs code under the emulator's plugin (plugin.c), which sees each instruction and each address. */
#ifndef TESTS_CROSS_TRACE_MARKS_H
#define TESTS_CROSS_TRACE_MARKS_H

/* Traces run(context). With a name, the trace becomes the reference; with NULL, it is compared with the
 * last reference. Stack addresses are part of a trace, so make both calls from one place. */
void trace_run(const char *name, void (*run)(void *context), void *context);

#endif
