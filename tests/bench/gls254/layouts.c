/* Times the five table layouts beside the one that is shipped, after checking each against it. */
#include <gls254/gls254.h>
#include <stdio.h>

#include "bench.h"
#include "gls254/backend.h"
#include "gls254/multiply.h"
#include "gls254/scalar.h"
#include "layouts.h"
#include "test.h"

static uint8_t scalar[32];
static gls254_xszt base, product;

static void run(void *function)
{
    ((layout *)function)(&product, scalar, &base);
}

static void print_row(layout *const layouts[LAYOUT_COUNT])
{
    bench_case cases[LAYOUT_COUNT + 1];
    uint8_t want[32], got[32];

    gls254_mul(&product, scalar, &base);
    gls254_ops()->encode(want, NULL, &product);
    for (size_t i = 0; i < COUNT(cases); i++) {
        cases[i] = (bench_case){.run = run, .context = i < LAYOUT_COUNT ? layouts[i] : gls254_mul};
        run(cases[i].context);
        gls254_ops()->encode(got, NULL, &product);
        CHECK_BYTES(got, want, sizeof want);
    }
    bench_measure(cases, COUNT(cases));
    printf("| %s |", gls254_backend());
    for (size_t i = 0; i < COUNT(cases); i++)
        printf(" %.2f |", cases[i].ns / 1000);
    printf("\n");
}

int main(void)
{
    test_random_bytes(scalar, sizeof scalar);
    gls254_order_reduce(scalar, scalar);
    gls254_mul_generator(&base, scalar);
    bench_heading("GLS254: table layouts for a scalar multiplication, in µs");
    printf("| back end | 1DT-3 | 1DT-4 | 1DT-5 | 2DT-2 | 2DT-3 | shipped |\n|---|---|---|---|---|---|---|\n");
    if (ctf_use_backend_named(&gls254_chooser, "vpclmul"))
        print_row(layouts_vpclmul);
    if (ctf_use_backend_named(&gls254_chooser, "vpclmul256"))
        print_row(layouts_vpclmul256);
    if (ctf_use_backend_named(&gls254_chooser, "pclmul"))
        print_row(layouts_pclmul);
    printf("\n");
    return test_result();
}
