/* The planted fault of stack.c: a large frame, compiled without probes, of which only the far end is written.
 */
void jump_the_guard(void);

void jump_the_guard(void)
{
    char frame[20 * 1024];

    frame[0] = 1;
    __asm__ volatile("" : : "r"(frame) : "memory");
}
