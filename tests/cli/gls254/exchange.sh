#!/usr/bin/env bash
# Key exchange and the KEM.
# shellcheck source=tests/cli/gls254/common.sh
source "$SOURCE_DIR/tests/cli/gls254/common.sh"

key a
key b
ok openssl pkeyutl -derive -inkey a.key -peerkey b.pub -out ab
ok openssl pkeyutl -derive -inkey b.key -peerkey a.pub -out ba
same ab ba

read -r private peer secret _ < <(vectors ecdh | head -n 1)
unhex "$(pkcs8 "$private")" >known.key
pem 'PUBLIC KEY' "$(spki "$peer")" >peer.pub
ok openssl pkeyutl -derive -inkey known.key -peerkey peer.pub -out derived
holds derived "$secret"

key other X25519
refuses . openssl pkeyutl -derive -inkey a.key -peerkey other.pub -out result
empty result

since 3.5 || exit 0 # pkeyutl had no KEM
ok openssl pkeyutl -encap -pubin -inkey a.pub -out ciphertext -secret sent
ok openssl pkeyutl -decap -inkey a.key -in ciphertext -secret received
same sent received
ok openssl pkeyutl -encap -pubin -inkey a.pub -out second -secret sent
differ ciphertext second

read -r private sealed secret < <(vectors kem | grep -v reject | head -n 1)
unhex "$(pkcs8 "$private")" >known.key
unhex "$sealed" >ciphertext
ok openssl pkeyutl -decap -inkey known.key -in ciphertext -secret received
holds received "$secret"

head -c 32 /dev/zero >neutral
refuses 'invalid ciphertext.*neutral' openssl pkeyutl -decap -inkey a.key -in neutral -secret result
head -c 31 ciphertext >short
refuses 'invalid ciphertext.*31 bytes' openssl pkeyutl -decap -inkey a.key -in short -secret result
empty result
