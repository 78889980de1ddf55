#!/usr/bin/env bash
# A bad key is refused with its cause, and nothing is written.
# shellcheck source=tests/cli/gls254/common.sh
source "$SOURCE_DIR/tests/cli/gls254/common.sh"

read -r private public < <(vectors public | sed -n 25p)
generator=797d4a56f3e74d615aad09b2f7dd600af7f64865a867c511262181889b6cc133
zero=$(printf %064d 0)
order=f58c3af47ce3bd3cad1d1adcde471a3f00000000000000000000000000000020
key good

# bad_private CAUSE HEX
bad_private() {
    pem 'PRIVATE KEY' "$2" >bad.key
    unhex "$2" >bad.der
    refuses "$1" openssl pkey -in bad.key -out result
    refuses "$1" openssl pkey -inform DER -in bad.der -out result
    refuses "$1" openssl pkeyutl -sign -rawin -inkey bad.key -in good.pub -out result
    empty result
}
bad_private 'invalid private key.*zero' "$(pkcs8 "$zero")"
bad_private 'invalid private key.*not below the group order' "$(pkcs8 $order)"
bad_private 'invalid private key.*31 bytes, expected 32' "$(pkcs8 "${private:2}")"
bad_private 'invalid private key.*33 bytes, expected 32' "$(pkcs8 "${private}00")"
bad_private 'public key does not match' "$(pkcs8 "$private" $generator)"
bad_private 'nested OCTET STRING' "$(der 30 "020100$(der 30 $oid)$(der 04 "$private")")"
bad_private 'nested OCTET STRING' "$(der 30 "020100$(der 30 $oid)$(der 04 "$(der 04 "$private")00")")"
bad_private 'no parameters' "$(der 30 "020100$(der 30 ${oid}0500)$(der 04 "$(der 04 "$private")")")"
# From 3.5, OpenSSL itself turns this one away in PEM.
bad_private 'version 2|unsupported' "$(der 30 "020102$(der 30 $oid)$(der 04 "$(der 04 "$private")")")"

# bad_public CAUSE HEX
bad_public() {
    pem 'PUBLIC KEY' "$2" >bad.pub
    refuses "$1" openssl pkey -pubin -in bad.pub -out result
    refuses "$1" openssl pkeyutl -derive -inkey good.key -peerkey bad.pub -out result
    refuses "$1" openssl pkeyutl -verify -rawin -pubin -inkey bad.pub -in good.pub -sigfile good.pub
    empty result
}
bad_public 'invalid public key.*neutral' "$(spki "$zero")"
bad_public 'invalid public key.*not canonical' "$(spki "${generator:0:62}b3")"
bad_public 'invalid public key.*not a point' "$(spki "01${zero:2}")"
bad_public 'invalid public key.*31 bytes, expected 32' "$(spki "${public:2}")"
bad_public 'no parameters' "$(der 30 "$(der 30 ${oid}0500)$(der 03 "00$public")")"
bad_public 'unused bits' "$(der 30 "$(der 30 $oid)$(der 03 "01$public")")"

# An indefinite length inside is no fault.
pem 'PUBLIC KEY' "$(spki "$public")" >strict.pub
unhex "$(der 30 "3080${oid}0000$(der 03 "00$public")")" >ber.der
ok openssl pkey -pubin -inform DER -in ber.der -out ber.pub
same ber.pub strict.pub

# Cut short, and under a signature's OID.
whole=$(pkcs8 "$private")
unhex "${whole:0:-2}" >bad.der
refuses . openssl pkey -inform DER -in bad.der
unhex "${whole/$oid/${oid:0:-2}02}" >bad.der
refuses . openssl pkey -inform DER -in bad.der

# In a certificate and in a request.
unhex "$whole" >known.der
for kind in x509 req; do
    [[ $kind == x509 ]] && make=-x509 || make=-new
    ok openssl req "$make" -key known.der -subj /CN=known -outform DER -out good.$kind
    hex=$(od -An -v -tx1 good.$kind | tr -d ' \n')
    unhex "${hex/$public/$zero}" >bad.$kind
done
refuses 'decode error|neutral' openssl verify -trusted <(openssl x509 -in good.x509) bad.x509
refuses 'decode error|neutral' openssl req -inform DER -in bad.req -verify -noout

refuses . openssl pkeyutl -sign -rawin -pubin -inkey good.pub -in good.pub -out result
refuses 'no group "P-256"' openssl genpkey -algorithm GLS254 -pkeyopt group:P-256 -out result
empty result
