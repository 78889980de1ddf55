#!/usr/bin/env bash
# nginx, curl and Python with ECDSA certificates, each with the module against an unmodified peer.
# shellcheck source=tests/cli/ctcurves/spy.sh
source "$SOURCE_DIR/tests/cli/ctcurves/spy.sh"

if [[ $openssl_version != "$("$CURL" --version | sed -n '1s|.*OpenSSL/\([^ ]*\).*|\1|p')" ]]; then
    libraries=LD_LIBRARY_PATH=$(dirname "$OPENSSL")/../lib
fi
host nginx "$NGINX" ${libraries+"$libraries"}
host curl "$CURL" ${libraries+"$libraries"}
host python "$PYTHON" ${libraries+"$libraries"}
[[ $(python -c 'import ssl; print(ssl.OPENSSL_VERSION)') == "OpenSSL $openssl_version "* ]] ||
    skip "the test of nginx" "a Python that links the system's OpenSSL"

self_signed site EC -pkeyopt group:P-384

# Starts one process on a free port.
start_nginx() {
    port=$(python -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
    cat >"$port.conf" <<CONF
daemon off;
master_process off;
env SPY_LOG;
pid $port.pid;
events {}
http {
    access_log off;
    client_body_temp_path temp;
    proxy_temp_path temp;
    fastcgi_temp_path temp;
    uwsgi_temp_path temp;
    scgi_temp_path temp;
    server {
        listen 127.0.0.1:$port ssl;
        ssl_protocols TLSv1.2 TLSv1.3;
        ssl_ecdh_curve P-384;
        ssl_certificate site.crt;
        ssl_certificate_key site.key;
        return 200 "hello over \$ssl_protocol";
    }
}
CONF
    nginx -p "$PWD" -c "$port.conf" -e stderr 2>"$port.log" &
    children+=($!)
    await '[0-9]' "$port.pid"
}

with_curl() {
    curl -sS --noproxy '*' --cacert site.crt --tls-max "$1" "https://127.0.0.1:$port/"
}

with_python() {
    python - "$port" "$1" <<'PYTHON'
import http.client, ssl, sys

context = ssl.create_default_context(cafile="site.crt")
context.maximum_version = ssl.TLSVersion["TLSv" + sys.argv[2].replace(".", "_")]
connection = http.client.HTTPSConnection("127.0.0.1", int(sys.argv[1]), context=context)
connection.request("GET", "/")
print(connection.getresponse().read().decode())
PYTHON
}

# clients_connect WORK [WAY]
clients_connect() {
    local client version
    for client in with_curl with_python; do
        for version in 1.2 1.3; do
            says "hello over TLSv$version" "${@:2}" $client $version
            ran EC ECDH "$1"
        done
    done
}

with_algorithms EC start_nginx
clients_connect sign
start_nginx
clients_connect verify with_algorithms EC
