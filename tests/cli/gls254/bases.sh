# shellcheck shell=bash
# Configurations as systems have them, and a way to tell whether their TLS policy holds.
# shellcheck source=tests/cli/gls254/common.sh
source "$SOURCE_DIR/tests/cli/gls254/common.sh"

# base INITIAL-SECTION [LINE...]: a file that forbids TLS 1.2. The lines go into its initial section.
base() {
    cat <<BASE
HOME = .
openssl_conf = $1
config_diagnostics = 1
extensions = none

[none]

[req]
x509_extensions = site_leaf
distinguished_name = none

[site_leaf]
basicConstraints = CA:false

[v3_ca]
basicConstraints = critical, CA:true, pathlen:3

[$1]
ssl_conf = site_ssl
$(printf '%s\n' "${@:2}")

[site_ssl]
system_default = site_policy

[site_policy]
MinProtocol = TLSv1.3
BASE
}

root old P-256
OPENSSL_CONF=/dev/null tls_server -cert old.crt -key old.key -tls1_2
says 'TLSv1.2' tls_client

policy_holds() {
    OPENSSL_CONF=$1 refuses 'alert protocol version' tls_client
}

# constraints CONFIGURATION OPTION...: of the certificate that `req -x509` makes.
constraints() {
    OPENSSL_CONF=$1 openssl req -x509 -key old.key -subj /CN=a -text "${@:2}"
}

# check FILE: gls254-conf --check, with no help in finding modules.
check() {
    env -u OPENSSL_MODULES "OPENSSL_CONF=$1" gls254-conf --check
}
