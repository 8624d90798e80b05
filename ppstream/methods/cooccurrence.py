"""Volk's co-occurrence values (slides 13, 26, 37 and 42), over the stored counts."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ppstream.store import tables
from ppstream.store.counts import CountSource
from ppstream.store.tables import Table

MIN_FREQUENCY = 10  # a word needs more occurrences than this to have a value (Volk 2002)


class Side(NamedTuple):
    """The tables of one part of speech."""

    name: str
    words: Table
    pairs: Table
    triples: Table
    months: Table
    frequency_column: int  # slide 26: a verb counts once for each PP in its clause


NOUN = Side("noun", tables.NOUNS, tables.NOUN_PAIRS, tables.NOUN_TRIPLES, tables.NOUN_MONTHS, 0)
VERB = Side("verb", tables.VERBS, tables.VERB_PAIRS, tables.VERB_TRIPLES, tables.VERB_MONTHS, 1)


class Cooccurrence(NamedTuple):
    side: str
    word: str
    preposition: str
    object: str  # empty for a pair
    sure: int
    ambiguous: int
    frequency: int  # of the word

    @property
    def sightings(self) -> float:
        """freq(W,P): an ambiguous sighting counts half for the noun and half for the verb."""
        return self.sure + self.ambiguous / 2

    @property
    def value(self) -> float:
        """cooc(W,P) = freq(W,P) / freq(W)"""
        return self.sightings / self.frequency if self.frequency else 0.0

    def as_dict(self) -> dict[str, Any]:
        return {**self._asdict(), "cooc": round(self.value, 6)}


def frequency(counts: CountSource, side: Side, word: str) -> int:
    return counts.get(side.words, word)[side.frequency_column]


def look_up(
    counts: CountSource, side: Side, word: str, preposition: str, object: str = ""
) -> Cooccurrence:
    if object:
        row = counts.get(side.triples, f"{word}\t{preposition}\t{object}")
    else:
        row = counts.get(side.pairs, f"{word}\t{preposition}")
    total = frequency(counts, side, word)
    return Cooccurrence(side.name, word, preposition, object, row[0], row[1], total)


def look_up_class(
    counts: CountSource, side: Side, words: Sequence[str], preposition: str, object: str = ""
) -> Cooccurrence:
    """Slide 46: a class has the summed counts of its members."""
    rows = [look_up(counts, side, word, preposition, object) for word in words]
    return rows[0]._replace(
        word="_".join(row.word for row in rows if row.frequency),
        sure=sum(row.sure for row in rows),
        ambiguous=sum(row.ambiguous for row in rows),
        frequency=sum(row.frequency for row in rows),
    )


def scan(counts: CountSource, side: Side, table: Table, prefix: str = "") -> Iterator[Cooccurrence]:
    """The pairs or triples whose keys start with `prefix`."""
    last, total = None, 0
    for key, row in counts.scan(table, prefix):
        word, preposition, *rest = key.split("\t")
        if word != last:
            last, total = word, frequency(counts, side, word)
        yield Cooccurrence(side.name, word, preposition, "".join(rest), row[0], row[1], total)
