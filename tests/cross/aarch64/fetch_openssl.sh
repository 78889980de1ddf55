#!/bin/sh
# fetch_openssl.sh DIR: unpacks the distribution's arm64 OpenSSL, with the C library it needs, into DIR.
# apt works on lists of its own, so the system's architectures and packages stay as they are.
set -eu
[ -x "$1/usr/bin/openssl" ] && exit

mkdir -p "$(dirname "$1")"
work=$(realpath "$(mktemp -d "$1.XXXXXX")")
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/lists/partial" "$work/root"
: >"$work/status"

apt_arm64() {
    apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Acquire::Languages=none \
        -o APT::Sandbox::User="$(id -un)" -o Dir::State::Lists="$work/lists" \
        -o Dir::State::Status="$work/status" -o Dir::Cache="$work" "$@"
}

apt_arm64 update
apt_arm64 install --download-only --no-install-recommends -o Dir::Cache::Archives="$work/lists" \
    -o Debug::NoLocking=1 openssl libssl-dev
for package in "$work"/lists/*.deb; do
    dpkg-deb -x "$package" "$work/root"
done
mv -T "$work/root" "$1"
