#!/usr/bin/env bash
# Files that the first release wrote. Every later one must read them, so never make them again.
# shellcheck source=tests/cli/gls254/common.sh
source "$SOURCE_DIR/tests/cli/gls254/common.sh"

cp "$SOURCE_DIR"/tests/cli/gls254/format1/* .

ok openssl pkey -in encrypted.key -passin pass:format1 -out opened.key
same opened.key leaf.key
ok openssl pkey -in leaf.key -pubout -out derived.pub
same derived.pub leaf.pub
ok openssl pkcs12 -in leaf.p12 -passin pass:format1 -nocerts -noenc -out unpacked.pem
ok openssl pkey -in unpacked.pem -out unpacked.key
same unpacked.key leaf.key

# Between them, the chain and its list use all four OIDs.
says 'leaf.crt: OK' openssl verify -no_check_time -check_ss_sig -auth_level 3 -CAfile root.crt \
    -untrusted intermediate.crt -crl_check -CRLfile intermediate.crl leaf.crt

# check FILE OPTION...: it verifies, and signing gives it again.
check() {
    ok openssl pkeyutl -verify -rawin -pubin -inkey leaf.pub -in message -sigfile "$@"
    ok openssl pkeyutl -sign -rawin -inkey leaf.key -in message -out again.sig "${@:2}"
    same again.sig "$1"
}
check default.sig
check sha256.sig -digest sha256
check raw.sig -pkeyopt instance:raw
check seeded.sig -pkeyopt hexseed:0102

ok openssl x509 -in root.crt -noout -pubkey -out root.pub
ok openssl pkeyutl -derive -inkey leaf.key -peerkey root.pub -out derived.secret
same derived.secret root.secret

says 'Verification successful' openssl cms -verify -binary -inform DER -in signed.cms -no_check_time \
    -CAfile root.crt -out opened
same opened message
if since 3.6; then
    ok openssl cms -decrypt -binary -inform DER -in sealed.cms -inkey leaf.key -recip leaf.crt -out opened
    same opened message
fi
