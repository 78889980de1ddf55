#!/usr/bin/env bash
# The openssl commands, on key files that the default provider made or will read.
# shellcheck source=tests/cli/ctcurves/spy.sh
source "$SOURCE_DIR/tests/cli/ctcurves/spy.sh"

echo 'a message' >message
for type in X25519 X448 ED25519 ED448; do
    ok openssl genpkey -algorithm $type -out $type.key
    ok openssl pkey -in $type.key -pubout -out $type.pub
done
ok openssl pkeyutl -sign -rawin -inkey ED25519.key -in message -out theirs.sig

generates() {
    ok "$way" openssl genpkey -algorithm "$1" -aes256 -pass pass:secret -out new.enc
    ran generate
    says 'BEGIN ENCRYPTED PRIVATE KEY' cat new.enc
    ok openssl pkey -in new.enc -passin pass:secret -out new.key
    says 'Key is valid' "$way" openssl pkey -in new.key -check -noout
    ok openssl pkey -in new.key -text -pubout -out theirs.txt
    ok "$way" openssl pkey -in new.key -text -pubout -out ours.txt
    same ours.txt theirs.txt
}

derives() {
    ok openssl pkey -in new.key -pubout -out new.pub
    ok openssl pkeyutl -derive -inkey new.key -peerkey "$1.pub" -out theirs.secret
    ok "$way" openssl pkeyutl -derive -inkey "$1.key" -peerkey new.pub -out ours.secret
    ran "$1"
    same ours.secret theirs.secret
}

signs() {
    ok "$way" openssl pkeyutl -sign -rawin -inkey ED25519.key -in message -out ours.sig
    ran sign
    same ours.sig theirs.sig
    local verify=("$way" openssl pkeyutl -verify -rawin -pubin -inkey ED25519.pub -sigfile theirs.sig)
    says 'Verified Successfully' "${verify[@]}" -in message
    ran verify
    refuses 'Verification Failure' "${verify[@]}" -in ED25519.pub
}

# OpenSSL 3.0 has these only through ctcurves.
signs_variants() {
    local instance options
    for instance in Ed25519ctx Ed25519ph; do
        options=(-rawin -inkey ED25519.key -in message -pkeyopt "instance:$instance" -pkeyopt hexcontext-string:01)
        ok "$way" openssl pkeyutl -sign "${options[@]}" -out ours.sig
        ok "$way" openssl pkeyutl -verify "${options[@]}" -sigfile ours.sig
        ran sign verify
        differ ours.sig theirs.sig
        if since 3.2; then ok openssl pkeyutl -verify "${options[@]}" -sigfile ours.sig; fi
    done
    refuses 'needs a context-string' "$way" openssl pkeyutl -sign "${options[@]:0:5}" -pkeyopt instance:Ed25519ctx
}

certifies() {
    local request=(openssl req)
    [[ $way == by_configuration ]] || request+=(-config plain.cnf)
    ok "$way" "${request[@]}" -x509 -key ED25519.key -subj /CN=ca -addext basicConstraints=CA:true -out ca.crt
    ran sign
    ok "$way" "${request[@]}" -new -newkey ED25519 -noenc -keyout leaf.key -subj /CN=leaf -out leaf.csr
    ran generate sign
    ok "$way" openssl x509 -req -in leaf.csr -CA ca.crt -CAkey ED25519.key -out leaf.crt
    ran sign verify
    says 'leaf.crt: OK' openssl verify -check_ss_sig -CAfile ca.crt leaf.crt
    ran
    says 'leaf.crt: OK' "$way" openssl verify -auth_level 3 -CAfile ca.crt leaf.crt
    ran verify
}

for way in by_options by_configuration; do
    for type in X25519 X448; do
        generates $type
        derives $type
    done
    generates ED25519
    signs
    generates ED448
    ok "$way" openssl pkeyutl -sign -rawin -inkey ED448.key -in message -out ours.sig
    ran sign
    ok openssl pkeyutl -verify -rawin -pubin -inkey ED448.pub -in message -sigfile ours.sig
    signs_variants
    certifies
done

# HPKE's KEM is the default provider's own, and must still work on such keys.
if since 3.5; then
    ok by_configuration openssl pkeyutl -encap -pubin -inkey X25519.pub -kemop DHKEM -out capsule -secret ours.secret
    ok openssl pkeyutl -decap -inkey X25519.key -kemop DHKEM -in capsule -secret theirs.secret
    same ours.secret theirs.secret
    : >"$SPY_LOG"
fi

# The spy is silent when the default provider does the work.
ok unchosen openssl pkeyutl -sign -rawin -inkey ED25519.key -in message -out ours.sig
ran

# u = 1 has order 4.
unhex "302a300506032b656e03210001$(printf '%062d' 0)" >small.der
refuses 'small order' by_configuration openssl pkeyutl -derive -inkey X25519.key -peerkey small.der -peerform DER

CTFIELD_BACKEND=portable says 'back end portable' by_configuration openssl list -providers -verbose
