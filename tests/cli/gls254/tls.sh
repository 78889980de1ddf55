#!/usr/bin/env bash
# TLS 1.3 between s_server and s_client. Bad key shares are in tests/unit/provider.
# shellcheck source=tests/cli/gls254/common.sh
source "$SOURCE_DIR/tests/cli/gls254/common.sh"

root ca
issue ca server "$(tls_key_type)"
issue ca client "$(tls_key_type)"
server=(-cert server.crt -key server.key)
trusting=(-CAfile ca.crt -verify_return_error -verify_ip 127.0.0.1)
client=(-cert client.crt -key client.key "${trusting[@]}")

hellos() {
    [[ $(grep -c '^>>> .*ClientHello' out) == "$1" ]] || fail "expected $1 ClientHello"
}

# Mutual authentication at the 128-bit security level, with no other group to fall back on.
tls_server "${server[@]}" -groups gls254 -Verify 1 -verify_return_error -CAfile ca.crt -auth_level 3
says 'Shared groups: gls254' tls_client "${client[@]}" -groups gls254 -auth_level 3 -msg -sess_out session
said 'Verification: OK'
said 'Subject: CN ?= ?client'
! since 3.5 || said 'Peer signature type: gls254' # earlier releases print no name
hellos 1

says 'Reused, TLSv1.3' tls_client "${client[@]}" -groups gls254 -sess_in session
says 'Shared groups: gls254' tls_client "${client[@]}" -groups X25519:gls254 -msg
hellos 2
refuses 'alert handshake failure' tls_client "${client[@]}" -groups X25519
# In 4.0.1, s_server lets a client in without a certificate, whatever the algorithms.
since 4.0 || refuses 'alert certificate required' tls_client "${trusting[@]}" -groups gls254
root stranger "$(tls_key_type)"
refuses 'alert unknown ca' tls_client "${trusting[@]}" -groups gls254 -cert stranger.crt -key stranger.key

# Ordinary connections, with the provider on one side only.
root plain P-256
for side in server client; do
    with=$SOURCE_DIR/conf/openssl-tls.cnf
    [[ $side == server ]] && server_conf=$with client_conf=/dev/null || server_conf=/dev/null client_conf=$with
    OPENSSL_CONF=$server_conf tls_server -cert plain.crt -key plain.key
    for version in -tls1_2 -tls1_3; do
        OPENSSL_CONF=$client_conf says 'Verification: OK' tls_client $version -CAfile plain.crt
        if [[ $version == -tls1_3 ]] && since 3.5; then said X25519MLKEM768; else said 'Temp Key: X25519'; fi
    done
done
# openssl.cnf alone changes nothing that is negotiated.
negotiated() {
    ok tls_client -CAfile plain.crt -msg
    grep -E 'ClientHello$|Temp Key|Negotiated|Cipher is|Peer signature type' out | sed 's/\[length.*\]//'
}
[[ $(negotiated) == "$(OPENSSL_CONF=/dev/null negotiated)" ]] || fail "the provider changed a handshake"

# The code points: 0xFEF0 and 0xFFF0 on the wire, unless configured.
offers() {
    tls_client "${client[@]}" -groups gls254:X25519 -msg >out 2>err || true
    sed -n '/^>>> .*ClientHello/,/^<<</p' out | tr -d ' \n' | grep -qE "$1"
}
group='000a00060004fef0001d' schemes='000d(....){2}(0[3-9]0.|081.)+'
offers $group || fail "no group 0xFEF0"
! since 3.2 || offers "${schemes}fff0" || fail "no signature scheme 0xFFF0"

settings() {
    sed "s/^# tls_group.*/tls_group = $1/; s/^# tls_signature_scheme.*/tls_signature_scheme = $2/" \
        "$SOURCE_DIR/conf/openssl.cnf" >settings.cnf
    export OPENSSL_CONF=$PWD/settings.cnf
}
settings 0xFE77 65144
tls_server "${server[@]}" -groups gls254
offers ${group/fef0/fe77} || fail "no group 0xFE77"
! since 3.2 || offers "${schemes}fe78" || fail "no signature scheme 0xFE78"
said 'Shared groups: gls254'
OPENSSL_CONF=$SOURCE_DIR/conf/openssl.cnf refuses 'alert handshake failure' tls_client -groups gls254

settings off off
says '^  gls254$' openssl list -providers
refuses 'gls254' tls_client -groups gls254
for bad in 29 0xFF00 0xFEF0x; do
    settings $bad off
    refuses 'tls_group is off, or from 0xFE00 to 0xFEFF' tls_client
done
