"""The index of sightings: for each sentence of the log, its PPs as decided, and its words.

It lies block for block beside the log, as packed rows. So a commit only appends, a withdrawal only
cuts, and any question is one pass over arrays. Rows name words by a hash; the table `VOCABULARY`
leads back from that.
"""

import struct
from collections.abc import Iterable, Iterator
from datetime import date
from enum import IntFlag
from functools import lru_cache
from hashlib import blake2b
from itertools import groupby
from typing import Literal
from zlib import crc32

from ppstream.store.environment import Transaction
from ppstream.store.log import BLOCK_ENTRIES, Log, Origin, host_of

# Each field's name and its code for `struct`, which NumPy reads too
SIGHTING_FIELDS = {
    "head": "Q",  # 0 for a pronoun, or for none
    "noun": "Q",
    "preposition": "I",
    "kind": "B",  # of the head: a position in HEAD_KINDS
    "case": "B",  # as the form shows it: a position in CASES
    "noun_class": "B",  # a position in NOUN_CLASSES
    "traits": "H",
    "confidence": "B",  # in 255ths
    "habit": "B",  # in 255ths: how much of the noun's use in the base is with this preposition
    "quality": "B",  # of the sentence as a quotation
    "lot": "H",  # a hash of the sentence, which settles ties and draws samples
    "wording_before": "H",  # hashes of the words around it, which near-identical sentences share
    "wording_after": "H",
    "start": "H",  # of the PP, in characters
    "end": "H",
    **{f"{word}_start": "H" for word in ("head", "particle", "preposition", "noun")},
    **{f"{word}_length": "B" for word in ("head", "particle", "preposition", "noun")},
}
# The sentences that one block has from one origin
RUN_FIELDS = {
    "location": "Q",  # of its first entry
    "batch": "I",
    "day": "I",  # its ordinal; 0 if it is undated
    "source": "Q",
    "site": "Q",  # a URL's host, or else the source
    "document": "Q",
    **dict.fromkeys(("sentences", "tokens", "sightings", "words"), "I"),
}
SIGHTING = struct.Struct("<" + "".join(SIGHTING_FIELDS.values()))
WORD = struct.Struct("<Q")  # its id, times 256, plus a verb's PP slots or else 1
_RUN = struct.Struct("<" + "".join(RUN_FIELDS.values()))
_SIZES = struct.Struct("<3H")  # of an entry: its tokens, sightings and words
_SIGHTINGS, _WORDS, _RUNS, _ENTRIES = _PARTS = b"S", b"W", b"O", b"K"
_CHECKSUMS = b"Z"  # only checks read them, as a question has no time to

HEAD_KINDS = ("noun", "verb", "adjective", "other")
CASES: tuple[Literal["acc", "dat", "gen"] | None, ...] = (None, "acc", "dat", "gen")
NOUN_CLASSES = (
    *("", "<person>", "<location>", "<organisation>", "<name>", "<number>", "<date>"),
    *("<pronoun>", "<adverb>", "<da>", "<einander>"),
)


class Trait(IntFlag):
    SURE = 1  # the sentence allows no other head
    HEAD_IS_NAME = 2  # or a number
    CORRELATE = 4  # darauf, dass
    CONTRACTED = 8
    BARE = 16  # it has no determiner
    FRONTED = 32
    CLOSES_CLAUSE = 64  # only verbs follow, as is usual for an object
    TIME = 128  # its noun is one of time
    PLACE = 256
    PASSIVE = 512


# What the index has of one sentence: its tokens, sightings and words. Plain tuples pickle fast.
Record = tuple[int, bytes, bytes]
NO_RECORD: Record = 0, b"", b""


def id_of(kind: str, word: str) -> int:
    """48 bits: among a million words, the odds of any collision are 1 in 500."""
    return int.from_bytes(blake2b(f"{kind}\t{word}".encode(), digest_size=6).digest())


def preposition_id(preposition: str) -> int:
    return id_of("preposition", preposition) >> 16


def pack_words(words: list[int]) -> bytes:
    return struct.pack(f"<{len(words)}Q", *words)


def site_of(source: str) -> str:
    return host_of(source).removeprefix("www.") or source


