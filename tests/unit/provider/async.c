/* On every back end, every operation fits the stack of an OpenSSL ASYNC job with room to spare; and every
 * call on a key of ctcurves fits a thread with 16 KiB of stack, as it does in the default provider.
 *
 * A job's stack is heap memory with no guard page. Here each stack is painted, and has more paint below it,
 * and the lowest byte that changed gives the depth, libcrypto's frames included. With the argument "all",
 * MODINV runs at every size with every method, and not only with the default one. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <openssl/async.h>

#include <ctfield/fields.h>

#include "common/processor.h"
#include "tls_pair.h"
#include "every_call.h"

enum {
    STACK_BYTES = 32768,  /* STACKSIZE in OpenSSL's crypto/async */
    SPARE_BYTES = 4096,   /* for the program's own frames, or a signal's with the AVX-512 registers */
    THREAD_BYTES = 16384, /* of which glibc keeps about 4 KiB for itself, which the depth includes */
    MARGIN_BYTES = 65536,
    PAINT = 0xA5,
};

static _Alignas(4096) uint8_t arena[MARGIN_BYTES + STACK_BYTES];
static int expecting_stack, all_sizes;

static void *allocate(size_t size, const char *file, int line)
{
    (void)file, (void)line;
    if (!expecting_stack || size != STACK_BYTES)
        return malloc(size);
    expecting_stack = 0;
    return (uint8_t *)memset(arena, PAINT, sizeof arena) + MARGIN_BYTES;
}

static void *reallocate(void *block, size_t size, const char *file, int line)
{
    (void)file, (void)line;
    return realloc(block, size);
}

static void release(void *block, const char *file, int line)
{
    (void)file, (void)line;
    if (block != arena + MARGIN_BYTES)
        free(block);
}

typedef struct {
    void (*run)(const void *arg);
    const void *arg;
} task;

static int run_task(void *arg)
{
    const task *t = arg;

    t->run(t->arg);
    return 1;
}

static size_t depth_reached(void)
{
    size_t untouched = 0;

    while (untouched < sizeof arena && arena[untouched] == PAINT)
        untouched++;
    return sizeof arena - untouched;
}

static void *run_thread(void *arg)
{
    run_task(arg);
    return NULL;
}

static size_t depth_on_thread(void (*run)(const void *arg), const void *arg)
{
    pthread_attr_t attributes;
    pthread_t thread;

    CHECK(pthread_attr_init(&attributes) == 0 &&
          pthread_attr_setstack(&attributes, memset(arena, PAINT, sizeof arena), sizeof arena) == 0 &&
          pthread_create(&thread, &attributes, run_thread, &(task){run, arg}) == 0 &&
          pthread_join(thread, NULL) == 0 && pthread_attr_destroy(&attributes) == 0);
    return depth_reached();
}

static size_t depth_in_job(void (*run)(const void *arg), const void *arg)
{
    ASYNC_WAIT_CTX *wait = ASYNC_WAIT_CTX_new();
    ASYNC_JOB *job = NULL;
    int result = 0;

    expecting_stack = 1;
    CHECK(ASYNC_start_job(&job, wait, &result, run_task, &(task){run, arg}, sizeof(task)) == ASYNC_FINISH &&
          result == 1 && !expecting_stack);
    ASYNC_WAIT_CTX_free(wait);
    ASYNC_cleanup_thread(); /* so that the next job gets a freshly painted stack */
    return depth_reached();
}

static void check_fits(const char *what, const char *name, void (*run)(const void *arg), const void *arg)
{
    size_t depth = depth_in_job(run, arg);

    printf("  %s %s: %zu bytes\n", what, name, depth);
    CHECK(depth <= STACK_BYTES - SPARE_BYTES);
}

static void use(const void *kind)
{
    use_every_call(kind);
}

static void check_kind(const key_kind *kind, int is_gls254)
{
    check_fits("keys of", kind->group != NULL ? kind->group : kind->type, use, kind);
    if (is_gls254)
        return;

    const size_t depth = depth_on_thread(use, kind);

    printf("    on a thread: %zu bytes\n", depth);
    CHECK(depth <= THREAD_BYTES);
}

