#!/usr/bin/env bash
# Another project builds this one with FetchContent, from a git URL.
# shellcheck source=tests/cli/gls254/installed.sh
source "$SOURCE_DIR/tests/cli/gls254/installed.sh"

# A repository of the working tree, so that uncommitted changes are tested too.
mkdir upstream consumer
cp -r "$SOURCE_DIR"/{CMakeLists.txt,LICENSE,asm,conf,core,provider} upstream
ok git -C upstream init -b main
ok git -C upstream add .
ok git -C upstream -c user.name=test -c user.email=test@invalid -c commit.gpgsign=false commit -m snapshot

cp "$SOURCE_DIR/examples/sign/sign.c" consumer
cat >consumer/CMakeLists.txt <<CMAKE
cmake_minimum_required(VERSION 3.21)
project(consumer C)
include(FetchContent)
FetchContent_Declare(gls254 GIT_REPOSITORY file://$PWD/upstream GIT_TAG main)
FetchContent_MakeAvailable(gls254)
add_executable(sign sign.c)
target_link_libraries(sign PRIVATE gls254::gls254_static)
CMAKE
ok "$CMAKE" -S consumer -B build
ok "$CMAKE" --build build --parallel 2 --target sign gls254_module
says 'signed and verified' build/sign
OPENSSL_CONF=$PWD/upstream/conf/openssl.cnf OPENSSL_MODULES=$PWD/build/_deps/gls254-build/ossl-modules round_trip
