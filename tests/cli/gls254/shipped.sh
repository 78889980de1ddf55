#!/usr/bin/env bash
# The shipped configurations: alone, inside another file, and as the first release shipped them.
# shellcheck source=tests/cli/gls254/bases.sh
source "$SOURCE_DIR/tests/cli/gls254/bases.sh"

# SHIPPED_CONF is for the test of an installation, whose files must find their modules unaided.
folder=${SHIPPED_CONF:-$SOURCE_DIR/conf}
[[ -z ${SHIPPED_CONF-} ]] || unset OPENSSL_MODULES

for name in openssl openssl-tls ctcurves ca; do
    file=$folder/$name.cnf
    [[ $name == ctcurves ]] && serves='X25519 +ctcurves$' || serves='GLS254 +gls254$'

    OPENSSL_CONF=$file says "$serves" gls254-conf --check
    if [[ $name != ca ]]; then
        says 'CA:TRUE' constraints "$file"
        says 'CA:TRUE' constraints "$file" -extensions v3_ca
        says 'CA:FALSE' constraints "$file" -extensions v3_req
    fi

    { base openssl_init && cat "$file"; } >whole.cnf
    { base openssl_init && sed -n '/^\[/,$p' "$file"; } >sections.cnf
    { base openssl_init && echo ".include $file"; } >included.cnf
    { echo ".include $file" && base openssl_init; } >first.cnf
    { echo '.pragma dollarid:on' && cat included.cnf; } >dollar.cnf
    mkdir -p "$name.d" && cp "$file" "$name.d/ours.cnf" && base openssl_init >"$name.d/site.cnf"
    echo ".include $PWD/$name.d" >folder.cnf
    for result in whole sections included first dollar folder; do
        OPENSSL_CONF=$result.cnf says "$serves" gls254-conf --check
        never_said warning
        policy_holds $result.cnf
        says 'CA:FALSE' constraints $result.cnf
        empty err
    done
    says 'pathlen:3' constraints included.cnf -extensions v3_ca

    # The base's providers and properties stay.
    {
        base openssl_init 'providers = list' 'alg_section = algorithms'
        printf '[list]\nbase = on\n[on]\nactivate = 1\n[algorithms]\ndefault_properties = ?site.grade=high\n'
        echo ".include $file"
    } >rich.cnf
    OPENSSL_CONF=rich.cnf says 'default_properties: .site.grade=high$' gls254-conf --check
    said 'provider base: loaded'

    # Another initial section stays in force if it is named last, and then the module is reported as not loaded.
    { base site_init && sed -n '/^\[/,$p' "$file"; } >sections.cnf
    { echo ".include $file" && base site_init; } >first.cnf
    for result in sections first; do
        policy_holds $result.cnf
        OPENSSL_CONF=$result.cnf refuses 'did not load: openssl_conf does not name .openssl_init' gls254-conf --check
        said 'TLS policy: .site_policy'
    done
    # No text can keep one that is named first: see docs/switching-on.md.
    { base site_init && echo ".include $file"; } >displaced.cnf
    OPENSSL_CONF=displaced.cnf says 'site_init. has no effect' gls254-conf --check
done

# A base's own list of groups is policy too.
tls_server -cert old.crt -key old.key -groups X25519
OPENSSL_CONF=$folder/openssl-tls.cnf says 'HTTP/1.0 200' tls_client
for setting in Groups Curves; do
    {
        base openssl_init | sed 's/site_policy/system_default_sect/'
        printf '%s\n' "$setting = P-384" ".include $folder/openssl-tls.cnf"
    } >groups.cnf
    OPENSSL_CONF=groups.cnf refuses 'alert handshake failure' tls_client
done
[[ -z ${SHIPPED_CONF-} ]] || exit 0

# Never make these again. installed.cnf is an installed openssl.cnf whose tree has moved.
stored=$SOURCE_DIR/tests/cli/gls254/release0.1
for name in openssl openssl-tls ca installed; do
    OPENSSL_CONF=$stored/$name.cnf round_trip
done
OPENSSL_CONF=$stored/ctcurves.cnf says 'ED25519 +ctcurves$' gls254-conf --check
export OPENSSL_CONF=$stored/openssl-tls.cnf
tls_server -cert old.crt -key old.key
says 'Shared groups: gls254' tls_client
cp "$stored/openssl.cnf" extended.cnf
ok gls254-conf --base extended.cnf gls254 ctcurves
cat out >>extended.cnf
OPENSSL_CONF=extended.cnf says 'X25519 +ctcurves$' gls254-conf --check
said 'GLS254 +gls254$'
