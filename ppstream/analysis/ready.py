"""What the analysis makes of frequent forms, in a file that scripts/shipped/ready_words.py makes.

The file is 32-bit numbers (the analysis version, then where each bucket starts) and the buckets'
records. A record is its size in a byte, its key and its fields, each after its own size.
"""

import mmap
import sys
from pathlib import Path
from typing import Any, Final, final
from zlib import crc32

import msgpack
from librt.strings import read_i32_le
from mypy_extensions import i64, mypyc_attr

from ppstream.analysis.orthography import LANGUAGES
from ppstream.analysis.wordlists import data_path
from ppstream.analysis.words import Word

BUCKETS: Final = 1 << 16
# A form's fields
CHOICES: Final = 0
SPELLING: Final = 1  # empty if it is the form itself
READINGS: Final = 2  # each is a tag, and its pattern's number in two bytes
LIKELIEST: Final = 3  # a tag for each of the lexicon's `rivals`
OPENING_CHOICES: Final = 4  # empty if the form rarely opens a sentence
# Other records have one field, and their keys start with a byte that no text has.
ODD_CHUNK: Final = b"\xfe"  # its tokens, with spaces between them
PATTERN: Final = b"\xff"  # the arguments of a `Pattern`, under its number

Edit = tuple[int, int, str, str]  # the last so many letters (0: all), less a cut; ending; case


@final
@mypyc_attr(acyclic=True)
class Pattern:
    """A reading in terms of its spelling, so that many forms share it."""

    def __init__(self, packed: Any) -> None:
        self.tag: str = packed[0]
        self.classes: i64 = packed[1]
        self.cells: i64 = packed[2]
        self.role: str = packed[3]
        self.is_known: bool = packed[4]
        self.lemma: Edit = packed[5]
        self.keys: list[Edit] = list(packed[6])  # of the lemma
        self.alternative = Pattern(packed[7]) if packed[7] else None

    def word(self, text: str, spelling: str) -> Word:
        lemma = edited(spelling, self.lemma)
        keys = tuple([edited(lemma, key) for key in self.keys])
        word = Word(text, spelling.lower(), self.tag, self.classes, lemma, keys, self.role)
        word.cells, word.is_known = self.cells, self.is_known
        word.alternative = self.alternative.word(text, spelling) if self.alternative else None
        return word


def edited(text: str, edit: Edit) -> str:
    kept, cut, ending, case = edit
    text = text[-kept : len(text) - cut] + ending
    return text.lower() if case == "a" else text.capitalize() if case == "A" else text


def ready_path(code: str) -> Path:
    """A language need not have the file."""
    return data_path(LANGUAGES[code], "ready_words.bin")


@final
class Ready:
    def __init__(self, path: Path | None = None) -> None:
        self.data: Any = b""
        if path is not None and path.exists():
            with path.open("rb") as file:
                self.data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self.version = int.from_bytes(self.data[:4], sys.byteorder)  # as the scores are read
        self._patterns: dict[int, Pattern] = {}

    def find(self, text: str, kind: bytes = b"") -> i64:
        """Where a record's fields start; 0 if there is none."""
        if not self.data:
            return 0
        key = kind + text.encode("utf-8", "surrogatepass")
        place = 4 + crc32(key) % BUCKETS * 4
        bounds: bytes = self.data[place : place + 8]
        start, end = i64(read_i32_le(bounds, 0)), i64(read_i32_le(bounds, 4))
        bucket: bytes = self.data[start:end]
        at: i64 = 0
        while at < end - start:
            if bucket[at + 1] == len(key) and bucket[at + 2 : at + 2 + len(key)] == key:
                return start + at + 2 + len(key)
            at += 1 + bucket[at]
        return 0

    def field(self, at: i64, number: i64 = 0) -> bytes:
        for _ in range(number + 1):
            size: i64 = self.data[at]
            at += 1 + size
        content: bytes = self.data[at - size : at]
        return content

    def pattern(self, record: i64, tag: i64) -> Pattern | None:
        readings = self.field(record, READINGS)
        for at in range(0, len(readings), 3):
            if readings[at] == tag:
                number = readings[at + 1] | readings[at + 2] << 8
                if number not in self._patterns:
                    packed = self.field(self.find(str(number), PATTERN))
                    self._patterns[number] = Pattern(msgpack.unpackb(packed, use_list=False))
                return self._patterns[number]
        return None
