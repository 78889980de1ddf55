/* The lines that switch modules on. They only add: libcrypto merges a section that is opened again, and all
 * our other sections and names are ones that the base does not have. */
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "provider/gls254-conf/configuration.h"
#include "provider/gls254-conf/tool.h"
#include "provider/gls254-conf/trial.h"

/* Where the modules are, seen from the folder of this program. The installation rules define it. */
#ifndef INSTALLED_MODULES
#define INSTALLED_MODULES "../lib/ossl-modules"
#endif

#define OUR_INITIAL_SECTION "gls254_init"

typedef struct {
    char text[48];
} section_name;

/* PREFIX_SUFFIX, with a number if the base has a section of that name. */
static section_name unused_section(const configuration *base, const char *prefix, const char *suffix)
{
    section_name name;

    (void)snprintf(name.text, sizeof name.text, "%s_%s", prefix, suffix);
    for (unsigned n = 2; NCONF_get_section(base->conf, name.text) != NULL; n++)
        (void)snprintf(name.text, sizeof name.text, "%s_%s%u", prefix, suffix, n);
    return name;
}

static void open_section(FILE *out, const char *name)
{
    (void)fputs("\n[", out);
    configuration_put_name(out, name);
    (void)fputs("]\n", out);
}

/* The absolute path of NAME.so in a folder, which is relative to `from` unless it is absolute; or NULL. */
static char *module_in(const char *from, const char *folder, const char *name)
{
    char *path, *found;

    if (folder == NULL || folder[0] == 0)
        return NULL;
    need(asprintf(&path, "%s/%s/%s.so", folder[0] == '/' ? "" : from, folder, name) >= 0);
    found = realpath(path, NULL);
    free(path);
    return found;
}

/* By absolute path, so that programs need no OPENSSL_MODULES, which would hide OpenSSL's own modules. */
static void put_module_path(FILE *out, const char *name)
{
    char *program = realpath("/proc/self/exe", NULL), *path = module_in(".", getenv("OPENSSL_MODULES"), name);
    const char *home = program != NULL ? dirname(program) : "/nonexistent";
    const char *const folders[] = {INSTALLED_MODULES, "ossl-modules" /* in a build tree */,
                                   OPENSSL_info(OPENSSL_INFO_MODULES_DIR)};

    for (size_t i = 0; path == NULL && i < sizeof folders / sizeof *folders; i++)
        path = module_in(home, folders[i], name);
    if (path == NULL)
        fail("cannot find %s.so in %s from %s, nor in %s. Set OPENSSL_MODULES to its folder, for this "
             "command only",
             name, folders[0], home, folders[2]);
    (void)fputs("module = ", out);
    configuration_put_value(out, path);
    (void)fputc('\n', out);
    free(path);
    free(program);
}

/* With no provider active, OpenSSL loads the default one by itself. It stops once ours are active. */
static int has_default_provider(const configuration *base)
{
    for (int i = 0; i < sk_CONF_VALUE_num(base->providers); i++) {
        if (configuration_provider(base, i).active)
            return configuration_find(base, "default").active;
    }
    return 1;
}

/* A module that the base lists without activating it keeps its section, and so its settings. */
static void put_providers(FILE *out, const configuration *base, const char *initial,
                          const char *const modules[], size_t count)
{
    section_name list = unused_section(base, modules[0], "providers");
    section_name builtin = unused_section(base, modules[0], "keeps_default");

    open_section(out, initial);
    (void)fprintf(out, "providers.%s = %s\n", list.text, list.text);
    open_section(out, list.text);
    if (has_default_provider(base))
        (void)fprintf(out, "default = %s\n", builtin.text);
    for (size_t i = 0; i < count; i++) {
        if (configuration_find(base, modules[i]).section == NULL)
            (void)fprintf(out, "%s = %s\n", modules[i], unused_section(base, modules[i], "sect").text);
    }
    if (has_default_provider(base))
        (void)fprintf(out, "\n[%s]\nactivate = 1\n", builtin.text);
    for (size_t i = 0; i < count; i++) {
        listed_provider listed = configuration_find(base, modules[i]);
        section_name fresh = unused_section(base, modules[i], "sect");

        open_section(out, listed.section != NULL ? listed.section : fresh.text);
        (void)fputs("activate = 1\n", out);
        if (listed.module == NULL)
            put_module_path(out, modules[i]);
    }
}

