#include "same.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <openssl/err.h>

static transcript *current;

void transcript_start(transcript *t, int hides_values)
{
    while (t->count > 0)
        BIO_free(t->lines[--t->count].results);
    t->hides_values = hides_values;
    current = t;
}

const char *transcript_results(const transcript *t, size_t line)
{
    char *text;

    BIO_write(t->lines[line].results, "", 1);
    BIO_get_mem_data(t->lines[line].results, &text);
    return text;
}

void topic(const char *format, ...)
{
    va_list args;

    if (!CHECK(current->count < MOST_TOPICS))
        exit(test_result());
    va_start(args, format);
    vsnprintf(current->lines[current->count].topic, sizeof current->lines->topic, format, args);
    va_end(args);
    current->lines[current->count++].results = BIO_new(BIO_s_mem());
    ERR_clear_error();
}

void say(const char *format, ...)
{
    BIO *results = current->lines[current->count - 1].results;
    va_list args;

    va_start(args, format);
    BIO_vprintf(results, format, args);
    va_end(args);
    BIO_write(results, " ", 1);
}

/* A success that leaves an error behind would mislead SSL_get_error(), so that is a result too. */
int status(long result)
{
    say("%ld%s", result, result > 0 && ERR_peek_error() != 0 ? "(with an error)" : "");
    ERR_clear_error();
    return result > 0;
}

void say_bytes(const void *bytes, size_t len)
{
    char *hex = current->hides_values || len == 0 ? NULL : OPENSSL_buf2hexstr(bytes, (long)len);

    say("%zu[%s]", len, hex != NULL ? hex : "");
    OPENSSL_free(hex);
}

void say_params(const OSSL_PARAM params[])
{
    for (; params != NULL && params->key != NULL; params++) {
        say("%s/%u", params->key, params->data_type);
        if (params->data_type == OSSL_PARAM_UTF8_STRING)
            say("%.*s", (int)params->data_size, (const char *)params->data);
        else
            say_bytes(params->data, params->data_size);
    }
}

void say_list(const char *name, const OSSL_PARAM list[])
{
    topic("lists/%s", name);
    for (; list != NULL && list->key != NULL; list++)
        say("<%s/%u>", list->key, list->data_type);
}

const char *param_label(const OSSL_PARAM *param)
{
    static char label[64];

    if (param->key == NULL)
        return "nothing";
    if (param->data_type == OSSL_PARAM_UTF8_STRING)
        snprintf(label, sizeof label, "%s=%s", param->key, (const char *)param->data);
    else if (param->data_type == OSSL_PARAM_INTEGER)
        snprintf(label, sizeof label, "%s=%d", param->key, *(const int *)param->data);
    else
        snprintf(label, sizeof label, "%s=%zu bytes", param->key, param->data_size);
    return label;
}
