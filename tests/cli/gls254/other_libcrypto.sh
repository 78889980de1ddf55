#!/usr/bin/env bash
# A host with a libcrypto of its own, as a static program has, and a module that links another.
# shellcheck source=tests/cli/gls254/common.sh
source "$SOURCE_DIR/tests/cli/gls254/common.sh"

export OPENSSL_MODULES=$SHIPPED

round_trip
ok openssl req -x509 -newkey GLS254 -sha256 -passout pass:secret -keyout ca.key -subj /CN=ca -out ca.crt
says 'ca.crt: OK' openssl verify -check_ss_sig -CAfile ca.crt ca.crt
says 'Key is valid' openssl pkey -in ca.key -passin pass:secret -check -noout
refuses 'invalid digest: md5 is not allowed|invalid digest: MD5 is not allowed' openssl dgst -md5 -sign probe.key ca.crt

# The hybrid takes ML-KEM from the host, since the module's own libcrypto may have none.
tls_server -cert ca.crt -key ca.key -pass pass:secret -groups GLS254MLKEM768
says 'group: GLS254MLKEM768' tls_client -groups GLS254MLKEM768
