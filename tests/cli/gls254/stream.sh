#!/usr/bin/env bash
# Signing and verifying BYTES from a pipe fits in 64 MiB of address space.
# shellcheck source=tests/cli/gls254/common.sh
source "$SOURCE_DIR/tests/cli/gls254/common.sh"

key a
ulimit -v 65536
ok openssl pkeyutl -sign -rawin -inkey a.key -out sig < <(head -c "$BYTES" /dev/zero)
says 'Verified OK' openssl dgst -verify a.pub -signature sig < <(head -c "$BYTES" /dev/zero)
# The limit does bite where the message must be held.
refuses 'out of memory' openssl pkeyutl -sign -rawin -pkeyopt instance:raw -inkey a.key < <(head -c 128M /dev/zero)
