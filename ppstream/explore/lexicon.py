"""The whole valency lexicon as one flat table, and the strongest pairs and triples."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

import numpy as np

from ppstream.explore.arrays import Array, among
from ppstream.explore.concordance import quotability, shuffled
from ppstream.explore.corpus import Corpus
from ppstream.explore.entries import Entries, entry_keys
from ppstream.explore.groups import Groups, key_of
from ppstream.explore.opening import Corpora
from ppstream.explore.results import LexiconEntry, Ranked
from ppstream.explore.roles import role_of
from ppstream.explore.slices import Slice
from ppstream.explore.typical import is_word, nouns_of, typical_nouns
from ppstream.store.index import CASES, HEAD_KINDS, Trait, id_of
from ppstream.store.tables import DECIDED, Side

_NOUNS = 5  # of an entry
_LETTERS = 4  # words that share so many at their start are never parted
_ENTRY_WEIGHT = 6  # sightings that take as much memory
_DOUBT = 20  # uses without the PP that each word is given, or the rarest would top the list


def has_headword(rows: Array) -> Array:
    """Names, numbers and pronouns get no entries."""
    is_fit: Array = (rows["head"] > 0) & (rows["traits"] & int(Trait.HEAD_IS_NAME) == 0)
    return is_fit


def lexicon(store: Corpora, within: Slice, side: Side | None, least: int) -> Iterator[LexiconEntry]:
    """By word, with its objects first. No snapshot stays open while the caller works."""
    with store.latest(within) as corpus:
        stretches = _stretches(corpus, side, least)

    def entries() -> Iterator[LexiconEntry]:
        for heads in stretches:
            with store.latest(within) as corpus:
                part = _entries(corpus, heads, side, least)
            part.reverse()
            while part:
                yield part.pop()

    return entries()


def _stretches(corpus: Corpus, side: Side | None, least: int) -> list[Array | None]:
    """The ids of each stretch of the alphabet that fits into memory; or None, for all at once."""
    count = corpus.part_count("sightings")
    if count == 1:
        return [None]
    ids, weights = defaultdict[str, "array[int]"](lambda: array("Q")), Counter[str]()
    pairs = corpus.sources.counts.scan(DECIDED, (side,) if side else ())
    for (kind, word), own in groupby(pairs, lambda pair: pair[0][:2]):
        if sizes := [row.value for _, row in own if row.value >= least]:
            start = _headword(word, corpus)[:_LETTERS]
            ids[start].append(id_of(kind, word))
            weights[start] += sum(sizes) + _ENTRY_WEIGHT * len(sizes)
    starts = sorted(ids)
    parts = np.cumsum([weights[each] for each in starts]) * count // (weights.total() + 1)
    return [
        np.concatenate([np.array(ids[start], np.uint64) for start, _ in own])
        for _, own in groupby(zip(starts, parts.tolist(), strict=True), lambda each: each[1])
    ]


def _entries(
    corpus: Corpus, heads: Array | None, side: Side | None, least: int
) -> list[LexiconEntry]:
    kinds = range(len(HEAD_KINDS)) if side is None else [HEAD_KINDS.index(side)]
    is_head = None if heads is None else among(heads)
    found = corpus.sightings(
        lambda rows: (
            has_headword(rows)
            & (is_head(rows["head"]) if is_head else np.isin(rows["kind"], kinds))
        )
    )
    entries = Entries(corpus, found, least)
    occurrences, _ = corpus.totals(entries.first("head"))
    scores = entries.object_scores(occurrences)
    points = (quotability(found) + 128).astype(np.uint64) << np.uint64(48)
    quoted = corpus.logged(found.where(entries.best(points | ~shuffled(found) >> np.uint64(16))))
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
    table = map(
        LexiconEntry._make, zip(*(columns[name] for name in LexiconEntry._fields), strict=True)
    )
    return sorted(table, key=lambda entry: _dictionary_order(entry, corpus))


def _headword(word: str, corpus: Corpus) -> str:
    return corpus.language.plain_verb(word).lower()


def _dictionary_order(entry: LexiconEntry, corpus: Corpus) -> tuple[object, ...]:
    headword = _headword(entry.word, corpus), entry.word, entry.kind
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

    def is_wanted(rows: Array) -> Array:
        is_fit: Array = (rows["kind"] == kind) & has_headword(rows)
        return is_fit & is_word(rows) if triples else is_fit

    # In a large slice, nothing that was seen once or twice can make the list.
    is_large = corpus.count(is_wanted) > 1000 * limit
    least, best = 3 if is_large and min_frequency > 10 else 1, []
    for found in corpus.sightings_in_parts(is_wanted):
        keys = key_of(*(found[name] for name in ("head", "preposition", "noun")[: 2 + triples]))
        groups = Groups(corpus, found, keys, least)
        best += _strongest(corpus, groups, side, triples, limit, min_frequency)
    return [row for *_, row in sorted(best)[:limit]]


def _strongest(
    corpus: Corpus, groups: Groups, side: Side, triples: bool, limit: int, min_frequency: int
) -> list[tuple[float, int, int, Ranked]]:
    """Each after what it is sorted by"""
    _, frequencies = corpus.totals(groups.first("head"))
    rows = np.flatnonzero(frequencies >= min_frequency)
    strengths = groups.spread / (frequencies + _DOUBT)
    heads, prepositions, nouns = map(groups.first, ("head", "preposition", "noun"))
    return [
        (
            -strengths[at],
            -frequencies[at],
            groups.keys[at],
            Ranked(
                side=side,
                word=corpus.word(heads[at]),
                preposition=corpus.word(prepositions[at]),
                object=corpus.word(nouns[at]) if triples else "",
                sure=int(groups.sure[at]),
                ambiguous=int(groups.sizes[at] - groups.sure[at]),
                frequency=int(frequencies[at]),
                spread=float(groups.spread[at]),
            ),
        )
        for at in rows[np.lexsort((-frequencies[rows], -strengths[rows]))[:limit]]
    ]
