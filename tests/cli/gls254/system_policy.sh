#!/usr/bin/env bash
# An installed ctcurves.cnf, in the folder INSTALLED, keeps the system's file when it is OPENSSL_CONF, and reads
# that file at no other time. This test edits the installation, to give it a system of its own.
# shellcheck source=tests/cli/gls254/bases.sh
source "$SOURCE_DIR/tests/cli/gls254/bases.sh"
unset OPENSSL_MODULES

ours=$INSTALLED/ctcurves.cnf
link=$INSTALLED/standalone$ours
real=$(openssl info -configdir)/openssl.cnf

# serves CONFIGURATION
serves() {
    says 'X25519 +ctcurves$' check "$1"
    never_said warning
}

ok grep -F "\"$real\"" "$link"
text=$(<"$link")
echo "${text/"$real"/"$PWD/system.cnf"}" >"$link"

# The system's TLS policy, providers and certificate extensions.
{ base openssl_init 'providers = list' && printf '[list]\nbase = on\n[on]\nactivate = 1\n'; } >system.cnf
serves "$ours"
said 'provider base: loaded'
said 'TLS policy: .site_policy'
policy_holds "$ours"
says 'CA:FALSE' constraints "$ours"
says 'pathlen:3' constraints "$ours" -extensions v3_ca
empty err

# It follows later edits.
sed -i s/TLSv1.3/TLSv1.2/ system.cnf
OPENSSL_CONF=$ours says 'TLSv1.2' tls_client

# The system's file may hold ours already, at its top or at its end.
{ base openssl_init && cat "$ours"; } >last.cnf
{ cat "$ours" && base openssl_init; } >first.cnf
for file in last first; do
    cp $file.cnf system.cnf
    serves "$ours"
    policy_holds "$ours"
done

# Where the module and the policy cannot both be had, the policy wins, and the check shows it.
base site_init >system.cnf
policy_holds "$ours"
refuses 'ctcurves did not load' check "$ours"
{ base openssl_init 'alg_section = algorithms' && printf '[algorithms]\ndefault_properties = fips=yes\n'; } >system.cnf
says 'default_properties: fips=yes$' check "$ours"
never_said 'X25519 +ctcurves$'

# A system may have an empty file, or none.
: >system.cnf
serves "$ours"
rm system.cnf
says 'X25519 +ctcurves$' check "$ours"
says 'CA:TRUE' constraints "$ours"

# Inside another file it leaves that one's settings alone, whatever OPENSSL_CONF is.
base openssl_init | sed 's/TLSv1.3/TLSv1.2/; s/CA:false/CA:true/; $a [ctcurves_sect]\nalgorithms = X448' >system.cnf
for file in last first; do
    serves $file.cnf
    policy_holds $file.cnf
    says 'X25519 +ctcurves$' env -u OPENSSL_CONF gls254-conf --base $file.cnf --check
    empty err
done
says 'X25519 +default$' check "$ours"
says 'CA:FALSE' constraints "$ours" -config last.cnf

# A copy stands alone, and the check shows what that costs.
cp "$ours" ctcurves.cnf
serves ctcurves.cnf
said 'TLS policy: none'
