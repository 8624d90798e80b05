"""What one batch brought that the batches before it lacked."""

import numpy as np

from ppstream.errors import InputError
from ppstream.explore import contrast
from ppstream.explore.corpus import Array, Corpus
from ppstream.explore.entries import base_of
from ppstream.explore.groups import Groups
from ppstream.explore.results import News, Novelty


def news(corpus: Corpus, batch: int | None, limit: int) -> News:
    """By default, of the latest batch that had a new sentence."""
    batches = corpus.runs["batch"]
    if batch is None and len(batches):
        batch = int(batches.max())
    if batch is None or not 0 < batch < 1 << 32 or not (batches == batch).any():
        which = "No batch" if batch is None else f"Batch {batch}"
        negation = "" if batch is None else " not"
        raise InputError(
            f"{which} has{negation} brought a new sentence. `ppstream store log` lists the batches."
        )
    now, before = corpus.only(batches == batch), corpus.only(batches < batch)
    base = base_of(corpus)

    uses = now.uses(lambda words: np.ones(len(words), bool))
    known = before.word_totals.ids
    uses = uses.where(~np.isin(uses["head"], known))
    words = Groups(now, uses, uses["head"])
    in_base = base.occurrences_of(words.keys) > 0 if base else np.zeros(len(words), bool)
    new_words: list[Novelty] = []
    for at in _ranked(np.minimum(words.independent, 2 * words.documents), in_base):
        kind, word = corpus.name(words.keys[at])
        if len(new_words) == limit:
            break
        if not word.startswith("<"):
            figures = int(words.sizes[at]), int(words.documents[at]), bool(in_base[at])
            new_words.append(Novelty(word, kind, "", *figures))

    groups = contrast.pair_groups(now)
    ours, earlier = contrast.pairs_of(now, groups), contrast.pair_groups(before, groups.keys)
    is_new = ~np.isin(groups.keys, earlier.keys)
    in_base = np.isin(groups.keys, base.pair_keys) if base else np.zeros(len(groups), bool)
    new_pairs = []
    for at in np.flatnonzero(is_new)[_ranked(groups.spread[is_new], in_base[is_new])[:limit]]:
        kind, word, preposition = ours.name(int(at))
        figures = int(groups.sizes[at]), int(groups.documents[at]), bool(in_base[at])
        new_pairs.append(Novelty(word, kind, preposition, *figures))

    risers = []
    if before.tokens:
        old = ours._replace(spread=np.where(is_new, 0.5, ours.spread))  # the new ones are listed
        risers = contrast.risers(
            f"batch {batch}", old, contrast.pairs_of(before, earlier), None, limit
        )
    return News(batch, int(now.runs["sentences"][now.chosen].sum()), new_words, new_pairs, risers)


def _ranked(spread: Array, in_base: Array) -> Array:
    """What the base knows is new only by the store's accident, and counts a quarter."""
    return np.argsort(-spread / np.where(in_base, 4, 1), kind="stable")