static void invert(const void *method)
{
    int everywhere = all_sizes || strcmp(method, "half-delta") == 0;
    const ctf_field *field;

    for (size_t i = 0; (field = ctf_field_at(i)) != NULL; i++)
        invert_two(field->name, field->len, method);
    for (size_t len = 1; strcmp(method, "fermat") != 0 && len <= CTF_MODINV_MAX_BYTES; len++) {
        if (everywhere || len <= 80 || len % 512 == 0)
            invert_two(NULL, len, method);
    }
}

static void shake_hands(const void *pair)
{
    CHECK(tls_pair_handshake(*(const tls_pair *)pair));
}

/* What SSL_MODE_ASYNC runs in a job. */
static void check_handshake(const char *keys, const char *group)
{
    tls_setup setup = tls_setup_new(NULL, keys, group);
    tls_pair pair = tls_pair_new(setup);

    check_fits("TLS with", group, shake_hands, &pair);
    tls_pair_free(pair);
    tls_setup_free(setup);
}

static void overrun(const void *unused)
{
    volatile uint8_t frame[STACK_BYTES];

    (void)unused;
    frame[0] = 0;
    __asm__ volatile("" : : "r"(frame) : "memory"); /* or clang keeps only that byte */
}

typedef struct {
    const char *module, *variable, *name;
} backend;

static void check_backend(const void *arg)
{
    const backend *b = arg;
    int is_gls254 = strcmp(b->module, "gls254") == 0;
    OSSL_PROVIDER *provider;
    char *build = NULL;

    CHECK(setenv(b->variable, b->name, 1) == 0 && CRYPTO_set_mem_functions(allocate, reallocate, release));
    check_key_kinds();
    provider = OSSL_PROVIDER_load(NULL, b->module);
    CHECK(OSSL_PROVIDER_get_params(provider, PARAMS(OSSL_PARAM_utf8_ptr("buildinfo", &build, 0))));
    if (strcmp(strrchr(build, ' ') + 1, b->name) != 0) {
        test_skip(b->name, "the CPU features that this back end is made for");
        return;
    }
    printf("%s=%s\n", b->variable, b->name);
    CHECK(depth_in_job(overrun, NULL) > STACK_BYTES && depth_on_thread(overrun, NULL) > STACK_BYTES);
    for (const key_kind *kind = key_kinds; kind->type != NULL; kind++) {
        if ((strncmp(kind->type, "GLS254", 6) == 0) == is_gls254)
            check_kind(kind, is_gls254);
    }
    if (is_gls254) {
        check_handshake(OPENSSL_VERSION_PREREQ(3, 2) ? "GLS254" : "EC",
                        OPENSSL_VERSION_PREREQ(3, 5) ? "GLS254MLKEM768" : "gls254");
    } else {
        static const char *const methods[] = {"half-delta", "divstep", "jump", "bingcd", "fermat"};

        check_handshake("ED448", "X448");
        check_handshake("EC", "P-521");
        for (size_t i = 0; i < COUNT(methods); i++) /* the other module's, but on these back ends */
            check_fits("MODINV by", methods[i], invert, methods[i]);
    }
}

#define OF_GLS254(identifier, name, needs) {"gls254", "GLS254_BACKEND", name},
#define OF_CTFIELD(identifier, name, needs) {"ctcurves", "CTFIELD_BACKEND", name},

int main(int argc, char **argv)
{
    static const backend backends[] = {GLS254_BACKENDS(OF_GLS254) CTFIELD_BACKENDS(OF_CTFIELD)};

    all_sizes = argc > 1 && strcmp(argv[1], "all") == 0;
    CHECK(setenv("OPENSSL_CONF", BOTH_CNF, 1) == 0);
    for (size_t i = 0; i < COUNT(backends); i++)
        run_in_child(check_backend, &backends[i]);
    return test_result();
}
