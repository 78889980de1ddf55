#!/bin/sh
# divisions.sh OBJDUMP FILE...: fails if x86-64 code divides, which takes a time that depends on the operands.
# Functions whose names say that they see public data alone (_var, verify) may.
set -eu
objdump=$1
shift
for file in "$@"; do
    "$objdump" --disassemble --no-show-raw-insn "$file" | awk -v file="$file" '
        /^[0-9a-f]+ <.*>:$/ { name = substr($2, 2, length($2) - 3); functions++; next }
        name ~ /_var($|[._])|verify|^__u?(div|mod)/ { next }
        $2 ~ /^(i?div[bwlq]?|v?(div|sqrt)[sp][sd]|fi?div.*)$/ || /<__u?(div|mod|divmod)[dt]i[34][@>]/ {
            print "division in " name ":" $0
            found++
        }
        END {
            print file ": " found + 0 " divisions in " functions + 0 " functions"
            exit found || !functions
        }'
done
