"""Which pairs are typical of one body of text against another, and what is new in a batch."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

import numpy as np

from ppstream.errors import InputError
from ppstream.explore import arrays
from ppstream.explore.arrays import Array, look_up
from ppstream.explore.corpus import Corpus
from ppstream.explore.entries import base_of, shipped_entries
from ppstream.explore.groups import Groups, key_of
from ppstream.explore.lexicon import has_headword
from ppstream.explore.opening import Corpora
from ppstream.explore.results import Contrast, Difference, News, Novelty, Riser
from ppstream.explore.slices import EVERYTHING, Slice
from ppstream.store.index import HEAD_KINDS
from ppstream.store.tables import DECIDED, Side

SIGNIFICANT = 10.83  # G² for p < 0.001
LEAST_SPREAD = 3  # below this, G² is not to be trusted

_BATCHES = range(1, 1 << 32)


class Pairs(NamedTuple):
    """In the order of their keys."""

    keys: Array
    kinds: Array
    sightings: Array
    spread: Array
    name: Callable[[int], tuple[str, str, str]]  # a row's kind, word and preposition
    tokens: int


def pair_groups(corpus: Corpus, among: Array | None = None) -> Iterator[Groups]:
    """In parts. `among` are the keys of the only pairs that matter."""
    matters = None if among is None else arrays.among(among)

    def is_wanted(rows: Array) -> Array:
        is_fit = has_headword(rows)
        return is_fit & matters(key_of(rows["head"], rows["preposition"])) if matters else is_fit

    for found in corpus.sightings_in_parts(is_wanted):
        yield Groups(corpus, found, key_of(found["head"], found["preposition"]))


def pairs_of(corpus: Corpus, among: Array | None = None) -> Pairs:
    if not corpus.tokens:
        raise InputError("One side of the comparison has no text.")
    parts = (
        (each.keys, *map(each.first, ("kind", "head", "preposition")), each.sizes, each.spread)
        for each in pair_groups(corpus, among)
    )
    columns = [np.concatenate(each) for each in zip(*parts, strict=True)]
    order = np.argsort(columns[0])
    keys, kinds, heads, prepositions, sizes, spread = (each[order] for each in columns)

    def name(row: int) -> tuple[str, str, str]:
        return *corpus.name(heads[row]), corpus.word(prepositions[row])

    return Pairs(keys, kinds, sizes, spread, name, corpus.tokens)


def _named(pairs: Pairs) -> Pairs:
    """For use after its snapshot has ended, with the names of all that could be typical."""
    rows = np.flatnonzero(pairs.spread >= LEAST_SPREAD).tolist()
    return pairs._replace(name={row: pairs.name(row) for row in rows}.__getitem__)


def base_pairs(language: str) -> Pairs:
    if (base := shipped_entries(language)) is None:
        raise InputError("No base ships for this store's language.")
    figures = base["pair_kind"], base["pair_sightings"], base["pair_spread"]
    return Pairs(base.pair_keys, *figures, base.pair_name, int(base["tokens"]))


def log_likelihood(first: Array, first_size: int, second: Array, second_size: int) -> Array:
    """Dunning's G² = 2 Σ observed · ln(observed / expected)"""
    rate = (first + second) / (first_size + second_size)
    cells = ((first, first_size), (second, second_size))
    total: Array = 2 * np.sum(
        [seen * np.log(np.where(seen > 0, seen / (rate * size), 1)) for seen, size in cells], axis=0
    )
    return total


def typical(
    ours: Pairs, theirs: Pairs, side: Side | None, limit: int, *, surest_first: bool = False
) -> list[Difference]:
    """Significantly more frequent in ours; the largest effect first, or the highest G².

    Ours count with their spread and theirs in full, so that repetition makes nothing typical.
    """
    others = look_up(theirs.keys, ours.keys, theirs.sightings).astype(float)
    spread = ours.spread.astype(float)
    significance = log_likelihood(spread, ours.tokens, others, theirs.tokens)
    # Hardie's log ratio, with half a sighting for none
    ratios = np.log2(spread / ours.tokens * theirs.tokens / np.maximum(others, 0.5))
    is_more = spread / ours.tokens > others / theirs.tokens
    is_fit = is_more & (significance >= SIGNIFICANT) & (spread >= LEAST_SPREAD)
    rows = np.flatnonzero(is_fit & (side is None or ours.kinds == HEAD_KINDS.index(side)))
    differences = []
    for row in rows[
        np.argsort(-(significance if surest_first else ratios)[rows], kind="stable")[:limit]
    ]:
        kind, word, preposition = ours.name(int(row))
        seen, other = int(ours.sightings[row]), int(others[row])
        differences.append(
            Difference(
                word=word,
                kind=kind,
                preposition=preposition,
                sightings=seen,
                other_sightings=other,
                per_million=round(1e6 * seen / ours.tokens, 1),
                other_per_million=round(1e6 * other / theirs.tokens, 1),
                log_ratio=round(float(ratios[row]), 2),
                log_likelihood=round(float(significance[row]), 1),
            )
        )
    return differences


