/* A generator of the default provider gets every parameter, and so gives the verdict on each. If together
 * they ask for a plain key (see ec_key.h), we make that ourselves. */
#include "provider/ctcurves/ec_generate.h"

#include <string.h>

#include <openssl/core_names.h>
#include <openssl/crypto.h>

#include "provider/ctcurves/ec_key.h"
#include "provider/ctcurves/ec_params.h"

typedef struct {
    const prov_context *prov;
    const ctcurves_fallback *fallback;
    void *theirs;
    int selection;
    int has_other_settings;
    const ctc_ec_curve *named; /* by `group` */
    ec_key *template;          /* which overrides `group` */
} generator;

void ec_gen_cleanup(void *genctx)
{
    generator *gen = genctx;

    if (gen == NULL)
        return;
    FALLBACK(gen->fallback->keymgmt, keymgmt_gen_cleanup, KEYMGMT_GEN_CLEANUP)(gen->theirs);
    ec_key_release(gen->template);
    OPENSSL_free(gen);
}

void *ec_gen_init(void *provctx, int selection, const OSSL_PARAM params[])
{
    const ctcurves_fallback *f = ctcurves_fallback_of(provctx);
    generator *gen = f != NULL ? prov_alloc(provctx, sizeof *gen) : NULL;

    if (gen == NULL)
        return NULL;
    *gen = (generator){.prov = provctx, .fallback = f, .selection = selection};
    gen->theirs = FALLBACK(f->keymgmt, keymgmt_gen_init, KEYMGMT_GEN_INIT)(f->provctx, selection, NULL);
    if (gen->theirs != NULL && ec_gen_set_params(gen, params))
        return gen;
    ec_gen_cleanup(gen);
    return NULL;
}

int ec_gen_set_params(void *genctx, const OSSL_PARAM params[])
{
    generator *gen = genctx;
    int groups = 0, ok;

    ok =
        FALLBACK(gen->fallback->keymgmt, keymgmt_gen_set_params, KEYMGMT_GEN_SET_PARAMS)(gen->theirs, params);
    for (const OSSL_PARAM *param = params; param != NULL && param->key != NULL; param++) {
        if (strcmp(param->key, OSSL_PKEY_PARAM_GROUP_NAME) == 0 && groups++ == 0)
            gen->named = ec_param_curve(param);
        else if (!ec_param_is_default(param))
            gen->has_other_settings = 1;
    }
    gen->has_other_settings |= !ok;
    return ok;
}

const OSSL_PARAM *ec_gen_settable_params(void *genctx, void *provctx)
{
    const ctcurves_fallback *f = ctcurves_fallback_of(provctx);
    const generator *gen = genctx;

    if (f == NULL)
        return NULL;
    return FALLBACK(f->keymgmt, keymgmt_gen_settable_params,
                    KEYMGMT_GEN_SETTABLE_PARAMS)(gen != NULL ? gen->theirs : NULL, f->provctx);
}

static int pass_template(const generator *gen)
{
    void *twin = ec_key_twin(gen->template);

    return twin != NULL && FALLBACK(gen->fallback->keymgmt, keymgmt_gen_set_template,
                                    KEYMGMT_GEN_SET_TEMPLATE)(gen->theirs, twin);
}

/* Passing on a plain template would cost it a twin, so that waits until it proves necessary. */
int ec_gen_set_template(void *genctx, void *template)
{
    generator *gen = genctx;

    if (template == NULL)
        return 0;
    ec_key_replace(&gen->template, template);
    return gen->template->is_plain || pass_template(gen);
}

void *ec_gen(void *genctx, OSSL_CALLBACK *progress, void *arg)
{
    const generator *gen = genctx;
    const ec_key *template = gen->template;
    const ctc_ec_curve *curve = template == NULL ? gen->named : template->is_plain ? template->curve : NULL;

    if (curve != NULL && !gen->has_other_settings)
        return ec_key_generate(gen->prov, curve, (gen->selection & OSSL_KEYMGMT_SELECT_KEYPAIR) != 0);
    if (template != NULL && template->is_plain && !pass_template(gen))
        return NULL;
    return ec_key_from_twin(
        gen->prov, FALLBACK(gen->fallback->keymgmt, keymgmt_gen, KEYMGMT_GEN)(gen->theirs, progress, arg));
}
