/* The fixed-against-random test of Reparaz, Balasch and Verbauwhede, "Dude, is my code constant time?":
 * Welch's t between the two classes' times, with the slow tail cropped at several percentiles. */
#include "check.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <x86intrin.h>

enum { BATCH = 1000, MIDDLE = BATCH / 2, DEFAULT_SAMPLES = 100000, T_LIMIT = 10 };

static const size_t percentiles[] = {25, 50, 75, 90, 99};

typedef struct {
    double count, mean, squares;
} moments;

typedef struct {
    uint64_t ticks;
    int is_random;
} sample;

/* Welford's update. */
static void add(moments *m, double x)
{
    double delta = x - m->mean;

    m->count++;
    m->mean += delta / m->count;
    m->squares += delta * (x - m->mean);
}

static double welch(const moments *a, const moments *b)
{
    if (a->count < 2 || b->count < 2)
        return INFINITY; /* the crop alone tells the classes apart */
    double variance = a->squares / (a->count * (a->count - 1)) + b->squares / (b->count * (b->count - 1));
    return a->mean == b->mean ? 0 : fabs(a->mean - b->mean) / sqrt(variance);
}

static uint64_t ticks(void)
{
    _mm_lfence();
    uint64_t now = __rdtsc();
    _mm_lfence();
    return now;
}

static int by_ticks(const void *a, const void *b)
{
    uint64_t x = ((const sample *)a)->ticks, y = ((const sample *)b)->ticks;

    return (x > y) - (x < y);
}

/* Gives sorted samples. All secrets are made first, so that making them cannot colour the timing. */
static void measure(sample samples[BATCH], const ct_operation *operation)
{
    size_t len = operation->secret_len;
    uint8_t *secrets = ct_resize(NULL, BATCH * len);

    for (size_t i = 0; i < BATCH; i++) {
        samples[i].is_random = (int)(test_random() & 1);
        operation->prepare(samples[i].is_random ? CT_RANDOM : CT_EDGE);
        memcpy(secrets + i * len, operation->secret, len);
    }
    for (size_t i = 0; i < BATCH; i++) {
        memcpy(operation->secret, secrets + i * len, len);
        uint64_t start = ticks();
        operation->run();
        samples[i].ticks = ticks() - start;
    }
    free(secrets);
    qsort(samples, BATCH, sizeof samples[0], by_ticks);
}

int ct_dudect(const ct_operation *operation)
{
    const char *setting = getenv("CT_SAMPLES");
    size_t wanted = setting != NULL ? strtoul(setting, NULL, 10) : DEFAULT_SAMPLES, taken = 0;
    moments classes[COUNT(percentiles)][2] = {0};
    sample samples[BATCH];
    double worst = 0;

    do {
        measure(samples, operation);
        /* Times count from the batch's median, which takes out the drift of the clock and the load. */
        double median = (double)samples[MIDDLE].ticks;
        for (size_t crop = 0; crop < COUNT(percentiles); crop++) {
            uint64_t limit = samples[BATCH * percentiles[crop] / 100].ticks;

            for (size_t i = 0; i < BATCH && samples[i].ticks <= limit; i++)
                add(&classes[crop][samples[i].is_random], (double)samples[i].ticks - median);
        }
    } while ((taken += BATCH) < wanted);
    for (size_t crop = 0; crop < COUNT(percentiles); crop++)
        worst = fmax(worst, welch(&classes[crop][0], &classes[crop][1]));
    printf("|t| = %.1f over %zu samples\n", worst, taken);
    return worst < T_LIMIT;
}
