/* The wipe follows work that goes deeper than expected, and the work's result does not suffer. */
#include "common/secrets.h"

#include <string.h>

#include "test.h"

enum { EXPECTED = 256, DEEP = 3000, LOOK = 2 * DEEP, MARK = 0xC3 };

static int runs;

/* Adds 1 to *number, and leaves `depth` bytes of MARK on the stack. */
static CTF_NOINLINE int work(uint32_t *number, size_t depth)
{
    uint8_t frame[depth];

    memset(frame, MARK, depth);
    __asm__ volatile("" : : "r"(frame) : "memory");
    runs++;
    return (int)++*number;
}

/* Whether four bytes of MARK in a row lie on the dead stack. */
static CTF_NOINLINE int marks_stay(void)
{
    const volatile uint8_t *dead = __builtin_alloca(LOOK);
    int in_a_row = 0;

    __asm__ volatile("" : "+r"(dead) : : "memory");
    for (size_t i = 0; i < LOOK && in_a_row < 4; i++)
        in_a_row = dead[i] == MARK ? in_a_row + 1 : 0;
    return in_a_row == 4;
}

static CTF_NOINLINE int measured(uint32_t *number, size_t depth)
{
    int result;

    runs = 0;
    CTF_SECRET_RESULT(result, EXPECTED, number, sizeof *number, work(number, depth));
    return result;
}

/* Only its first run is deep, as when a signal handler has used the stack. */
static CTF_NOINLINE void disturbed(uint32_t *number)
{
    runs = 0;
    CTF_SECRET_CALL(DEEP / 2, number, sizeof *number, work(number, runs == 0 ? DEEP : 16));
}

static CTF_NOINLINE void unrepeated(uint32_t *number)
{
    CTF_WITH_SECRETS(EXPECTED, work(number, DEEP));
}

int main(void)
{
    uint32_t number = 0;

    /* The planted fault: a wipe that trusts its guess. */
    work(&number, DEEP);
    ctf_wipe_stack(EXPECTED);
    CHECK(marks_stay());
    ctf_wipe_stack(LOOK);

    /* A length that is no multiple of the stack's alignment leaves no gap at the top. */
    for (size_t len = LOOK; len < LOOK + 16; len++) {
        work(&number, DEEP);
        ctf_wipe_stack(len);
        CHECK(!marks_stay());
    }
    number = 1;

    /* The very first call leaves nothing. Later ones know the depth. */
    int result = measured(&number, DEEP);
    CHECK(!marks_stay());
    CHECK(result == 2 && number == 2 && runs > 1);
    result = measured(&number, DEEP);
    CHECK(!marks_stay());
    CHECK(result == 3 && number == 3 && runs == 1);

    /* One disturbance teaches nothing: if it did, some later call would not be repeated. */
    for (int i = 0; i < DEEP / CTF_BAND_BYTES; i++) {
        number = 0;
        disturbed(&number);
        CHECK(number == 1 && runs == 2);
    }

    /* Work that may not be repeated is not, and its wipe catches up. */
    const uint32_t calls = DEEP / CTF_BAND_BYTES + 10;

    for (number = 0, runs = 0; number < calls;)
        unrepeated(&number);
    ctf_wipe_stack(LOOK);
    unrepeated(&number);
    CHECK(!marks_stay());
    CHECK(number == calls + 1 && runs == (int)number);
    return test_result();
}
