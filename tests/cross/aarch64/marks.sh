#!/bin/sh
# marks.sh READELF LIBRARY...: each library is marked for BTI and PAC, so that the loader enforces them.
set -eu
readelf=$1
shift
for library; do
    if ! "$readelf" --notes "$library" | grep -q 'AArch64 feature: BTI, PAC'; then
        echo "not marked: $library"
        exit 1
    fi
done
echo "$# libraries are marked"
