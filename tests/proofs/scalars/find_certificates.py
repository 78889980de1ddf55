"""Prints generated/primes.json, with PARI/GP. Nothing here is trusted: test_primes.py checks the result.

PYTHONPATH=core/fieldgen python3 tests/proofs/scalars/find_certificates.py
"""

import json
import subprocess

from ctfield_gen import builtin


def gp(expression):
    command = ["gp", "-q", "-f", "-s", "200M"]
    script = f"setrand(1); print({expression})"
    return json.loads(
        subprocess.run(command, input=script, capture_output=True, check=True, text=True).stdout
    )


def certify(n, steps):
    if n < 2**32 or n in steps:
        return
    if n < 2**64:
        steps[n] = {"factors": gp(f"factor({n - 1})[, 1]~")}
        for factor in steps[n]["factors"]:
            certify(factor, steps)
        return
    for p, trace, cofactor, a, (x, y) in gp(f"primecert({n})"):
        q = (p + 1 - trace) // cofactor
        steps[p] = {"curve": [a, x, y, cofactor, q]}
    certify(q, steps)


if __name__ == "__main__":
    found = {}
    for prime in builtin.primes().values():
        certify(prime, found)
    print("{\n" + ",\n".join(f'"{n}": {json.dumps(step)}' for n, step in found.items()) + "\n}")
