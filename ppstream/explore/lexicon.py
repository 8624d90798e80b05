"""The whole valency lexicon as one flat table, and the strongest pairs and triples."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ppstream.explore.concordance import quotability, shuffled
from ppstream.explore.corpus import Array, Corpus
from ppstream.explore.entries import Entries, entry_keys
from ppstream.explore.groups import Groups, key_of
from ppstream.explore.results import Entry, Ranked
from ppstream.explore.roles import role_of
from ppstream.explore.typical import is_word, nouns_of, typical_nouns
from ppstream.store.index import CASES, HEAD_KINDS, Trait
from ppstream.store.tables import Side

_NOUNS = 5  # of an entry
_DOUBT = 20  # uses without the PP that each word is given, or the rarest would top the list


def has_headword(rows: Array) -> Array:
    """Names, numbers and pronouns get no entries."""
    is_fit: Array = (rows["head"] > 0) & (rows["traits"] & int(Trait.HEAD_IS_NAME) == 0)
    return is_fit


def lexicon(corpus: Corpus, side: Side | None, least: int) -> list[Entry]:
    """By word, with its objects first."""
    kinds = range(len(HEAD_KINDS)) if side is None else [HEAD_KINDS.index(side)]
    found = corpus.sightings(lambda rows: has_headword(rows) & np.isin(rows["kind"], kinds))
    entries = Entries(corpus, found, least)
    occurrences, _ = corpus.word_totals.of(entries.first("head"))
    scores = entries.object_scores(occurrences)
    points = (quotability(found) + 128).astype(np.uint64) << np.uint64(48)
    quoted = corpus.entries(found.where(entries.best(points | ~shuffled(found) >> np.uint64(16))))
    names = list(map(corpus.name, entries.first("head").tolist()))
    rounded = [None] * len(entries) if scores is None else scores.round(3).tolist()
    columns: dict[str, Iterable[Any]] = {
        "word": [word for _, word in names],
        "kind": [kind for kind, _ in names],
        "preposition": map(corpus.word, entries.first("preposition").tolist()),
        "case": [CASES[case] for case in entries.first("entry_case").tolist()],
        "role": map(role_of, rounded),
        "score": rounded,
        "frequency": entries.sizes.tolist(),
        "spread": entries.spread.tolist(),
        "documents": entries.documents.tolist(),
        "sources": entries.sources.tolist(),
        "occurrences": occurrences.tolist(),
        "nouns": _typical_nouns(corpus, entries),
        "example": [each.content for each in quoted],
        "example_date": [each.origin.date for each in quoted],
        "example_source": [each.origin.source for each in quoted],
    }
    table = map(Entry._make, zip(*(columns[name] for name in Entry._fields), strict=True))
    return sorted(table, key=lambda entry: _dictionary_order(entry, corpus))


def _dictionary_order(entry: Entry, corpus: Corpus) -> tuple[object, ...]:
    headword = corpus.language.plain_verb(entry.word).lower(), entry.word, entry.kind
    return *headword, entry.role != "object", -entry.frequency, entry.preposition, entry.case or ""


def _typical_nouns(corpus: Corpus, entries: Entries) -> list[list[str]]:
    found = entries.found.where(entries.rows)
    nouns = nouns_of(corpus, found.plus(owner=entry_keys(found)))
    rows = typical_nouns(corpus, entries, nouns, _NOUNS)
    numbers = np.searchsorted(entries.keys, nouns.first("owner")[rows])
    typical: list[list[str]] = [[] for _ in range(len(entries))]
    for number, noun in zip(numbers.tolist(), nouns.first("noun")[rows].tolist(), strict=True):
        typical[number].append(corpus.word(noun))
    return typical


def strongest(
    corpus: Corpus, side: Side, triples: bool, limit: int, min_frequency: int
) -> list[Ranked]:
    """Slide 27's table of pairs, or slide 43's of triples, by spread for each use of the word."""
    kind = HEAD_KINDS.index(side)
    found = corpus.sightings(lambda rows: (rows["kind"] == kind) & has_headword(rows))
    if triples:
        found = found.where(is_word(found))
    names = ("head", "preposition", "noun")[: 2 + triples]
    keys = key_of(*(found[name] for name in names))
    # In a large slice, nothing that was seen once or twice can make the list.
    least = 3 if len(found) > 1000 * limit and min_frequency > 10 else 1
    groups = Groups(corpus, found, keys, least)
    _, frequencies = corpus.word_totals.of(groups.first("head"))
    rows = np.flatnonzero(frequencies >= min_frequency)
    strengths = groups.spread[rows] / (frequencies[rows] + _DOUBT)
    heads, prepositions, nouns = map(groups.first, ("head", "preposition", "noun"))
    return [
        Ranked(
            side=side,
            word=corpus.word(heads[at]),
            preposition=corpus.word(prepositions[at]),
            object=corpus.word(nouns[at]) if triples else "",
            sure=int(groups.sure[at]),
            ambiguous=int(groups.sizes[at] - groups.sure[at]),
            frequency=int(frequencies[at]),
            spread=float(groups.spread[at]),
        )
        for at in rows[np.lexsort((-frequencies[rows], -strengths))[:limit]]
    ]