/* A later default_properties replaces an earlier one, so ours repeats the base's clauses. */
static void put_preference(FILE *out, const configuration *base, const char *initial, const char *properties)
{
    section_name section = unused_section(base, "ctcurves", "preference");

    open_section(out, initial);
    (void)fprintf(out, "alg_section.%s = %s\n", section.text, section.text);
    open_section(out, section.text);
    (void)fputs("default_properties = ", out);
    if (properties[strspn(properties, " \t")] != 0) {
        configuration_put_value(out, properties);
        (void)fputc(',', out);
    }
    /* A query may name `provider` only once, so the module has a second property. */
    (void)fputs(
        strcasestr(properties, "provider") != NULL ? "?ctcurves.serves=yes\n" : "?provider=ctcurves\n", out);
}

static void put_initial_section(FILE *out, const configuration *base, const char *initial)
{
    (void)fprintf(out, "\n[default]\nopenssl_conf = %s\n", initial);
    /* Without `extensions`, `x509 -req` in OpenSSL 4.0 takes the line above for a certificate extension. */
    if (sk_CONF_VALUE_num(NCONF_get_section(base->conf, "default")) <= 0) {
        section_name none = unused_section(base, "gls254", "no_extensions");

        (void)fprintf(out, "extensions = %s\n\n[%s]\n", none.text, none.text);
    }
}

/* Writes nothing if all is on already. Each block stands alone, so that any one can be deleted. */
static void put_lines(FILE *out, const configuration *base, const char *const modules[], size_t count)
{
    const char *properties = configuration_policy(base, "default_properties"), *inactive[2];
    section_name fresh = unused_section(base, "gls254", "init");
    const char *initial = base->initial != NULL ? base->initial : fresh.text;
    size_t inactive_count = 0;
    int prefer = 0;

    for (size_t i = 0; i < count; i++) {
        if (!configuration_find(base, modules[i]).active)
            inactive[inactive_count++] = modules[i];
        prefer |= strcmp(modules[i], "ctcurves") == 0 &&
                  (properties == NULL || strstr(properties, "ctcurves") == NULL);
    }
    if (inactive_count == 0 && !prefer)
        return;
    /* The base's last line may lack its end, and may even end in a backslash that joins the next to it. */
    (void)fputs("\n\n# BEGIN gls254-conf", out);
    for (size_t i = 0; i < count; i++)
        (void)fprintf(out, " %s", modules[i]);
    (void)fputs("\n# To switch off, delete from BEGIN to END. Make these lines anew if you edit "
                "default_properties.\n",
                out);
    if (base->initial == NULL || strcmp(initial, OUR_INITIAL_SECTION) == 0)
        put_initial_section(out, base, initial);
    if (inactive_count > 0)
        put_providers(out, base, initial, inactive, inactive_count);
    if (prefer)
        put_preference(out, base, initial, properties != NULL ? properties : "");
    (void)fputs("# END gls254-conf\n", out);
}

void print_lines(const char *path, const char *const modules[], size_t count)
{
    BIO *text = configuration_read(path);
    configuration base = configuration_parse(path, text), result;
    char *lines;
    size_t len;
    FILE *out = open_memstream(&lines, &len);

    configuration_note_gaps(&base);
    refuse_fips(&base);
    need(out != NULL);
    put_lines(out, &base, modules, count);
    need(!ferror(out) && fclose(out) == 0 && BIO_write(text, lines, (int)len) == (int)len);
    result = configuration_parse(path, text);
    try_result(&base, &result, modules, count);
    if (len == 0)
        note("%s needs no more lines", path);
    (void)fputs(lines, stdout);
    free(lines);
    configuration_free(&result);
    configuration_free(&base);
    BIO_free(text);
}
