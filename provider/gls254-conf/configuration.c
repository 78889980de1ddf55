#include "provider/gls254-conf/configuration.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <openssl/err.h>
#include <openssl/provider.h>

#include "provider/gls254-conf/tool.h"

enum { MOST_MIB = 16 }; /* over a thousand times the file that OpenSSL ships */

/* libcrypto ends a line only at a line feed. */
static void refuse_one_long_line(const char *path, BIO *text)
{
    char *bytes;
    long len = BIO_get_mem_data(text, &bytes);

    for (long i = 0; i + 1 < len; i++) {
        if (bytes[i] == '\r' && bytes[i + 1] != '\r' && bytes[i + 1] != '\n')
            fail("%s ends lines with a bare carriage return, which OpenSSL does not take for a line's end",
                 path);
    }
}

BIO *configuration_read(const char *path)
{
    FILE *file = fopen(path, "rb");
    BIO *text = BIO_new(BIO_s_mem());
    char chunk[BUFSIZ];
    size_t len;

    if (file == NULL)
        fail("cannot read %s: %s", path, strerror(errno));
    need(text != NULL);
    do {
        len = fread(chunk, 1, sizeof chunk, file);
        if (ferror(file))
            fail("cannot read %s: %s", path, strerror(errno));
        /* libcrypto takes a zero byte for the end of a line or of the file, and would miss our lines. */
        if (memchr(chunk, 0, len) != NULL)
            fail("%s has zero bytes, as UTF-16 does. OpenSSL needs it saved as UTF-8", path);
        need(BIO_write(text, chunk, (int)len) == (int)len);
        if (BIO_ctrl_pending(text) > (size_t)MOST_MIB << 20)
            fail("%s is longer than %d MiB", path, MOST_MIB);
    } while (!feof(file));
    (void)fclose(file);
    refuse_one_long_line(path, text);
    return text;
}

static int runs(const CONF_VALUE *line, const char *handler)
{
    size_t len = strlen(handler);

    return strncmp(line->name, handler, len) == 0 && (line->name[len] == 0 || line->name[len] == '.');
}

static STACK_OF(CONF_VALUE) * section_lines(const configuration *config, const char *section)
{
    return section != NULL ? NCONF_get_section(config->conf, section) : NULL;
}

const char *configuration_last_run(const configuration *config, const char *initial, const char *handler)
{
    const STACK_OF(CONF_VALUE) *lines = section_lines(config, initial);

    for (int i = sk_CONF_VALUE_num(lines) - 1; i >= 0; i--) {
        if (runs(sk_CONF_VALUE_value(lines, i), handler))
            return sk_CONF_VALUE_value(lines, i)->value;
    }
    return NULL;
}

STACK_OF(CONF_VALUE) *
    configuration_lines(const configuration *config, const char *initial, const char *handler)
{
    STACK_OF(CONF_VALUE) *all = sk_CONF_VALUE_new_null(), *lines = section_lines(config, initial);

    need(all != NULL);
    for (int i = 0; i < sk_CONF_VALUE_num(lines); i++) {
        const CONF_VALUE *line = sk_CONF_VALUE_value(lines, i);
        const STACK_OF(CONF_VALUE) *section = runs(line, handler) ? section_lines(config, line->value) : NULL;

        for (int j = 0; j < sk_CONF_VALUE_num(section); j++)
            need(sk_CONF_VALUE_push(all, sk_CONF_VALUE_value(section, j)) > 0);
    }
    return all;
}

configuration configuration_parse(const char *path, BIO *text)
{
    configuration config = {.path = path, .conf = NCONF_new(NULL)};
    char *bytes;
    long len = BIO_get_mem_data(text, &bytes), line = 0;
    BIO *reader = BIO_new_mem_buf(len > 0 ? bytes : "", (int)len);

    need(config.conf != NULL && reader != NULL);
    if (NCONF_load_bio(config.conf, reader, &line) <= 0)
        fail("%s does not parse, so programs ignore all of it. See line %ld, counting included lines too",
             path, line);
    BIO_free(reader);
    config.initial = configuration_value(&config, "default", "openssl_conf");
    config.providers = configuration_lines(&config, config.initial, "providers");
    config.policy = configuration_lines(&config, config.initial, "alg_section");
    return config;
}

void configuration_note_gaps(const configuration *config)
{
    const char *detail;

    /* ctcurves.cnf looks for a file there that is meant to be absent: see conf/install-modules.cmake.in. */
    while (ERR_peek_error_data(&detail, NULL) != 0 && strstr(detail, "/share/gls254/standalone") != NULL)
        ERR_get_error();
    if (ERR_peek_error() != 0)
        note("warning: OpenSSL passes over a part of %s", config->path);
}

void configuration_apply(const configuration *config)
{
    ERR_clear_error();
    if (CONF_modules_load(config->conf, NULL, 0) <= 0)
        fail("OpenSSL stops at an error in %s, and applies no setting after it", config->path);
    ERR_clear_error();
}

void configuration_free(configuration *config)
{
    sk_CONF_VALUE_free(config->providers);
    sk_CONF_VALUE_free(config->policy);
    NCONF_free(config->conf);
}

