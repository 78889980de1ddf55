"""The text of LLVM's IR, as clang prints it without optimisation: its types, and a cursor over one line."""

import re
from typing import NamedTuple

TOKEN = re.compile(r'c?"[^"]*"|[%@]?[\w.$-]+|\S')
SCALAR = re.compile(r"i\d+$|ptr$|void$|double$|float$")


class Type(NamedTuple):
    """A scalar has `bits`. Any other type has members, each an offset in bytes and a type."""

    size: int
    align: int
    bits: int = 0
    members: tuple = ()

    @property
    def lane(self):
        return self.members[0][1]


def integer(bits):
    size = -(-bits // 8)
    return Type(size, max(size, 1), bits)


def structure(types, packed):
    members, size, align = [], 0, 1 if packed else max((t.align for t in types), default=1)
    for member in types:
        size += 0 if packed else -size % member.align
        members.append((size, member))
        size += member.size
    return Type(size + -size % align, align, 0, tuple(members))


class Line:
    """`named` has the text of each structure's definition."""

    def __init__(self, text, named):
        self.tokens, self.at, self.named = [*TOKEN.findall(text), ""], 0, named

    def peek(self):
        return self.tokens[self.at]

    def take(self):
        self.at += 1
        return self.tokens[self.at - 1]

    def skip(self, token):
        return self.peek() == token and bool(self.take())

    def until(self, closing, item):
        """Items between commas, and then the closing bracket."""
        items = []
        while not self.skip(closing):
            items.append(item())
            self.skip(",")
        return items

    def words_before_type(self):
        words = []
        while not (SCALAR.match(self.peek()) or self.peek()[0] in "<[{%"):
            words.append(self.take())
        return words

    def type(self):
        token = self.take()
        if token[0] == "%":
            if isinstance(self.named[token], str):
                self.named[token] = Line(self.named[token], self.named).type()
            return self.named[token]
        if token == "{" or token == "<" and self.skip("{"):
            members = self.until("}", self.type)
            return structure(members, token == "<" and self.skip(">"))
        if token in "<[":
            count, _, lane, _ = int(self.take()), self.take(), self.type(), self.take()
            size, members = count * lane.size, tuple((i * lane.size, lane) for i in range(count))
            return Type(size, size if token == "<" else lane.align, 0, members)
        return integer(
            {"ptr": 64, "double": 64, "float": 32, "void": 0}.get(
                token, token[1:].isdigit() and int(token[1:])
            )
        )

    def attributes(self):
        """Skips those of an argument. Returns the type of the copy that `byval` asks for, if it is there."""
        copied = None
        while re.match(
            r"no[a-z]+$|(sign|zero)ext$|align$|byval$|sret$|elementtype$|dead_|writable$|immarg$", self.peek()
        ):
            word = self.take()
            if word == "align":
                self.take()
            elif self.skip("("):
                (inner,) = self.until(")", self.type)
                copied = inner if word == "byval" else copied
        return copied
