"""Which prepositions a word takes, and with which nouns."""

import heapq
from collections.abc import Container
from dataclasses import dataclass
from math import log2

from ppstream.analysis.structure import ADVERB, PRONOMINAL_ADVERB, PRONOUN, RECIPROCAL
from ppstream.explore.words import Reading
from ppstream.methods.cooccurrence import NOUN, VERB, frequency
from ppstream.store import tables
from ppstream.store.counts import CountSource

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
    kind: str  # "noun" or "verb"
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
    total, column = frequency(counts, side, word), 0 if side is NOUN else 1

    def collocate(
        key: str, sure: int, ambiguous: int, of: float, table: tables.Table, prefix: str
    ) -> Collocate:
        together, anywhere = sure + ambiguous / 2, counts.get(table, prefix + key)
        score = log_dice(together, of, anywhere[column] + anywhere[2] / 2)
        return Collocate(
            key, sure, ambiguous, together, round(together / total, 6), round(score, 2)
        )

    def most_frequent(table: tables.Table, prefix: str, number: int) -> list[tuple[str, int, int]]:
        rows = heapq.nlargest(
            number, counts.scan(table, prefix), key=lambda r: 2 * r[1][0] + r[1][1]
        )
        return [(key[len(prefix) :], row[0], row[1]) for key, row in rows]

    uses = []
    for row in most_frequent(side.pairs, f"{word}\t", limit):
        if only is not None and row[0] not in only:
            continue
        pair = collocate(*row, total, tables.PREPOSITIONS, "")
        shortlist = most_frequent(side.triples, f"{word}\t{pair.word}\t", objects * _SHORTLIST)
        nouns = [
            collocate(*triple, pair.frequency, tables.OBJECTS, f"{pair.word}\t")
            for triple in shortlist
            if triple[0] not in _NO_NOUNS
        ]
        # A noun seen once is chance, however exclusive.
        typical = sorted(_without_echoes(nouns), key=lambda n: (n.frequency <= 1, -n.log_dice))[
            :objects
        ]
        uses.append(PrepositionUse(**vars(pair), objects=typical))
    return Profile(word, side.name, counts.get(side.words, word)[0], total, uses)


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
        reading = Reading(NOUN if each.kind == "noun" else VERB, each.word)
        found = profile(counts, reading, _ALL_PREPOSITIONS, 3, wanted).prepositions
        uses.append({use.word: use for use in found})
    return [
        (preposition, uses[0].get(preposition), uses[1].get(preposition)) for preposition in wanted
    ]
