"""What one batch brought that the batches before it lacked.

What came before is the store's totals less what has come since, so the cost follows the night.
"""

import numpy as np

from ppstream.errors import InputError
from ppstream.explore import contrast
from ppstream.explore.arrays import Array, look_up
from ppstream.explore.contrast import Pairs
from ppstream.explore.corpus import Corpus
from ppstream.explore.entries import base_of
from ppstream.explore.groups import Groups
from ppstream.explore.results import News, Novelty
from ppstream.store.tables import DECIDED

_BATCHES = range(1, 1 << 32)


def news(store: Corpus, batch: int | None, limit: int) -> News:
    """By default, of the latest batch that had a new sentence."""
    if batch is None and not (batch := int(store.summaries["last_batch"].max(initial=0))):
        raise _nothing_new("No batch has")
    since = Corpus(store.sources, batches=_BATCHES[batch - 1 :] if batch in _BATCHES else range(0))
    now = since.only(since.passages["batch"] == batch)
    if not now.chosen.any():
        raise _nothing_new(f"Batch {batch} has not")

    ours = contrast.pairs_of(now) if now.tokens else None
    pairs, risers = [], []
    if ours is not None:
        before = _pairs_before(since, ours, ours if now is since else None)
        is_new = before.sightings == 0
        pairs = _new_pairs(now, ours, np.flatnonzero(is_new), limit)
        if before.tokens:
            old = ours._replace(spread=np.where(is_new, 0.5, ours.spread))  # the new are listed
            risers = contrast.risers(f"batch {batch}", old, before, None, limit)
    return News(batch, now.size("sentences"), _new_words(now, since, limit), pairs, risers)


def _nothing_new(which: str) -> InputError:
    return InputError(f"{which} brought a new sentence. `ppstream store log` lists the batches.")


def _pairs_before(since: Corpus, ours: Pairs, later: Pairs | None) -> Pairs:
    """The sightings of our pairs in all earlier text"""
    tokens, sightings = since.store_tokens - since.tokens, np.zeros(len(ours.keys), int)
    if tokens:
        later, counts = later or contrast.pairs_of(since, ours.keys), since.sources.counts
        sightings += [counts.get(DECIDED, ours.name(row)).value for row in range(len(ours.keys))]
        sightings -= look_up(later.keys, ours.keys, later.sightings)
    return ours._replace(sightings=sightings, tokens=tokens)


def _new_pairs(now: Corpus, ours: Pairs, rows: Array, limit: int) -> list[Novelty]:
    base = base_of(now)
    in_base = np.isin(ours.keys, base.pair_keys) if base else np.zeros(len(ours.keys), bool)
    best = rows[np.argsort(-_worth(ours.spread, in_base)[rows], kind="stable")[:limit]].tolist()
    documents = {
        key: number
        for groups in contrast.pair_groups(now, ours.keys[best])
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
    worth: Array = spread / np.where(in_base, 4, 1)
    return worth
