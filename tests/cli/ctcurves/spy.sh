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

# The ways to run an openssl command: choosing ctcurves by options, or by the shipped configuration; loading it
# after the default provider without choosing it; and not loading it.
by_options() {
    "${@:1:2}" -provider default -provider ctcurves -propquery '?provider=ctcurves' "${@:3}"
}

by_configuration() {
    OPENSSL_CONF=$SOURCE_DIR/conf/ctcurves.cnf "$@"
}

unchosen() {
    "${@:1:2}" -provider default -provider ctcurves "${@:3}"
}
