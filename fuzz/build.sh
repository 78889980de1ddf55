#!/bin/bash
# The OSS-Fuzz build: with CC, CFLAGS and LIB_FUZZING_ENGINE from the environment, builds in WORK and puts each
# harness, with its seeds, in OUT. It needs cmake, and static OpenSSL 3 and GMP (libssl-dev, libgmp-dev).
set -euo pipefail
fuzz=$(cd "$(dirname "$0")" && pwd)

# The engines are written in C++, so CXX links.
cmake -S "$fuzz/.." -B "$WORK" -DCMAKE_BUILD_TYPE=None -DOPENSSL_USE_STATIC_LIBS=ON \
    -DGMP="$($CC -print-file-name=libgmp.a)" -DGLS254_FUZZ_ENGINE="$LIB_FUZZING_ENGINE" \
    -DCMAKE_C_LINK_EXECUTABLE="$CXX $CXXFLAGS <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>"
cmake --build "$WORK" --parallel "$(nproc)" --target fuzzers

for source in "$fuzz"/harness/*.c; do
    name=$(basename "$source" .c)
    cp "$WORK/fuzz/fuzz_$name" "$OUT/"
    (cd "$fuzz/corpus/$name" && cmake -E tar cf "$OUT/fuzz_${name}_seed_corpus.zip" --format=zip -- *)
done
