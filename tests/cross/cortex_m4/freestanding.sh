#!/bin/sh
# freestanding.sh ARCHIVE: the library needs nothing but C's memory functions, and never names r9.
set -eu
whole=$(mktemp)
trap 'rm -f "$whole"' EXIT
arm-none-eabi-ld -r --whole-archive "$1" -o "$whole"
arm-none-eabi-size "$whole"

faults=$(
    arm-none-eabi-nm --undefined-only "$whole" | awk '$2 !~ /^mem(cpy|move|set|cmp)$/ { print "needs", $2 }'
    arm-none-eabi-objdump --disassemble -M reg-names-raw "$whole" | grep -w r9 | sed 's/^/uses r9: /'
)
echo "$faults"
[ -z "$faults" ]
