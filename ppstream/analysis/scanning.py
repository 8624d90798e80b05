"""Looks for rare characters in long text, several times as fast as `re` does."""

import re
from typing import Final, final

from mypy_extensions import i64

_TABLE: Final = 0x2100  # code points: the alphabets, punctuation and currency signs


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


_CHARACTERS: Final = "".join(map(chr, range(_TABLE)))
