#!/usr/bin/env bash
# TLS with EC groups and certificates, between ctcurves and an unmodified OpenSSL, in both roles.
# shellcheck source=tests/cli/ctcurves/spy.sh
source "$SOURCE_DIR/tests/cli/ctcurves/spy.sh"

# TLS 1.2 also wants the certificate's curve among the groups. OpenSSL 4.0 has dropped secp256k1 and P-224 there.
curves=(P-384 P-521 brainpoolP256r1)
groups=P-256:P-384:P-521:brainpoolP256r1
if ! since 4.0; then
    curves+=(secp256k1)
    groups+=:secp256k1:P-224
fi
if since 3.5; then groups+=:brainpoolP384r1tls13:SecP256r1MLKEM768:SecP384r1MLKEM1024; fi

# connects WAY WORK VERSION GROUP [MORE]: the last server agrees on GROUP, and the module does WORK to a signature.
connects() {
    says 'HTTP/1.0 200' "$1" tls_client -CAfile site.crt -verify_return_error "$3" -groups "$4${5-}"
    said "(Temp Key: ECDH, |group: )(${4/P-256/prime256v1}|${4/P-384/secp384r1}|${4/P-521/secp521r1}|${4/P-224/secp224r1}|${4%tls13})"
    ran EC ECDH "$2"
}

plain() {
    "$@"
}

# in_both_roles CHECK: starts a server with the module for a plain client, and then the other way round.
in_both_roles() {
    with_all tls_server -cert site.crt -key site.key -groups $groups
    "$1" plain sign
    tls_server -cert site.crt -key site.key -groups $groups
    "$1" with_all verify
}

on_its_own_curve() {
    connects "$@" -tls1_2 "$curve"
    [[ $curve != P-* ]] || connects "$@" -tls1_3 "$curve"
}

on_other_groups() {
    since 4.0 || connects "$@" -tls1_2 P-224 :P-256
    if since 3.5; then
        for group in brainpoolP384r1tls13 SecP256r1MLKEM768 SecP384r1MLKEM1024; do connects "$@" -tls1_3 $group; done
    fi
}

for curve in "${curves[@]}" P-256; do
    self_signed site EC -pkeyopt "group:$curve"
    in_both_roles on_its_own_curve
done
in_both_roles on_other_groups

# The client offers the same groups, in the same order, whatever the module takes over.
offered() {
    ok "$@" tls_client -trace
    sed -n '/extension_type=supported_groups/,/extension_type=/{p;/session_ticket/q}' out
}
offered plain >theirs.groups
for list in 'X25519, X448, ED25519, ED448, EC' EC X448; do
    offered with_algorithms "$list" >ours.groups
    same ours.groups theirs.groups
done
