"""Single changes to a function's C, one for each operator, constant, variable, type and instruction in it."""

import re
from typing import NamedTuple

# What each word may turn into.
SWAPS = {
    "+": ["-", "|", "*"],
    "-": ["+"],
    "*": ["+", "&"],
    "&": ["|", "^", "+"],
    "|": ["&", "^", "+"],
    "<<": [">>", "*"],
    ">>": ["<<"],
    "~": [""],
    "uint8_t": ["uint32_t"],
    "uint32_t": ["uint8_t", "uint64_t"],
    "uint64_t": ["uint32_t", "ctfp_f_u128"],
    "ctfp_f_u128": ["uint64_t"],
    "add": ["adc", "sub"],
    "adc": ["add", "adox", "adcx"],
    "adcx": ["adox", "add"],
    "adox": ["adcx", "add"],
    "sub": ["sbb", "add"],
    "sbb": ["sub", "adc"],
    "xor": ["mov"],
    "cmovc": ["cmovnc", "mov"],
    '"+&r"': ['"=&r"', '"+r"'],
    '"=&r"': ['"=r"'],
}
CALLEES = [
    ("addc", "subb"),
    ("zero_mask", "mask"),
    ("f_add", "f_sub"),
    ("f_mul", "f_add"),
    ("f_zero", "f_one"),
]
WORD = re.compile(r'/\*.*?\*/|\\[nt]|"[+=]&r"|->|<<|>>|(?<= )[-+*&|](?= )|~|\w+')


class Mutant(NamedTuple):
    start: int
    end: int
    text: str

    def apply(self, source):
        return source[: self.start] + self.text + source[self.end :]


def replacements(word, variables):
    if word in SWAPS:
        return SWAPS[word]
    if number := re.fullmatch(r"(0x[0-9a-f]+|\d+)(u?)", word):
        value = int(number[1], 0)
        return [
            f"{n}{number[2] or 'u' * (n >> 31 > 0)}"
            for n in (value ^ 1, value + 1, value - 1, value >> 1)
            if 0 <= n != value
        ]
    if re.fullmatch(r"[abcrstx]\d*|lo|hi|zero|low|high", word):
        return [other for other in reversed(variables) if other != word][:3]
    return [word.replace(old, new) for pair in CALLEES for old, new in (pair, pair[::-1]) if old in word]


def of(source, start, end):
    """For each place between two offsets, the list of its mutants. Deleting a line counts as a place."""
    variables = {}
    for match in WORD.finditer(source, start, end):
        word = match[0]
        if texts := dict.fromkeys(replacements(word, variables)):
            yield [Mutant(*match.span(), text) for text in texts]
        if re.fullmatch(r"[abcrstx]\d*|lo|hi|zero|low|high", word):
            variables.pop(word, None)
            variables[word] = None
    for match in re.compile(r"^ +(?:[^:\n]*;|CTFP_f_(?:OP|MULX).*)$", re.MULTILINE).finditer(
        source, start, end
    ):
        yield [Mutant(*match.span(), "")]
