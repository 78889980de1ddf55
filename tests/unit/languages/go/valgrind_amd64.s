#include "textflag.h"

// A request to valgrind, in the form that valgrind.h gives. On a real CPU it does nothing.
TEXT ·request(SB), NOSPLIT, $0-16
	MOVQ arguments+0(FP), AX
	XORL DX, DX
	ROLQ $3, DI
	ROLQ $13, DI
	ROLQ $61, DI
	ROLQ $51, DI
	XCHGQ BX, BX
	MOVQ DX, ret+8(FP)
	RET
