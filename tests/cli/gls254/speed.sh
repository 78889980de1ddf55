#!/usr/bin/env bash
# `openssl speed` finds the signature and the KEM.
# shellcheck source=tests/cli/gls254/common.sh
source "$SOURCE_DIR/tests/cli/gls254/common.sh"

ok openssl speed -seconds 1 -elapsed GLS254
said 'keygens/s +encaps/s +decaps/s'
said 'keygens/s +sign/s +verify/s'
[[ $(grep -cE '^ *GLS254( +[0-9.]+s){3}( +[1-9][0-9.]+){3}' out) == 2 ]] || fail "an operation never ran"
