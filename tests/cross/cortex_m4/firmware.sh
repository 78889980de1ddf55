#!/bin/sh
# firmware.sh SOURCE_DIR HOST_MODULE: the boot loader takes an image that openssl signed, and no other.
set -eu
example=$1/examples/firmware bootloader=build/bootloader
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

export OPENSSL_CONF="$work/openssl.cnf"
cat >"$OPENSSL_CONF" <<END
openssl_conf = init
init::providers = providers
providers::default = default_provider
providers::gls254 = gls254
default_provider::activate = 1
gls254::activate = 1
gls254::module = $2
END

# boots STATUS MESSAGE DIR
boots() {
    status=0
    "$example/boot.sh" "$bootloader" "$3" >log 2>&1 || status=$?
    cat log
    [ "$status" -eq "$1" ]
    grep -q "$2" log
}

# refused MESSAGE FILE OFFSET: with 0xFF 0x00 0xFF 0xFF written there.
refused() {
    cp good/* bad
    printf '\377\000\377\377' | dd of="bad/$2" bs=1 seek="$3" conv=notrunc status=none
    boots 1 "$1" bad
}

cmake -S "$example" -B build -G Ninja --toolchain "$1/conf/toolchains/cortex-m4.cmake" >/dev/null
cmake --build build
arm-none-eabi-size "$bootloader"
openssl genpkey -algorithm GLS254 -out vendor.pem
openssl genpkey -algorithm GLS254 -out other.pem
seq 20000 >image
"$example/pack.sh" vendor.pem image good
boots 0 "firmware verified" good

truncate -s 896K too_long
"$example/pack.sh" vendor.pem too_long bad 2>&1 | grep "the slot holds"

"$example/pack.sh" other.pem image bad
cp good/key.bin bad
boots 1 "bad signature" bad
refused "longer than its slot" slot.bin 0
refused "bad signature" slot.bin 4
refused "bad signature" slot.bin 20
refused "bad signature" slot.bin 100000
refused "no valid vendor key" key.bin 28
