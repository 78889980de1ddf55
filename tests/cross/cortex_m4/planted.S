// What freestanding.sh must refuse.
    .syntax unified
    .thumb
    mov r9, r0
    bl malloc
    b __aeabi_uldivmod
