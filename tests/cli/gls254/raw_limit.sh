#!/usr/bin/env bash
# instance:raw takes a stream of 1 GiB, and not a byte more, in little more memory than that.
# shellcheck source=tests/cli/gls254/common.sh
source "$SOURCE_DIR/tests/cli/gls254/common.sh"

key a
sign=(openssl pkeyutl -sign -rawin -pkeyopt instance:raw -inkey a.key)
# Address space bounds resident memory. The last block may reserve half as much again as it holds.
ulimit -v $(((1536 + 64) << 10))
ok "${sign[@]}" -out sig < <(head -c $((1 << 30)) /dev/zero)
[[ $(wc -c <sig) == 48 ]] || fail "no signature"
refuses '1 GiB at most' "${sign[@]}" -out result < <(head -c $(((1 << 30) + 1)) /dev/zero)
empty result
