#!/bin/sh
# boot.sh BOOTLOADER DIR: starts an emulated STM32F405 whose flash holds the files that pack.sh wrote to DIR.
set -eu
if [ $# -ne 2 ]; then
    echo "usage: $0 BOOTLOADER DIR" >&2
    exit 2
fi
bootloader=$(realpath "$1")
cd "$2"
exec qemu-system-arm -machine netduinoplus2 -nodefaults -display none -semihosting -kernel "$bootloader" \
    -device loader,file=key.bin,addr=0x08008000,force-raw=on \
    -device loader,file=slot.bin,addr=0x08020000,force-raw=on
