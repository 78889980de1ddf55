#!/usr/bin/env bash
# The demonstration, and the commands that it prints, run again on their own.
# shellcheck source=tests/cli/gls254/common.sh
source "$SOURCE_DIR/tests/cli/gls254/common.sh"

says 'back end [a-z]+' bash "$SOURCE_DIR/examples/demo.sh" "$OPENSSL_MODULES"
said 'Signature Verified Successfully'
said 'Signature Verification Failure'
said 'The secrets are the same'

sed -n 's/^\$ //p' out >repeated.sh
says 'Signature Verified Successfully' env -u OPENSSL_CONF -u OPENSSL_MODULES "TMPDIR=$PWD" bash repeated.sh
said 'Signature Verification Failure'
