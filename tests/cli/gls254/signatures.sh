#!/usr/bin/env bash
# pkeyutl and dgst. The known answers for every digest are in tests/unit/provider.
# shellcheck source=tests/cli/gls254/common.sh
source "$SOURCE_DIR/tests/cli/gls254/common.sh"

read -r private text signature < <(vectors sign_message | sed -n 2p)
unhex "$(pkcs8 "$private")" >a.key
ok openssl pkey -in a.key -pubout -out a.pub
unhex "$text" >message
sign=(openssl pkeyutl -sign -inkey a.key)
verify=(openssl pkeyutl -verify -pubin -inkey a.pub)

# Every way to the default signature.
ok "${sign[@]}" -rawin -in message -out sig
holds sig "$signature"
ok "${sign[@]}" -rawin -out piped < <(cat message)
same piped sig
ok openssl dgst -sign a.key -out dgst.sig message
same dgst.sig sig
ok openssl dgst -blake2s256 -binary -out digest message
ok "${sign[@]}" -in digest -out digest.sig
same digest.sig sig
says 'Verified Successfully' "${verify[@]}" -rawin -in message -sigfile sig
says 'Verified Successfully' "${verify[@]}" -in digest -sigfile sig
says 'Verified OK' openssl dgst -verify a.pub -signature sig message
refuses 'Verification Failure' "${verify[@]}" -rawin -in digest -sigfile sig
refuses 'Verification failure' openssl dgst -sha256 -verify a.pub -signature sig message

touch nothing
ok "${sign[@]}" -rawin -in nothing -out nothing.sig
says 'Verified OK' openssl dgst -verify a.pub -signature nothing.sig nothing

for md in sha256 sha512-256 sha3-384 blake2b512; do
    ok openssl dgst -$md -sign a.key -out named.sig message
    ok "${sign[@]}" -rawin -digest $md -in message -out other.sig
    same other.sig named.sig
    ok openssl dgst -$md -binary -out named.digest message
    says 'Verified Successfully' "${verify[@]}" -pkeyopt digest:$md -in named.digest -sigfile named.sig
done

# Options.
read -r private _ text _ signature < <(vectors sign | sed -n 2p)
unhex "$(pkcs8 "$private")" >raw.key
unhex "$text" >data
ok openssl pkeyutl -sign -inkey raw.key -rawin -pkeyopt instance:raw -in data -out raw.sig
holds raw.sig "$signature"
ok openssl pkeyutl -verify -inkey raw.key -pkeyopt instance:raw -in data -sigfile raw.sig
refuses 'Verification Failure' openssl pkeyutl -verify -inkey raw.key -rawin -in data -sigfile raw.sig
for n in 1 2; do
    ok "${sign[@]}" -rawin -pkeyopt hedged:1 -in message -out hedged$n
    ok "${sign[@]}" -rawin -pkeyopt hexseed:c0ffee -in message -out seeded$n
    ok "${verify[@]}" -rawin -in message -sigfile hedged$n
    ok "${verify[@]}" -rawin -in message -sigfile seeded$n
done
differ hedged1 hedged2
same seeded1 seeded2
differ seeded1 sig

# Refusals.
refuses 'input has 3 bytes.*-rawin' "${sign[@]}" -in message -out result
refuses 'input has 3 bytes.*-rawin' "${verify[@]}" -in message -sigfile sig
for md in md5 sha1 shake256; do
    refuses 'is not allowed' "${sign[@]}" -rawin -digest $md -in message -out result
done
refuses 'is not allowed' openssl dgst -sha1 -sign a.key -out result message
refuses 'instance is raw or prehash' "${sign[@]}" -rawin -pkeyopt instance:ph -in message -out result
refuses 'instance:raw takes no digest' "${sign[@]}" -rawin -digest sha256 -pkeyopt instance:raw -in message -out result
refuses 'hedged is 0 or 1' "${sign[@]}" -rawin -pkeyopt hedged:2 -in message -out result
refuses 'not both' "${sign[@]}" -rawin -pkeyopt hedged:1 -pkeyopt seed:x -in message -out result
empty result

head -c 47 sig >short.sig
refuses 'invalid signature.*47 bytes, expected 48' "${verify[@]}" -rawin -in message -sigfile short.sig
cat sig message >long.sig
refuses 'invalid signature.*51 bytes, expected 48' "${verify[@]}" -rawin -in message -sigfile long.sig
printf '\xff' >>short.sig
refuses 'invalid signature.*not below the group order' "${verify[@]}" -rawin -in message -sigfile short.sig
