#!/usr/bin/env bash
# Runs the shell examples of the manual's pages, as they are printed.
# shellcheck source=tests/cli/gls254/common.sh
source "$SOURCE_DIR/tests/cli/gls254/common.sh"

export GLS254_CONF=$SOURCE_DIR/conf

# examples PAGE: its blocks that are fenced as `sh`. Those fenced as `console` only illustrate.
examples() {
    # shellcheck disable=SC2016 # Markdown's fences
    sed -n '/^```sh$/,/^```$/{/^```/!p}' "$SOURCE_DIR/docs/$1.md"
}

# follow PAGE [SED-SCRIPT]
follow() {
    mkdir "$1"
    examples "$1" | sed "${2-}" >"$1.sh"
    (cd "$1" && ok bash -euo pipefail "../$1.sh")
}

follow switching-on
said 'GLS254 +gls254'
said 'X25519 +ctcurves'

follow use
said 'Signature Verified Successfully'
said 'Verified OK'
said '^3F(:FF){30}:F7$'

follow pki
said 'server.crt: OK'
said 'certificate revoked'

# A server that has gone leaves its port free.
root spare P-256
tls_server -cert spare.crt -key spare.key -naccept 1
ok tls_client
wait
follow tls "s/:4433/:$port/"
if since 3.5; then said 'Negotiated TLS1.3 group: GLS254MLKEM768'; else said 'Shared groups: gls254'; fi
said 'Subject: CN ?= ?alice'
! since 3.5 || said 'Peer signature type: gls254' # earlier releases print no name
