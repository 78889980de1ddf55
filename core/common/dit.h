/* ARM promises data-independent timing only while PSTATE.DIT is set.
 *
 * `CTF_DIT_SCOPE;`, as the first line of a public function that handles secrets, sets the bit where the CPU
 * has it, and restores the caller's setting on every way out. On other processors it is nothing. */
#ifndef CTF_COMMON_DIT_H
#define CTF_COMMON_DIT_H

#if defined(__AARCH64EL__) && defined(__linux__)
/* Returns whether it changed the bit. */
int ctf_dit_enter(void);
void ctf_dit_leave(const int *changed);
#define CTF_DIT_SCOPE                                                                                        \
    const int ctf_dit_changed __attribute__((cleanup(ctf_dit_leave), unused)) = ctf_dit_enter()
#else
#define CTF_DIT_SCOPE (void)0
#endif

#endif
