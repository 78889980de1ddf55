/* The last step of a native build: does this compiler's code leave a secret on the stack?
 *
 * A wipe finds its depth by a painted band (core/common/secrets.h), which a frame with a large unwritten gap
 * could step over. And the wipe's own frame may have padding that it misses. Here the stack is ours, so we
 * can look at all of it, much further down than a library may. */
#include <stdio.h>
#include <stdlib.h>

#include "common/field_backend.h"
#include "gls254/backend.h"
#include "residue.h"

/* What run.cmake stops the build for. No other failure has this status. */
enum { LEAKED = 3 };

/* How much of the top of the stack is not looked at. Where we have no code to clear a processor's registers,
 * the next call may save one there. That known limit should not stop a build. No band ends above this depth,
 * so work that stepped over one is still seen. */
#ifdef ctf_clear_registers
enum { IGNORED = 2 * CTF_BAND_BYTES };
#else
enum { IGNORED = 0 };
#endif

static int status = EXIT_SUCCESS;

/* The files of tests/ct/subjects, each compiled under a name of its own. */
void subject_gls254(void), subject_modinv(void), subject_curves(void);

void ct_require_backend(const char *variable, const char *in_use)
{
    (void)variable;
    (void)in_use;
}

void ct_check(const ct_operation *operation)
{
    if (operation->checks & CT_RESIDUE && leaves_residue(operation, IGNORED))
        status = LEAKED;
}

static void on_each_backend(ctf_chooser *chooser, void (*subject)(void))
{
    for (int i = 0; i < chooser->count; i++)
        if (ctf_use_backend(chooser, i)) {
            printf("back end %s\n", chooser->backends[i].name);
            subject();
        }
}

int main(void)
{
    on_each_backend(&gls254_chooser, subject_gls254);
    on_each_backend(&ctf_field_chooser, subject_modinv);
    on_each_backend(&ctf_field_chooser, subject_curves);
    return status;
}
