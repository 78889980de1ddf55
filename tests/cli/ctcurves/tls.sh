#!/usr/bin/env bash
# TLS between ctcurves and an unmodified OpenSSL, in both roles.
# shellcheck source=tests/cli/ctcurves/spy.sh
source "$SOURCE_DIR/tests/cli/ctcurves/spy.sh"

self_signed site ED25519
identity=(-cert site.crt -key site.key)
trust=(-CAfile site.crt -verify_return_error)
# -propquery does not reach inside X25519MLKEM768. There, the provider that was loaded first wins.
options=(-provider ctcurves -provider default -propquery '?provider=ctcurves')

# handshakes WORK CLIENT...: with the last server, on each group and version. WORK is what ctcurves does to the
# signature.
handshakes() {
    local work=$1 client=("${@:2}") group version
    for version in -tls1_3 -tls1_2; do
        for group in X25519 X448; do
            says "Temp Key: $group" "${client[@]}" "${trust[@]}" $version -groups $group
            said 'HTTP/1.0 200'
            ran $group generate "$work"
        done
    done
    if since 3.5; then
        says 'group: X25519MLKEM768' "${client[@]}" "${trust[@]}" -groups X25519MLKEM768
        ran X25519 generate "$work"
    fi
    # With no list of groups, X25519 must keep its first place, alone or in the hybrid.
    ok "${client[@]}" "${trust[@]}"
    ran X25519 generate "$work"
}

by_configuration tls_server "${identity[@]}"
handshakes sign tls_client
tls_server "${options[@]}" "${identity[@]}"
handshakes sign tls_client

tls_server "${identity[@]}"
handshakes verify by_configuration tls_client
handshakes verify tls_client "${options[@]}"

self_signed site ED448
by_configuration tls_server "${identity[@]}"
for version in -tls1_3 -tls1_2; do
    says 'signature type: [Ee]d448' by_configuration tls_client "${trust[@]}" $version -groups X448
    ran X448 generate sign verify
done

tls_server "${identity[@]}"
# Loaded but not chosen, it takes no group away.
says 'Temp Key: X25519' tls_client -provider default -provider ctcurves -groups X25519
ran
