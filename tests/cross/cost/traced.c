/* Hands the workload to the emulator's plugin, for count.py. */
#include <string.h>

#include "marks.h"
#include "workload.h"

void workload_report(bench_case *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        int runs = strcmp(cases[i].name, "verify") == 0 ? WORKLOAD_SIGNATURES : 1;

        while (runs-- > 0)
            trace_run(cases[i].name, cases[i].run, cases[i].context);
    }
}
