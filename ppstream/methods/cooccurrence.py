"""Volk's co-occurrence values (slides 13, 26, 37 and 42), over the stored counts."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ppstream.store.counts import CountSource
from ppstream.store.tables import (
    ALL,
    LIKELY,
    NOUN,
    OBJECTS,
    PAIRS,
    PREPOSITIONS,
    TRIPLES,
    VERB,
    WORDS,
    PairCounts,
    Side,
)

MIN_FREQUENCY = 10  # a word needs more occurrences than this to have a value (Volk 2002)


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
        return weighted(self)

    @property
    def value(self) -> float:
        """cooc(W,P) = freq(W,P) / freq(W)"""
        return self.sightings / self.frequency if self.frequency else 0.0

    def as_dict(self) -> dict[str, Any]:
        return {**self._asdict(), "cooc": round(self.value, 6)}


def weighted(seen: PairCounts | Cooccurrence) -> float:
    """freq(W,P): an ambiguous sighting counts half for the noun and half for the verb."""
    return seen.sure + seen.ambiguous / 2


def weighted_for(counts: CountSource, side: Side, preposition: str, object: str = ALL) -> float:
    """The same, for all the words of a side together."""
    is_any = object == ALL
    seen = (
        counts.get(PREPOSITIONS, (preposition,))
        if is_any
        else counts.get(OBJECTS, (preposition, object))
    )
    likely = counts.get(LIKELY, (preposition, object))
    if side == NOUN:
        return seen.sure_noun + (seen.ambiguous - likely.verb) / 2
    return seen.sure_verb + (seen.ambiguous - likely.noun) / 2


def frequency(counts: CountSource, side: Side, word: str) -> int:
    """freq(W). Slide 26: a verb counts once for each PP in its clause."""
    row = counts.get(WORDS[side], (word,))
    return int(row.slots if side == VERB else row.occurrences)


def look_up(
    counts: CountSource, side: Side, word: str, preposition: str, object: str = ""
) -> Cooccurrence:
    if object:
        seen = counts.get(TRIPLES[side], (word, preposition, object))
    else:
        seen = counts.get(PAIRS[side], (word, preposition))
    return Cooccurrence(side, word, preposition, object, *seen, frequency(counts, side, word))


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
