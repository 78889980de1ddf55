#!/usr/bin/env bash
# Signing BYTES of zeros from a pipe fits in 64 MiB of address space. DIGEST is their BLAKE2s-256, from
# `openssl dgst`.
# shellcheck source=tests/cli/gls254/common.sh
source "$SOURCE_DIR/tests/cli/gls254/common.sh"

key a
unhex "$DIGEST" >digest
ulimit -v 65536
ok openssl dgst -sign a.key -out sig < <(head -c "$BYTES" /dev/zero)
says 'Verified Successfully' openssl pkeyutl -verify -pubin -inkey a.pub -in digest -sigfile sig

# pkeyutl streams too, and the limit does bite where the message must be held.
ok openssl pkeyutl -sign -rawin -inkey a.key -out sig < <(head -c 80M /dev/zero)
refuses 'out of memory' openssl pkeyutl -sign -rawin -pkeyopt instance:raw -inkey a.key < <(head -c 80M /dev/zero)
