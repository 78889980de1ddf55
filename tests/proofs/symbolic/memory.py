"""Memory, vectors and structures, all as lists of bytes.

A byte is (word, size, index): one of the `size` bytes of a word, lowest first. So a word that is only moved
comes back as itself. A byte that was never written is None, and computing with it is an error.
"""

from typing import NamedTuple


class Undefined(Exception):
    """The code does what C leaves undefined."""


def bytes_of(word, size):
    return [(word, size, index) for index in range(size)]


class Pointer(NamedTuple):
    block: list
    offset: int = 0

    def __add__(self, distance):
        return Pointer(self.block, self.offset + distance)

    def __eq__(self, other):
        return isinstance(other, Pointer) and self.block is other.block and self.offset == other.offset

    def __ne__(self, other):
        return not self == other

    def span(self, size):
        if not 0 <= self.offset <= len(self.block) - size:
            raise Undefined(f"{size} bytes at offset {self.offset} of a block of {len(self.block)}")
        return slice(self.offset, self.offset + size)

    def read(self, size):
        return self.block[self.span(size)]

    def write(self, data):
        self.block[self.span(len(data))] = data


def allocate(size):
    return Pointer([None] * size)


def runs(data):
    """The bytes, as runs of neighbours in one word: [word, its size, first index, count]."""
    found = []
    for byte in data:
        if byte is None:
            raise Undefined("a byte is used before it is written")
        word, size, index = byte
        if found and found[-1][0] is word and found[-1][1] == size and sum(found[-1][2:]) == index:
            found[-1][3] += 1
        else:
            found.append([word, size, index, 1])
    return found
