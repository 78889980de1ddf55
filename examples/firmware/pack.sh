#!/bin/sh
# pack.sh KEY.pem IMAGE DIR: signs IMAGE, and writes what goes into flash: DIR/key.bin and DIR/slot.bin.
# openssl must find the provider, for instance through OPENSSL_CONF.
set -eu
if [ $# -ne 3 ]; then
    echo "usage: $0 KEY.pem IMAGE DIR" >&2
    exit 2
fi
length=$(wc -c <"$2")
most=$((896 * 1024 - 4 - 48))
if [ "$length" -gt $most ]; then
    echo "$0: $2 has $length bytes, and the slot holds $most" >&2
    exit 1
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

openssl pkeyutl -sign -rawin -inkey "$1" -in "$2" -out "$work/signature"
if [ "$(wc -c <"$work/signature")" -ne 48 ]; then
    echo "$0: $1 is no GLS254 key" >&2
    exit 1
fi
openssl pkey -in "$1" -pubout -outform DER -out "$work/public.der"

# The slot: the image's length in four little-endian bytes, the signature, the image.
for shift in 0 8 16 24; do
    printf '%b' "\\0$(printf %o $((length >> shift & 255)))"
done | cat - "$work/signature" "$2" >"$work/slot.bin"
tail -c 32 "$work/public.der" >"$work/key.bin"
mkdir -p "$3"
mv "$work/key.bin" "$work/slot.bin" "$3"
