/* Follows the secret along an operation's trace on the real CPU. If it reaches no branch, every secret takes
 * the same path, so one trace speaks for all of them. */
#include "flow.h"

#include "trace/follower.h"
#include "trace/module.h"
#include "trace/tracer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct {
    size_t steps, secret_results;
    const ct_instruction *culprit;
    const char *fault;
    uintptr_t declassify;
    void (*watch)(void);
} now;

/* After a fault the operation still runs to its end, since it may hold a lock. */
static void visit(const ct_instruction *instructions, const ct_seen *seen, size_t count)
{
    if (now.culprit != NULL)
        return;
    now.culprit = ct_follow(instructions, seen, count, &now.fault);
    now.steps += count;
    if (now.declassify != 0 && (uintptr_t)ct_cpu.next == now.declassify)
        ct_mark(ct_cpu.general[CT_RDI], ct_cpu.general[CT_RSI], 0);
    if (now.watch != NULL)
        now.watch();
}

/* The tracer runs a copy of the code, which must compute what the code does. Padding need not agree, so only
 * the bytes that depend on the secret are compared. */
static void compare_results(const uint8_t *traced, const uint8_t *untraced, size_t len)
{
    for (size_t i = 0; i < len && now.culprit == NULL; i++)
        if (ct_first_secret((uintptr_t)&traced[i], 1) == 0) {
            ct_require(traced[i] == untraced[i], "getting the same result with and without tracing");
            now.secret_results++;
        }
}

/* Runs the operation as it is, which also chooses the back end, and then traced. */
static void follow(const ct_operation *operation, ct_input kind)
{
    uint8_t *secret = ct_resize(NULL, operation->secret_len),
            *result = ct_resize(NULL, operation->result_len);

    operation->prepare(kind);
    memcpy(secret, operation->secret, operation->secret_len);
    memset(operation->result, 0, operation->result_len);
    operation->run();
    memcpy(result, operation->result, operation->result_len);

    memcpy(operation->secret, secret, operation->secret_len);
    memset(operation->result, 0, operation->result_len);
    ct_forget_secrets();
    ct_mark((uintptr_t)operation->secret, operation->secret_len, 1);
    ct_trace(operation->run, visit);
    compare_results(operation->result, result, operation->result_len);
    free(secret);
    free(result);
}

int ct_flow_watching(const ct_operation *operation, void (*watch)(void))
{
    now = (__typeof__(now)){.declassify = ct_find_module().declassify, .watch = watch};
    follow(operation, CT_RANDOM);
    /* A module makes it public whether its input is valid, and has a path for each case. */
    if (now.declassify != 0)
        follow(operation, CT_INVALID);
    if (now.culprit != NULL) {
        printf("%s in ", now.fault);
        ct_print_instruction(now.culprit->code);
        return 0;
    }
    /* Silence would mean nothing if the secret had been lost on the way. */
    ct_require(now.secret_results > 0, "following the secret into the result");
    printf("no leak in %zu steps\n", now.steps);
    return 1;
}

int ct_flow(const ct_operation *operation)
{
    return ct_flow_watching(operation, NULL);
}
