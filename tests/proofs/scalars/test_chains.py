"""Every addition chain in the library has its exponent, as the shipped loop of chain.h runs it."""

import re
import unittest

from ctfield_gen import builtin
from symbolic.llvm import ROOT, Program, translate

CHAIN = re.compile(
    r"ctf_chain_link (\w+)_links\[\] = \{(.*?)\};\s+static const ctf_chain \1 = \{\1_links, (\d+), (\d+)\}",
    re.DOTALL,
)
NAME = re.compile(r"ctf_(\w+?)_(?:fe|x\d|ifma)\w*?_(root|inverse)_chain")
BITS = 1024  # of an element of exponents.c


def shipped_chains():
    texts = [path.read_text() for folder in ("core", "asm") for path in (ROOT / folder).rglob("*.[ch]")]
    chains = [chain for text in texts for chain in CHAIN.findall(text)]
    assert len(chains) == sum(text.count("static const ctf_chain_link") for text in texts), (
        "a chain cannot be read"
    )
    return sorted(set(chains))


def wanted(name):
    """A square root starts from the power (q - 1)/2, where q is the odd part of p - 1."""
    field, purpose = NAME.fullmatch(name).groups()
    p = builtin.primes()[field]
    return p - 2 if purpose == "inverse" else (p - 1) // (p - 1 & 1 - p) // 2


def exponent(links, count, registers):
    program = Program(translate("tests/proofs/scalars/exponents.c"), None)

    def product(r, *factors):
        r.write(program.vector([sum(program.read(x, 1, BITS)[0] for x in factors)], BITS))

    program.stubs = {
        "multiply": product,
        "square": lambda r, a: product(r, a, a),
        "ctf_wipe": lambda *_: None,
    }
    rows = [
        map(int, row.replace("CTF_CHAIN_NO_FACTOR", "255").split(","))
        for row in re.findall(r"\{(.*?)\}", links)
    ]
    table = [byte for row in rows for byte in program.struct("ctf_chain_link", *row).block]
    power = program.array([1], BITS)
    program.call(
        "power",
        power,
        power,
        program.struct("ctf_chain", power._replace(block=table), int(count), int(registers)),
    )
    return program.read(power, 1, BITS)[0]


class Chains(unittest.TestCase):
    def test_shipped(self):
        for name, *chain in shipped_chains():
            self.assertEqual(exponent(*chain), wanted(name), name)

    def test_an_extra_squaring_is_caught(self):
        name, links, *sizes = shipped_chains()[0]
        self.assertNotEqual(
            exponent(re.sub(r"(\d+)\}", lambda m: f"{int(m[1]) + 1}}}", links, count=1), *sizes), wanted(name)
        )
