#!/usr/bin/env bash
# CPack's .tar.gz and .deb, unpacked.
# shellcheck source=tests/cli/gls254/installed.sh
source "$SOURCE_DIR/tests/cli/gls254/installed.sh"

ok "$CPACK" --config "$BUILD_DIR/CPackConfig.cmake" -B packages

mkdir archive
ok tar -xf packages/gls254-*.tar.gz -C archive --strip-components 1
works "$PWD/archive" "$PWD/archive/lib/ossl-modules"
same archive/share/gls254/openssl.cnf "$SOURCE_DIR/conf/openssl.cnf"
same archive/share/gls254/ctcurves.cnf "$SOURCE_DIR/conf/ctcurves.cnf"

says 'Depends: .*libssl' dpkg-deb --info packages/gls254_*.deb
ok dpkg-deb --extract packages/gls254_*.deb deb
works "$PWD/deb/usr" "$PWD/deb$system_modules"
says '^.include "/usr/share/gls254/standalone"' cat deb/usr/share/gls254/ctcurves.cnf
[[ -s deb/usr/share/gls254/standalone/usr/share/gls254/ctcurves.cnf ]] || fail "the system's file is not included"
