/* How a fuzzing engine makes one tape from another. Its own changes are of a few bytes, and mostly repeat
 * what is there. So they seldom make several new choices at once, and a fault behind choices that reach no
 * new branch stays hidden. Now and then, we therefore give a tape a new, random end. */
#include <stdint.h>
#include <stdlib.h>

enum { ONE_IN = 8, LONGEST_END = 512 };

size_t LLVMFuzzerMutate(uint8_t *tape, size_t len, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *tape, size_t len, size_t most, unsigned seed);

/* Changes the tape in place and returns its new length, which is no more than most. */
size_t LLVMFuzzerCustomMutator(uint8_t *tape, size_t len, size_t most, unsigned seed)
{
    if (len > most || rand_r(&seed) % ONE_IN != 0)
        return LLVMFuzzerMutate(tape, len, most);
    size_t at = rand_r(&seed) % 2 == 0 ? 0 : (size_t)rand_r(&seed) % (len + 1);

    for (int left = 1 + rand_r(&seed) % LONGEST_END; left > 0 && at < most; left--)
        tape[at++] = (uint8_t)rand_r(&seed);
    return at;
}
