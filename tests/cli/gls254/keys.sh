#!/usr/bin/env bash
# Key generation and key files.
# shellcheck source=tests/cli/gls254/common.sh
source "$SOURCE_DIR/tests/cli/gls254/common.sh"

key a
key b
differ a.key b.key
says 'Key is valid' openssl pkey -in a.key -check -noout
says 'Key is valid' openssl pkey -pubin -in a.pub -pubcheck -noout

# Known bytes, through every format.
read -r private public < <(vectors public | sed -n 25p)
pem 'PRIVATE KEY' "$(pkcs8 "$private")" >known.key
pem 'PUBLIC KEY' "$(spki "$public")" >known.pub
ok openssl pkey -in known.key -outform DER -out known.der
holds known.der "$(pkcs8 "$private")"
ok openssl pkey -inform DER -in known.der -out again.key
same again.key known.key
ok openssl pkey -in known.der -pubout -outform DER -out known.pub.der
holds known.pub.der "$(spki "$public")"
ok openssl pkey -pubin -inform DER -in known.pub.der -out again.pub
same again.pub known.pub

says '^GLS254 Private-Key:' openssl pkey -in known.key -text -noout
[[ $(tr -d ' :\n' <out) == "GLS254Private-Keypriv${private}pub$public" ]] || fail "wrong private text"
says '^GLS254 Public-Key:' openssl pkey -in known.key -text_pub -noout
[[ $(tr -d ' :\n' <out) == "GLS254Public-Keypub$public" ]] || fail "wrong public text"

# RFC 5958's second version, which carries the public key.
pem 'PRIVATE KEY' "$(pkcs8 "$private" "$public")" >v2.key
ok openssl pkey -in v2.key -out again.key
same again.key known.key

# is_sealed FILE: it is known.key, and opens only with its passphrase.
is_sealed() {
    grep -q 'BEGIN ENCRYPTED PRIVATE KEY' "$1" || fail "$1 is not encrypted"
    refuses . openssl pkey -in "$1" -passin pass:wrong -noout
    ok openssl pkey -in "$1" -passin pass:secret -out opened.key
    same opened.key known.key
}
ok openssl pkey -in known.key -aes256 -passout pass:secret -out pkey.enc
is_sealed pkey.enc
ok openssl pkcs8 -topk8 -in known.key -passout pass:secret -out pkcs8.enc
is_sealed pkcs8.enc
ok openssl pkcs8 -in pkey.enc -passin pass:secret -out opened.key
same opened.key known.key

ok openssl genpkey -algorithm GLS254 -aes256 -pass pass:secret -out new.enc
says 'PBES2' openssl asn1parse -in new.enc
said 'aes-256-cbc'
refuses . openssl pkey -in new.enc -passin pass:wrong -noout
says 'Key is valid' openssl pkey -in new.enc -passin pass:secret -check -noout

# A cipher that PKCS#8 cannot name gives no key at all, rather than a clear one.
refuses . openssl genpkey -algorithm GLS254 -chacha20 -pass pass:secret -out never.key
empty never.key

# Files as people save them read exactly as they do for Ed25519.
key ed ED25519
variants=('s/$/\r/' '1s/^/\xef\xbb\xbf/' '1i Bag Attributes\n    friendlyName: mine\n' '$ a \\n' 's/$/  /'
    's/^/ /' "\$ r b.pub")
verdicts() {
    local variant
    for variant in "${variants[@]}" no-last-newline; do
        if [[ $variant == no-last-newline ]]; then head -c -1 "$1"; else sed "$variant" "$1"; fi >variant.pem
        if openssl pkey "${@:2}" -in variant.pem 2>err | cmp -s - "$1"; then printf y; else printf n; fi
    done
}
[[ $(verdicts a.key) == "$(verdicts ed.key)" && $(verdicts a.key) == yyy*y ]] || fail "private variants"
[[ $(verdicts a.pub -pubin) == "$(verdicts ed.pub -pubin)" ]] || fail "public variants"