static const char *last_value(const STACK_OF(CONF_VALUE) * lines, const char *name)
{
    for (int i = sk_CONF_VALUE_num(lines) - 1; i >= 0; i--) {
        if (strcmp(sk_CONF_VALUE_value(lines, i)->name, name) == 0)
            return sk_CONF_VALUE_value(lines, i)->value;
    }
    return NULL;
}

const char *configuration_value(const configuration *config, const char *section, const char *name)
{
    return last_value(section_lines(config, section), name);
}

const char *configuration_policy(const configuration *config, const char *name)
{
    return last_value(config->policy, name);
}

/* A name may start with anything up to a dot, so that it can appear twice in a section. */
static const char *without_prefix(const char *name)
{
    const char *dot = strchr(name, '.');

    return dot != NULL ? dot + 1 : name;
}

/* Before 3.3, OpenSSL takes any value of `activate` for a yes. */
static int activates(const char *value)
{
    return (OPENSSL_version_major() == 3 && OPENSSL_version_minor() < 3) ||
           (strcmp(value, "0") != 0 && strcasecmp(value, "no") != 0 && strcasecmp(value, "false") != 0 &&
            strcasecmp(value, "off") != 0);
}

listed_provider configuration_provider(const configuration *config, int line)
{
    const CONF_VALUE *entry = sk_CONF_VALUE_value(config->providers, line);
    const STACK_OF(CONF_VALUE) *settings = NCONF_get_section(config->conf, entry->value);
    listed_provider provider = {.name = without_prefix(entry->name), .section = entry->value};

    for (int i = 0; i < sk_CONF_VALUE_num(settings); i++) {
        const CONF_VALUE *setting = sk_CONF_VALUE_value(settings, i);
        const char *name = without_prefix(setting->name);

        if (strcmp(name, "identity") == 0)
            provider.name = setting->value;
        else if (strcmp(name, "module") == 0)
            provider.module = setting->value;
        else if (strcmp(name, "activate") == 0)
            provider.active = activates(setting->value);
    }
    return provider;
}

listed_provider configuration_find(const configuration *config, const char *name)
{
    listed_provider found = {.name = name};

    for (int i = 0; !found.active && i < sk_CONF_VALUE_num(config->providers); i++) {
        listed_provider provider = configuration_provider(config, i);

        if (strcmp(provider.name, name) == 0)
            found = provider;
    }
    return found;
}

/* Text from outside stays text: a backslash takes away the meaning of `$`, `#`, quotes, blanks and so on. */
static void put_text(FILE *out, const char *text, const char *harmless)
{
    for (; *text != 0; text++) {
        if (*text == '\n' || *text == '\r')
            (void)fputs(*text == '\n' ? "\\n" : "\\r", out);
        else if (isalnum((unsigned char)*text) || strchr(harmless, *text) != NULL)
            (void)fputc(*text, out);
        else
            (void)fprintf(out, "\\%c", *text);
    }
}

void configuration_put_value(FILE *out, const char *text)
{
    put_text(out, text, "_-./,?!=:+@~");
}

void configuration_put_name(FILE *out, const char *name)
{
    put_text(out, name, "_-.");
}

/* Tells a library context of the provider and its settings, without activating it. */
static void declare(OSSL_LIB_CTX *library, const configuration *config, listed_provider provider)
{
    const STACK_OF(CONF_VALUE) *settings = NCONF_get_section(config->conf, provider.section);
    CONF *conf = NCONF_new_ex(library, NULL);
    char *text;
    size_t len;
    FILE *out = open_memstream(&text, &len);
    BIO *reader;

    need(conf != NULL && out != NULL);
    (void)fputs("openssl_conf = retry_init\n[retry_init]\nproviders = retry_list\n[retry_list]\n"
                "only = retry_settings\n[retry_settings]\nidentity = ",
                out);
    configuration_put_value(out, provider.name);
    for (int i = 0; i < sk_CONF_VALUE_num(settings); i++) {
        const CONF_VALUE *setting = sk_CONF_VALUE_value(settings, i);

        if (strcmp(without_prefix(setting->name), "activate") != 0) {
            (void)fprintf(out, "\n%s = ", setting->name);
            configuration_put_value(out, setting->value);
        }
    }
    need(fclose(out) == 0);
    reader = BIO_new_mem_buf(text, (int)len);
    if (reader != NULL && NCONF_load_bio(conf, reader, NULL) > 0)
        CONF_modules_load(conf, NULL, 0);
    BIO_free(reader);
    free(text);
    NCONF_free(conf);
}

int provider_has_loaded(const configuration *config, listed_provider provider)
{
    OSSL_LIB_CTX *scratch;
    OSSL_PROVIDER *again;

    if (OSSL_PROVIDER_available(NULL, provider.name))
        return 1;
    /* libcrypto throws the cause away when a configuration activates a provider, but not when we do. */
    scratch = OSSL_LIB_CTX_new();
    need(scratch != NULL);
    declare(scratch, config, provider);
    again = OSSL_PROVIDER_load(scratch, provider.name);
    note("the provider %s did not load from %s", provider.name,
         provider.module != NULL ? provider.module : "OpenSSL's folder of modules");
    if (again != NULL)
        OSSL_PROVIDER_unload(again);
    OSSL_LIB_CTX_free(scratch);
    return 0;
}