def contrast(
    store: Corpora,
    first: Slice,
    other: Corpora | Literal["base"] | None,
    second: Slice,
    side: Side | None,
    limit: int,
) -> Contrast:
    """The first slice of the store, against the second of the other; see `Store.contrast`."""
    if other is None and first == second == EVERYTHING:
        other = "base"
    if other == "base" and second != EVERYTHING:
        raise InputError("The base has no sources or dates to select by.")
    if isinstance(other, Corpora):
        if other.language != store.language:
            raise InputError("The two stores have different languages.")
        with other.latest(second) as corpus:
            theirs = _named(pairs_of(corpus))
    with store.latest(EVERYTHING if other is None else first) as part:
        if other == "base":
            theirs = base_pairs(part.sources.language)
        elif other is None:
            part, other_part = _parted(part.within(first), part.within(second))
            theirs = pairs_of(other_part)
        ours = pairs_of(part)
        lists = typical(ours, theirs, side, limit), typical(theirs, ours, side, limit)
        return Contrast(*lists, ours.tokens, theirs.tokens)


def _parted(first: Corpus, second: Corpus) -> tuple[Corpus, Corpus]:
    """What both have counts for the first, unless that would leave the second nothing."""
    rest = second.only(~first.chosen)
    return (first, rest) if rest.tokens else (first.only(~second.chosen), second)


def risers(label: str, now: Pairs, before: Pairs, side: Side | None, limit: int) -> list[Riser]:
    """G² weighs a rise by its sightings, so a rare pair cannot win on a large factor alone."""
    return [
        Riser(
            month=label,
            word=each.word,
            kind=each.kind,
            preposition=each.preposition,
            sightings=each.sightings,
            per_million=each.per_million,
            per_million_before=each.other_per_million,
            log_likelihood=each.log_likelihood,
        )
        for each in typical(now, before, side, limit, surest_first=True)
    ]


def news(store: Corpus, batch: int | None, limit: int) -> News:
    """What a batch brought that those before it lacked; by default the latest with a new sentence.

    What came before is the store's totals less what has come since, so the cost follows the night.
    """
    if batch is None and not (batch := int(store.summaries["last_batch"].max(initial=0))):
        raise _nothing_new("No batch has")
    since = Corpus(store.sources, batches=_BATCHES[batch - 1 :] if batch in _BATCHES else range(0))
    now = since.only(since.passages["batch"] == batch)
    if not now.chosen.any():
        raise _nothing_new(f"Batch {batch} has not")

    ours = pairs_of(now) if now.tokens else None
    pairs, rising = [], []
    if ours is not None:
        before = _pairs_before(since, ours, ours if now is since else None)
        is_new = before.sightings == 0
        pairs = _new_pairs(now, ours, np.flatnonzero(is_new), limit)
        if before.tokens:
            old = ours._replace(spread=np.where(is_new, 0.5, ours.spread))  # the new are listed
            rising = risers(f"batch {batch}", old, before, None, limit)
    return News(batch, now.size("sentences"), _new_words(now, since, limit), pairs, rising)


def _nothing_new(which: str) -> InputError:
    return InputError(f"{which} brought a new sentence. `ppstream store log` lists the batches.")


def _pairs_before(since: Corpus, ours: Pairs, later: Pairs | None) -> Pairs:
    """The sightings of our pairs in all earlier text"""
    tokens, sightings = since.store_tokens - since.tokens, np.zeros(len(ours.keys), int)
    if tokens:
        later, counts = later or pairs_of(since, ours.keys), since.sources.counts
        sightings += [counts.get(DECIDED, ours.name(row)).value for row in range(len(ours.keys))]
        sightings -= look_up(later.keys, ours.keys, later.sightings)
    return ours._replace(sightings=sightings, tokens=tokens)


def _new_pairs(now: Corpus, ours: Pairs, rows: Array, limit: int) -> list[Novelty]:
    base = base_of(now)
    in_base = np.isin(ours.keys, base.pair_keys) if base else np.zeros(len(ours.keys), bool)
    best = rows[np.argsort(-_worth(ours.spread, in_base)[rows], kind="stable")[:limit]].tolist()
    documents = {
        key: number
        for groups in pair_groups(now, ours.keys[best])
        for key, number in zip(groups.keys.tolist(), groups.documents.tolist(), strict=True)
    }
    pairs = []
    for row in best:
        kind, word, preposition = ours.name(row)
        figures = int(ours.sightings[row]), documents[int(ours.keys[row])], bool(in_base[row])
        pairs.append(Novelty(word, kind, preposition, *figures))
    return pairs


def _new_words(now: Corpus, since: Corpus, limit: int) -> list[Novelty]:
    base, best = base_of(now), list[tuple[float, int, Novelty]]()
    for uses in now.uses_in_parts():
        words = Groups(now, uses, uses["head"])
        later = words.sizes if now is since else since.totals(words.keys)[0]
        in_base = base.occurrences_of(words.keys) > 0 if base else np.zeros(len(words), bool)
        worth = _worth(np.minimum(words.independent, 2 * words.documents), in_base)
        wanted = len(best) + limit
        for at in np.argsort(-worth, kind="stable"):
            if len(best) == wanted:
                break
            kind, word = now.name(id := words.keys[at])
            if not word.startswith("<") and now.store_totals(id[None])[0, 0] == later[at]:
                figures = int(words.sizes[at]), int(words.documents[at]), bool(in_base[at])
                best.append((-worth[at], id, Novelty(word, kind, "", *figures)))
    return [word for *_, word in sorted(best)[:limit]]


def _worth(spread: Array, in_base: Array) -> Array:
    """What the base knows is new only by the store's accident, and counts a quarter."""
    return spread / np.where(in_base, 4, 1)
