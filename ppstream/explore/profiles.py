"""Which prepositions a word takes, and with which nouns."""

import heapq
from collections.abc import Container
from dataclasses import dataclass
from math import log2

from ppstream.analysis.structure import ADVERB, PRONOMINAL_ADVERB, PRONOUN, RECIPROCAL
from ppstream.explore.words import Reading, occurrences
from ppstream.methods.cooccurrence import frequency, weighted, weighted_for
from ppstream.store.counts import CountSource
from ppstream.store.tables import (
    PAIRS,
    TRIPLES,
    Key,
    Side,
    Sightings,
    Table,
)

_NO_NOUNS = (ADVERB, PRONOMINAL_ADVERB, PRONOUN, RECIPROCAL)
_ALL_PREPOSITIONS = 1000
_SHORTLIST = 6  # times the nouns wanted: these most frequent ones are ranked by logDice


@dataclass
class Collocate:
    word: str
    sure: int
    ambiguous: int
    frequency: float  # an ambiguous sighting counts half
    cooc: float
    log_dice: float


@dataclass
class PrepositionUse(Collocate):
    objects: list[Collocate]


@dataclass
class Profile:
    word: str
    kind: Side
    occurrences: int  # a noun's include those of its compounds
    frequency: int  # what cooc divides by: a verb counts once for each PP in its clause
    prepositions: list[PrepositionUse]


def log_dice(together: float, first: float, second: float) -> float:
    """Rychlý's score: 14 where two words only occur together, and one less for each halving."""
    return 14 + log2(2 * together / (first + second))


def profile(
    counts: CountSource,
    reading: Reading,
    limit: int,
    objects: int,
    only: Container[str] | None = None,
) -> Profile:
    """The `limit` most frequent prepositions, each with its most typical nouns."""
    side, word = reading
    total = frequency(counts, side, word)

    def collocate(other: str, seen: Sightings, of: float, *pp: str) -> Collocate:
        together = weighted(seen)
        score = log_dice(together, of, weighted_for(counts, side, *pp))
        return Collocate(other, *seen, together, round(together / total, 6), round(score, 2))

    def most_frequent(
        table: Table[Sightings], prefix: Key, number: int
    ) -> list[tuple[str, Sightings]]:
        rows = heapq.nlargest(number, counts.scan(table, prefix), key=lambda row: weighted(row[1]))
        return [(key[-1], seen) for key, seen in rows]

    uses = []
    for preposition, seen in most_frequent(PAIRS[side], (word,), limit):
        if only is not None and preposition not in only:
            continue
        pair = collocate(preposition, seen, total, preposition)
        shortlist = most_frequent(TRIPLES[side], (word, preposition), objects * _SHORTLIST)
        nouns = [
            collocate(noun, triple, pair.frequency, preposition, noun)
            for noun, triple in shortlist
            if noun not in _NO_NOUNS
        ]
        # A noun seen once is chance, however exclusive.
        typical = sorted(_without_echoes(nouns), key=lambda n: (n.frequency <= 1, -n.log_dice))[
            :objects
        ]
        uses.append(PrepositionUse(**vars(pair), objects=typical))
    return Profile(word, side, occurrences(counts, side, word), total, uses)


def _without_echoes(nouns: list[Collocate]) -> list[Collocate]:
    """Leaves out a compound head that only repeats the sightings of one compound."""
    return [
        noun
        for noun in nouns
        if not any(
            other is not noun
            and other.frequency == noun.frequency
            and other.word.lower().endswith(noun.word.lower())
            for other in nouns
        )
    ]


def compare(
    counts: CountSource, first: Profile, second: Profile, limit: int
) -> list[tuple[str, PrepositionUse | None, PrepositionUse | None]]:
    """Looks each word up again, as a preposition of one may be rare with the other."""
    ranked = sorted((*first.prepositions, *second.prepositions), key=lambda use: -use.cooc)
    wanted = list(dict.fromkeys(use.word for use in ranked))[:limit]
    uses = []
    for each in (first, second):
        reading = Reading(each.kind, each.word)
        found = profile(counts, reading, _ALL_PREPOSITIONS, 3, wanted).prepositions
        uses.append({use.word: use for use in found})
    return [
        (preposition, uses[0].get(preposition), uses[1].get(preposition)) for preposition in wanted
    ]
