/* The public functions of each built-in field, on the back end in use: `bench_field_library [FIELD]`. */
#include <stdio.h>
#include <string.h>

#include "bench.h"
#include "fields/generated/field_list.h"
#include "test.h"

enum { CALLS = 32, OPERATIONS = 6, REPEATED = 3 };

#define REPEAT(call)                                                                                         \
    for (int i = 0; i < CALLS; i++)                                                                          \
    call

#define DEFINE(name, NAME)                                                                                   \
    static void name##_add(void *x)                                                                          \
    {                                                                                                        \
        REPEAT(ctf_##name##_add(x, x, x));                                                                   \
    }                                                                                                        \
    static void name##_mul(void *x)                                                                          \
    {                                                                                                        \
        REPEAT(ctf_##name##_mul(x, x, x));                                                                   \
    }                                                                                                        \
    static void name##_sqr(void *x)                                                                          \
    {                                                                                                        \
        REPEAT(ctf_##name##_sqr(x, x));                                                                      \
    }                                                                                                        \
    static void name##_inv(void *x)                                                                          \
    {                                                                                                        \
        ctf_##name##_inv(x, x);                                                                              \
    }                                                                                                        \
    static void name##_legendre(void *x)                                                                     \
    {                                                                                                        \
        (void)ctf_##name##_legendre(x);                                                                      \
    }                                                                                                        \
    static void name##_sqrt(void *x)                                                                         \
    {                                                                                                        \
        (void)ctf_##name##_sqrt(x, x);                                                                       \
    }
#define ENTRY(name, NAME)                                                                                    \
    {#name, {name##_add, name##_mul, name##_sqr, name##_inv, name##_legendre, name##_sqrt}},
#define MEMBER(name, NAME) ctf_##name name;

CTF_FIELDS(DEFINE)

static const struct {
    const char *name;
    void (*operations[OPERATIONS])(void *x);
} fields[] = {CTF_FIELDS(ENTRY)};

int main(int argc, char **argv)
{
    bench_heading("Built-in fields, ns per dependent call");
    printf("Back end: %s\n\n| field | add | mul | sqr | inv | legendre | sqrt "
           "|\n|---|--:|--:|--:|--:|--:|--:|\n",
           ctf_backend());
    for (size_t f = 0; f < COUNT(fields); f++) {
        if (argc > 1 && strcmp(argv[1], fields[f].name) != 0)
            continue;
        /* Zero serves as well as any element: no time depends on it. */
        static union {
            CTF_FIELDS(MEMBER)
        } x;
        bench_case cases[OPERATIONS];
        for (size_t i = 0; i < OPERATIONS; i++)
            cases[i] = (bench_case){.name = fields[f].name, .run = fields[f].operations[i], .context = &x};
        memset(&x, 0, sizeof x);
        bench_measure(cases, OPERATIONS);
        printf("| %s |", fields[f].name);
        for (size_t i = 0; i < OPERATIONS; i++)
            printf(i < REPEATED ? " %.1f |" : " %.0f |", cases[i].ns / (i < REPEATED ? CALLS : 1));
        printf("\n");
    }
    return 0;
}
