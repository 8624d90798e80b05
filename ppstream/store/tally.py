"""The count tables, and count changes on their way into the store."""

from typing import NamedTuple

import msgpack

from ppstream.store.environment import Transaction

ALL = "<all>"  # as a word: the total, in which each occurrence counts once
EXAMPLES_KEPT = 5


class Table(NamedTuple):
    letter: str  # starts each key; the key's fields follow, parted by tabs
    name: str
    columns: tuple[str, ...]


_SIGHTINGS = ("sure", "ambiguous")
TEXT = Table("c", "corpus", ("sentences", "tokens"))
NOUNS = Table("n", "noun", ("occurrences", "unrivalled"))
VERBS = Table("v", "verb", ("occurrences", "slots"))
NOUN_PAIRS = Table("p", "noun-pair", _SIGHTINGS)
VERB_PAIRS = Table("q", "verb-pair", _SIGHTINGS)
NOUN_TRIPLES = Table("t", "noun-triple", _SIGHTINGS)  # a triple's row goes on with examples
VERB_TRIPLES = Table("u", "verb-triple", _SIGHTINGS)
PREPOSITIONS = Table("r", "preposition", ("sure-noun", "sure-verb", "ambiguous"))
OBJECTS = Table("o", "object", PREPOSITIONS.columns)
MONTHS = Table("d", "month", ("sentences", "tokens"))
NOUN_MONTHS = Table("e", "month-noun-pair", _SIGHTINGS)
VERB_MONTHS = Table("f", "month-verb-pair", _SIGHTINGS)

_PAIRS_AND_TRIPLES = (NOUN_PAIRS, VERB_PAIRS, NOUN_TRIPLES, VERB_TRIPLES)
TOTALS = (TEXT, NOUNS, VERBS, PREPOSITIONS, OBJECTS, *_PAIRS_AND_TRIPLES)
MONTHLY = (MONTHS, NOUN_MONTHS, VERB_MONTHS)
_WIDTHS = {table.letter: len(table.columns) for table in TOTALS + MONTHLY}

Rows = dict[str, list[int]]


def example_mark(fingerprint: bytes, *, sure: bool) -> int:
    """Refers to a sentence by 31 bits of its fingerprint. Sure sightings sort first.

    A row keeps its smallest marks: a sample that does not depend on the order of the input.
    """
    return int.from_bytes(fingerprint[:4]) >> 1 | (not sure) << 31


def add_row(key: str, row: list[int], other: list[int]) -> None:
    width = _WIDTHS[key[0]]
    for column in range(width):
        row[column] += other[column]
    if len(other) > width:
        row[width:] = sorted({*row[width:], *other[width:]})[:EXAMPLES_KEPT]


class Tally:
    def __init__(self) -> None:
        self.rows: Rows = {}

    def add(self, rows: Rows) -> None:
        mine = self.rows
        for key, row in rows.items():
            held = mine.setdefault(key, row)
            if held is not row:
                add_row(key, held, row)

    def subtract(self, rows: Rows) -> None:
        self.add({key: [-n for n in row[: _WIDTHS[key[0]]]] for key, row in rows.items()})

    def write(self, transaction: Transaction) -> None:
        cursor = transaction.cursor()
        pack = msgpack.Packer().pack
        for key in sorted(self.rows):
            row, raw = self.rows[key], key.encode()
            if stored := cursor.get(raw):
                change, row = row, msgpack.unpackb(stored)
                add_row(key, row, change)
            cursor.put(raw, pack(row))
