/* An openssl.cnf as libcrypto reads it; config(5) describes the format.
 * `openssl_conf` names the initial section. Each line there, such as `providers = NAME`, runs one of
 * libcrypto's handlers on the section NAME. A suffix, as in `providers.more`, runs it once more. */
#ifndef PROVIDER_GLS254_CONF_CONFIGURATION_H
#define PROVIDER_GLS254_CONF_CONFIGURATION_H

#include <stdio.h>

#include <openssl/conf.h>

typedef struct {
    const char *path;
    CONF *conf;
    const char *initial;              /* the initial section's name, or NULL */
    STACK_OF(CONF_VALUE) * providers; /* the lines of all sections that `providers` names, in order */
    STACK_OF(CONF_VALUE) * policy;    /* likewise for `alg_section` */
} configuration;

typedef struct {
    const char *name, *section;
    const char *module; /* its path, or NULL */
    int active;
} listed_provider;

/* These three fail with the cause. The text is a memory BIO, which parsing leaves as it was. */
BIO *configuration_read(const char *path);
configuration configuration_parse(const char *path, BIO *text);
/* Applies it to the default library context, as a program's start does. */
void configuration_apply(const configuration *config);

/* Right after parsing: warns of included files that could not be read. */
void configuration_note_gaps(const configuration *config);

void configuration_free(configuration *config);

/* Of the sections on which an initial section runs a handler: the last one's name, or NULL; and the lines of
 * all, in a new stack. The initial section may be NULL. */
const char *configuration_last_run(const configuration *config, const char *initial, const char *handler);
STACK_OF(CONF_VALUE) *
    configuration_lines(const configuration *config, const char *initial, const char *handler);

/* A section's own value, or NULL. NCONF_get_string() would fall back on the section `default`. */
const char *configuration_value(const configuration *config, const char *section, const char *name);

/* The provider on a line of config->providers. */
listed_provider configuration_provider(const configuration *config, int line);
/* The provider of that name, an active one if there is any. Its section is NULL if none is listed. */
listed_provider configuration_find(const configuration *config, const char *name);

/* The last line of that name in config->policy, which is the one in force, or NULL. */
const char *configuration_policy(const configuration *config, const char *name);

/* Write a value, or a section's name, so that libcrypto reads it back unchanged. */
void configuration_put_value(FILE *out, const char *text);
void configuration_put_name(FILE *out, const char *name);

/* Whether an active provider has loaded, once the configuration is applied. If not, notes the cause. */
int provider_has_loaded(const configuration *config, listed_provider provider);

#endif
