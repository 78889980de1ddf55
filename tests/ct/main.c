/* ct_SUBJECT CHECK [PATTERN]: applies one check to the subject's operations, or those that match. */
#include "check.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct check {
    const char *name;
    unsigned bit; /* flow also takes all that valgrind is asked to follow */
    int (*passes)(const ct_operation *operation);
} checks[] = {
    {"taint", CT_TAINT, ct_taint}, {"dudect", CT_DUDECT, ct_dudect}, {"residue", CT_RESIDUE, ct_residue},
    {"depth", CT_DEPTH, ct_depth}, {"step", CT_STEP, ct_step},       {"flow", CT_FLOW | CT_TAINT, ct_flow},
};

static const struct check *chosen;
static const char *pattern = "*";

void ct_require_backend(const char *variable, const char *in_use)
{
    const char *wanted = getenv(variable);

    if (wanted != NULL && strcmp(wanted, in_use) != 0) {
        char what[64], need[64];

        snprintf(what, sizeof what, "%s=%s", variable, wanted);
        snprintf(need, sizeof need, "the CPU feature set of %s", wanted);
        exit(test_skip(what, need));
    }
    printf("back end %s\n", in_use);
}

void ct_check(const ct_operation *operation)
{
    int planted = (operation->planted & chosen->bit) != 0;

    if (!(operation->checks & chosen->bit) || fnmatch(pattern, operation->name, 0) != 0)
        return;
    printf("%s%s: ", operation->name, planted ? " (must be caught)" : "");
    fflush(stdout);
    CHECK(chosen->passes(operation) == !planted);
}

int main(int argc, char **argv)
{
    for (size_t i = 0; argc > 1 && i < COUNT(checks); i++)
        if (strcmp(argv[1], checks[i].name) == 0)
            chosen = &checks[i];
    if (chosen == NULL || argc > 3) {
        fprintf(stderr, "usage: %s flow|taint|step|dudect|residue|depth [PATTERN]\n", argv[0]);
        return EXIT_FAILURE;
    }
    if (argc == 3)
        pattern = argv[2];
    ct_subject();
    return test_result();
}
