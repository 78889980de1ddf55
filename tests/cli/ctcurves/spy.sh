# shellcheck shell=bash
# Loads ctcurves through spy.c, which is in SPY_FOLDER under the module's name.
# shellcheck source=tests/cli/lib.sh
source "$SOURCE_DIR/tests/cli/lib.sh"

export SPIED_MODULE=$OPENSSL_MODULES/ctcurves.so SPY_LOG=$scratch/spy.log
export OPENSSL_MODULES=$SPY_FOLDER
touch "$SPY_LOG"

# ran OPERATION...: since the last call, the module completed these kinds of operation and no others.
ran() {
    local seen
    seen=$(LC_ALL=C sort -u "$SPY_LOG" | xargs)
    : >"$SPY_LOG"
    [[ $seen == "$*" ]] || fail "ctcurves ran '$seen', expected '$*'"
}

# The ways to run an openssl command: choosing ctcurves by options, by the shipped configuration, or by one that
# names all five key types, as EC needs on 4.0; and loading it beside the default provider, but choosing that.
by_options() {
    "${@:1:2}" -provider default -provider ctcurves -propquery '?provider=ctcurves' "${@:3}"
}

by_configuration() {
    OPENSSL_CONF=$SOURCE_DIR/conf/ctcurves.cnf "$@"
}

# with_algorithms LIST COMMAND...
with_algorithms() {
    local file
    file=$(mktemp -p "$scratch")
    printf '.include %s\n[ctcurves_sect]\nalgorithms = %s\n' "$SOURCE_DIR/conf/ctcurves.cnf" "$1" >"$file"
    OPENSSL_CONF=$file "${@:2}"
}

with_all() {
    with_algorithms 'X25519, X448, ED25519, ED448, EC' "$@"
}

unchosen() {
    "${@:1:2}" -provider default -provider ctcurves -propquery '?provider=default' "${@:3}"
}

printf '[req]\ndistinguished_name = name\n[name]\n' >plain.cnf

# self_signed NAME TYPE [OPTION...]: NAME.key and NAME.crt for 127.0.0.1, made without the module.
self_signed() {
    ok openssl req -config plain.cnf -x509 -newkey "${@:2}" -noenc -keyout "$1.key" -subj "/CN=$1" \
        -addext subjectAltName=IP:127.0.0.1 -out "$1.crt"
}