class Index:
    def __init__(self, transaction: Transaction, log: Log) -> None:
        self._transaction = transaction
        self._log = log

    def runs(self) -> bytes:
        """All, in the order of the log."""
        return b"".join([value for _, value in self._transaction.scan(_RUNS)])

    def sightings(self, blocks: Iterable[int]) -> bytes:
        return b"".join([self._get(_SIGHTINGS, number) for number in blocks])

    def words(self, blocks: Iterable[int]) -> bytes:
        return b"".join([self._get(_WORDS, number) for number in blocks])

    def sightings_by_entry(self, block: int) -> list[int]:
        return [sightings for _, sightings, _ in _SIZES.iter_unpack(self._get(_ENTRIES, block))]

    def put(self, records: dict[int, Record]) -> None:
        """By the locations of first copies that are in the log already."""
        for number, locations in groupby(sorted(records), lambda at: at // BLOCK_ENTRIES):
            self.renew(number, {at % BLOCK_ENTRIES: records[at] for at in locations})

    def renew(self, number: int, new: dict[int, Record] | None = None) -> None:
        """Brings a block in step with the log's: only a first copy has a record."""
        held = dict(enumerate(self.records(number))) | (new or {})
        records: list[Record] = []
        sizes: list[tuple[int, int, int]] = []
        runs = []
        for origin, locations, repeats in self._log.outline(number):
            own = [NO_RECORD] * len(locations)
            if origin.batch:
                own = [
                    NO_RECORD if at in repeats else held.get(at % BLOCK_ENTRIES, NO_RECORD)
                    for at in locations
                ]
            records += own
            sizes += [
                (min(tokens, 0xFFFF), len(sightings) // SIGHTING.size, len(words) // WORD.size)
                for tokens, sightings, words in own
            ]
            if origin.batch and (sentences := len(own) - len(repeats)):
                sums = map(sum, zip(*sizes[-len(own) :], strict=True))
                runs.append(_RUN.pack(locations.start, *_described(origin), sentences, *sums))
        values = [
            b"".join([sightings for _, sightings, _ in records]),
            b"".join([words for _, _, words in records]),
            b"".join(runs),
            b"".join([_SIZES.pack(*each) for each in sizes] if runs else []),
        ]
        for table, value in *zip(_PARTS, values, strict=True), (_CHECKSUMS, _checksums(values)):
            if value:
                self._transaction.put(table + number.to_bytes(6), value)
            else:
                self._transaction.delete(table + number.to_bytes(6))

    def is_sound(self, block: int) -> bool:
        return self._get(_CHECKSUMS, block) == _checksums([self._get(t, block) for t in _PARTS])

    def digest(self) -> int:
        """Equal for equal content, whatever the commits were that made it."""
        total = 0
        for number in range(self._log.block_count()):
            for tokens, sightings, words in self.records(number):
                total += tokens + crc32(words, crc32(sightings))
            for _, *origin, a, b, c, d in _RUN.iter_unpack(self._get(_RUNS, number)):
                total += hash(tuple(origin)) * (a + 3 * b + 5 * c + 7 * d)
        return total

    def records(self, number: int) -> list[Record]:
        """One for each entry of a block, or none if it has no first copy."""
        sizes = list(_SIZES.iter_unpack(self._get(_ENTRIES, number)))
        sightings = _cut(self._get(_SIGHTINGS, number), [n * SIGHTING.size for _, n, _ in sizes])
        words = _cut(self._get(_WORDS, number), [n * WORD.size for _, _, n in sizes])
        return list(zip([tokens for tokens, _, _ in sizes], sightings, words, strict=True))

    def _get(self, table: bytes, number: int) -> bytes:
        return self._transaction.get(table + number.to_bytes(6)) or b""


def _checksums(values: list[bytes]) -> bytes:
    return b"".join([crc32(value).to_bytes(4) for value in values if value])


def _described(origin: Origin) -> tuple[int, ...]:
    batch, day, source, document = origin.batch, origin.date, origin.whole_source, origin.document
    return batch, *_day_and_source(day, source), id_of("document", f"{source}\t{day}\t{document}")


@lru_cache(maxsize=100)
def _day_and_source(day: str | None, source: str) -> tuple[int, int, int]:
    ordinal = date.fromisoformat(day).toordinal() if day else 0
    return ordinal, id_of("source", source), id_of("source", site_of(source))


def _cut(packed: bytes, lengths: list[int]) -> Iterator[bytes]:
    start = 0
    for length in lengths:
        yield packed[start : start + length]
        start += length
