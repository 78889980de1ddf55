#!/usr/bin/env bash
# CMS, as far as each release allows.
# shellcheck source=tests/cli/gls254/common.sh
source "$SOURCE_DIR/tests/cli/gls254/common.sh"

root ca
issue ca signer
printf 'a message\r\n' >message
sign=(openssl cms -sign -in message -signer signer.crt -inkey signer.key)

if ! since 3.2; then
    for form in SMIME DER; do
        refuses 'needs OpenSSL 3.2' "${sign[@]}" -outform $form
        refuses 'needs OpenSSL 3.2' "${sign[@]}" -outform $form -md sha256 -nodetach
    done
    # Only CMS is turned away: the same bytes can be signed as a file.
    unhex 3100"06092a864886f70d01090331""06092a864886f70d01090431" >attributes
    ok openssl pkeyutl -sign -rawin -inkey signer.key -in attributes -out attributes.sig
    exit
fi

for md in '' blake2s256 sha256 sha384 sha512; do
    ok "${sign[@]}" ${md:+-md $md} -out signed
    says 'Verification successful' openssl cms -verify -in signed -CAfile ca.crt -out opened
    same opened message
done
sed 's/a message/A message/' signed >changed
refuses 'Verification failure' openssl cms -verify -in changed -CAfile ca.crt
refuses . "${sign[@]}" -md sha3-256 -out result
refuses . "${sign[@]}" -md sha1 -out result
refuses . "${sign[@]}" -keyopt instance:raw -outform DER -out result
empty result

since 3.6 || exit 0 # CMS had no KEM
ok openssl cms -encrypt -aes256 -in message -out sealed signer.crt
ok openssl cms -decrypt -in sealed -recip signer.crt -inkey signer.key -out opened
same opened message
refuses . openssl cms -decrypt -in sealed -recip ca.crt -inkey ca.key
