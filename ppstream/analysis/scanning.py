"""Looks for rare characters in long text, several times as fast as `re` does."""

import re
from typing import Final, final

from mypy_extensions import i64

_TABLE: Final = 0x2100  # code points: the alphabets, punctuation and currency signs
_CHARACTERS: Final = "".join(map(chr, range(_TABLE)))


@final
class Scanner:
    def __init__(self, character_class: str) -> None:
        table = bytearray(_TABLE)
        for match in re.finditer(character_class, _CHARACTERS):
            table[match.start()] = True
        self._table = bytes(table)

    def find(self, text: str, start: i64 = 0) -> i64:
        """The next character that is in the class or beyond the table; -1 if there is none."""
        table = self._table
        for at in range(start, i64(len(text))):
            code = i64(ord(text[at]))
            if code >= _TABLE or table[code]:
                return at
        return -1


def is_evenly_spaced(line: str) -> bool:
    """Whether all its white space is single spaces."""
    before: i64 = 0
    for at in range(i64(len(line))):
        code = i64(ord(line[at]))
        if (code ^ 0x20) | (before ^ 0x20) == 0:  # a branch at each space would cost the most
            return False
        if (code < 0x20 or code > 0x7E) and line[at].isspace():
            return False
        before = code
    return True
