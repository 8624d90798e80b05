"""The sentence log: every delivery of every sentence, with the text kept once.

An entry's location is its block's number times `BLOCK_ENTRIES`, plus its index. It never changes:
a withdrawn entry leaves a gap.
"""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from hashlib import blake2b
from itertools import groupby
from typing import Any, NamedTuple

import msgpack

from ppstream.errors import StoreError
from ppstream.store.compression import pack, unpack
from ppstream.store.environment import Transaction

BLOCK_ENTRIES = 256  # about 30 KB of text: compresses well, and unpacks in 0.1 ms
_CACHED_BLOCKS = 64  # repeats come in runs, so few are enough
_BLOCK, _FINGERPRINT = b"L", b"F"

Tokens = tuple[tuple[str, str, str], ...]  # form, tag, lemma


class Sentence(NamedTuple):
    fingerprint: bytes
    text: str
    tokens: Tokens | None = None  # if it came tagged


class Origin(NamedTuple):
    batch: int
    date: str | None
    source: str
    document: int = 0  # tells the documents of one source and day apart
    folder: str = ""  # what a file's path has before `source`; never to be shown

    @property
    def whole_source(self) -> str:
        return self.folder + self.source


class Passage(NamedTuple):
    """Sentences that one batch delivered from one document."""

    batch: int
    date: str | None
    source: str
    sentences: list[Sentence]
    document: int = 0
    folder: str = ""

    @property
    def origin(self) -> Origin:
        return Origin(self.batch, self.date, self.source, self.document, self.folder)

    @staticmethod
    def of(origin: Origin, sentences: list[Sentence]) -> "Passage":
        return Passage(*origin[:3], sentences, *origin[3:])


class Entry(NamedTuple):
    origin: Origin
    content: str | int | None  # the text; a repeat's first copy's location; None for a gap
    tokens: Tokens | None = None


GAP = Entry(Origin(0, None, ""), None)


def fingerprint(text: str) -> bytes:
    # 96 bits: among a billion sentences, the odds of any collision are 1 in 10^11.
    return blake2b(text.encode(), digest_size=12).digest()


def host_of(source: str) -> str:
    """Empty if it is no URL."""
    return source.partition("://")[2].partition("/")[0]


def is_source(origin: Origin, wanted: str) -> bool:
    """As shown or with its folder, by a pattern with *, or by the host of a URL."""
    names, host = (origin.source, origin.whole_source), host_of(origin.source)
    if "*" not in wanted:
        return wanted in (*names, host, host.removeprefix("www."))
    # Only * is special: URLs and file names are full of ? and [.
    pattern = re.sub(r"[?\[]", r"[\g<0>]", wanted)
    return any(fnmatchcase(name, pattern) for name in names)


