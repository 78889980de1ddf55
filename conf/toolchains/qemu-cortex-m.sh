#!/bin/sh
# qemu-cortex-m.sh BOARD PROGRAM [ARGUMENT...]: runs a bare-metal program as qemu-user runs a Linux one. Files,
# arguments and the exit status go by semihosting, and QEMU_PLUGIN is honoured.
set -eu
board=$1 program=$2
shift 2
exec qemu-system-arm -machine "$board" -nodefaults -display none -semihosting -kernel "$program" -append "$*" \
    ${QEMU_PLUGIN:+-plugin "$QEMU_PLUGIN"}
