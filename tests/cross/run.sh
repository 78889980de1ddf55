#!/bin/sh
# run.sh TARGET [CTEST_OPTION...]: builds for that processor in build/TARGET, and runs its tests under emulation.
set -eu
cd "$(dirname "$0")/../.."
target=${1:-}
case $target in
aarch64 | aarch64-word32 | riscv64 | cortex-m4 | s390x) shift ;;
*)
    echo "usage: $0 aarch64|aarch64-word32|riscv64|cortex-m4|s390x [CTEST_OPTION...]" >&2
    exit 2
    ;;
esac
host=${GLS254_HOST_BUILD:-$PWD/build/default}
build=build/$target

configure() {
    cmake -S . -B "$build" -G Ninja --toolchain "$PWD/conf/toolchains/${target%-word32}.cmake" --log-level=WARNING \
        -DGLS254_WERROR=ON "$@"
}

# Two targets check what the native provider signs.
configure_with_host() {
    [ -f "$host/CMakeCache.txt" ] || cmake -S . -B "$host" -G Ninja --log-level=WARNING
    cmake --build "$host" --target gls254_module
    configure -DGLS254_HOST_BUILD="$host" "$@"
}

case $target in
aarch64)
    openssl=$PWD/build/tools/openssl-arm64
    tests/cross/aarch64/fetch_openssl.sh "$openssl"
    configure_with_host -DGLS254_PROVIDER=ON -DCMAKE_FIND_ROOT_PATH="$openssl" \
        -DCMAKE_C_STANDARD_INCLUDE_DIRECTORIES="$openssl/usr/include/aarch64-linux-gnu"
    ;;
aarch64-word32) configure -DGLS254_WORD32=ON ;;
cortex-m4) configure_with_host ;;
*) configure ;;
esac
cmake --build "$build" --target cross_tests
python3 tests/support/suite.py --test-dir "$build" --parallel "$(nproc)" -L 'portable|cross' -LE long "$@"