class Log:
    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        self._cache: dict[int, list[Entry]] = {}

    def has(self, fingerprint: bytes) -> bool:
        return self._transaction.get(_FINGERPRINT + fingerprint) is not None

    def first_copy(self, fingerprint: bytes) -> int | None:
        stored = self._transaction.get(_FINGERPRINT + fingerprint)
        return int(msgpack.unpackb(stored)) if stored else None

    def block_count(self) -> int:
        cursor = self._transaction.cursor()
        found = cursor.prev() if cursor.set_range(_BLOCK + b"\xff") else cursor.last()
        return int.from_bytes(cursor.key()[1:]) + 1 if found and cursor.key()[:1] == _BLOCK else 0

    def fingerprint_count(self) -> int:
        return sum(1 for _ in self._transaction.scan(_FINGERPRINT))

    def passages(self, number: int, *, repeats: bool = True) -> list[Passage]:
        """The deliveries in one block; without `repeats`, only the first copies."""
        wanted = (str, int) if repeats else str
        entries = [entry for entry in self.entries(number) if isinstance(entry.content, wanted)]
        return [
            Passage.of(origin, list(map(self.sentence, run)))
            for origin, run in groupby(entries, key=lambda entry: entry.origin)
        ]

    def outline(self, number: int) -> Iterator[tuple[Origin, range, dict[int, int]]]:
        """A quick look at each passage: its locations, and the first copy of each repeat.

        Only a passage of gaps has the batch 0.
        """
        start, first_copy = number * BLOCK_ENTRIES, 0
        for batch, date, source, stored, *rest in self._stored(number):
            repeats = {}
            if set(map(type, stored)) != {str}:
                for location, entry in enumerate(stored, start):
                    step = entry[0] if isinstance(entry, tuple) else entry
                    if isinstance(step, int):
                        repeats[location] = first_copy = first_copy + step
            origin = Origin(batch, date, source, *rest)
            yield origin, range(start, start + len(stored)), repeats
            start += len(stored)

    def entries(self, number: int) -> list[Entry]:
        if number not in self._cache:
            if len(self._cache) >= _CACHED_BLOCKS:
                self._cache.clear()
            self._cache[number] = _decoded(self._stored(number))
        return self._cache[number]

    def at(self, location: int) -> Entry:
        number, index = divmod(location, BLOCK_ENTRIES)
        return self.entries(number)[index]

    def sentence(self, entry: Entry) -> Sentence:
        text = self.at(entry.content).content if isinstance(entry.content, int) else entry.content
        if not isinstance(text, str):
            raise StoreError("The sentence log is damaged. Restore the store from a backup.")
        return Sentence(fingerprint(text), text, entry.tokens)

    def append(self, passages: list[Passage]) -> list[dict[int, Sentence]]:
        """Returns, for each passage, the sentences that were new, by their locations."""
        number, block, new = self.block_count(), _Encoder(), []
        cursor, packed = self._transaction.cursor(), msgpack.Packer().pack
        for passage in passages:
            origin, first_copies = passage.origin, {}
            for sentence in passage.sentences:
                key, location = (
                    _FINGERPRINT + sentence.fingerprint,
                    number * BLOCK_ENTRIES + block.size,
                )
                if cursor.put(key, packed(location), overwrite=False):
                    block.add(origin, sentence.text, sentence.tokens)
                    first_copies[location] = sentence
                else:
                    block.add(origin, msgpack.unpackb(cursor.get(key)), sentence.tokens)
                if block.size == BLOCK_ENTRIES:
                    self._put(number, block)
                    number, block = number + 1, _Encoder()
            new.append(first_copies)
        if block.size:
            self._put(number, block)
        return new

    def rewrite(self, number: int, entries: list[Entry]) -> None:
        block = _Encoder()
        for entry in entries if set(entries) != {GAP} else ():
            block.add(*entry)
        self._put(number, block)

    def set_first_copy(self, fingerprint: bytes, location: int | None) -> None:
        if location is None:
            self._transaction.delete(_FINGERPRINT + fingerprint)
        else:
            self._transaction.put(_FINGERPRINT + fingerprint, msgpack.packb(location))

    def _put(self, number: int, block: "_Encoder") -> None:
        self._cache.pop(number, None)
        self._transaction.put(_BLOCK + number.to_bytes(6), pack(block.passages))

    def _stored(self, number: int) -> Any:
        stored = self._transaction.get(_BLOCK + number.to_bytes(6))
        return unpack(stored or b"?", f"Block {number} of the sentence log")


class _Encoder:
    """A stored entry is a text, a gap, or the step from the last repeat's first copy to this one's.

    One that came tagged is a pair of that and its tokens.
    """

    def __init__(self) -> None:
        self.passages: list[tuple[Any, ...]] = []
        self.size = self._first_copy = 0
        self._origin: Origin | None = None
        self._entries: list[Any] = []

    def add(self, origin: Origin, content: str | int | None, tokens: Tokens | None) -> None:
        if origin != self._origin:
            self._origin, self._entries = origin, []
            self.passages.append((*origin[:3], self._entries, *origin[3:]))
        if isinstance(content, int):
            content, self._first_copy = content - self._first_copy, content
        self._entries.append((content, tokens) if tokens else content)
        self.size += 1


def _decoded(passages: Any) -> list[Entry]:
    entries, first_copy = [], 0
    for batch, date, source, stored, *rest in passages:
        origin = Origin(batch, date, source, *rest)
        for each in stored:
            content, tokens = each if isinstance(each, tuple) else (each, None)
            if isinstance(content, int):
                content = first_copy = first_copy + content
            entries.append(tuple.__new__(Entry, (origin, content, tokens)))  # twice as quick
    return entries
