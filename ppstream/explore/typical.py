"""Which nouns are typical of a word's PPs. A profile and the lexicon name the same ones."""

from math import log2
from typing import cast

import numpy as np

from ppstream.explore.corpus import Array, Corpus, Sightings, starts_of
from ppstream.explore.groups import Groups, key_of
from ppstream.methods.cooccurrence import weighted_for
from ppstream.store.index import HEAD_KINDS, NOUN_CLASSES, id_of
from ppstream.store.tables import NOUN, Side

SHORTLIST = 6  # times the words wanted: these most widely spread ones are ranked by logDice
_CLASS_IDS = np.array([id_of(NOUN, name) for name in NOUN_CLASSES], np.uint64)


def log_dice(together: float, first: float, second: float) -> float:
    """Rychlý's score: 14 where two words only occur together, and one less for each halving."""
    return 14 + log2(2 * together / (first + second))


def is_word(found: Sightings) -> Array:
    """Whether the PP's noun is more than a class, as a number or a pronoun is not."""
    are_words: Array = found["noun"] != _CLASS_IDS[found["noun_class"]]
    return are_words


def nouns_of(corpus: Corpus, found: Sightings) -> Groups:
    """A group for each PP noun of each `owner`."""
    words = found.where(is_word(found))
    return Groups(corpus, words, key_of(words["owner"], words["noun"]))


def typical_nouns(corpus: Corpus, owners: Groups, nouns: Groups, limit: int) -> Array:
    """Of `nouns_of` the owners' keys, the most typical of each, owner by owner.

    They are ranked by logDice as of their spread. One seen once is chance, however exclusive.
    """
    owner = nouns.first("owner")
    rows = _leading(np.lexsort((-nouns.spread, owner)), owner, limit * SHORTLIST)
    anywhere, alphabetical = _look_up_pps(corpus, nouns, rows)
    together, spread = nouns.frequencies[rows], nouns.spread[rows]
    of_owner = owners.frequencies[np.searchsorted(owners.keys, owner[rows])]
    dice = together / (of_owner + np.maximum(anywhere, together)) * (spread / nouns.sizes[rows])
    return _leading(rows[np.lexsort((alphabetical, -dice, spread <= 1, owner[rows]))], owner, limit)


def _look_up_pps(corpus: Corpus, nouns: Groups, rows: Array) -> tuple[Array, Array]:
    """How often any word of its head's kind takes each PP, and its noun's place in the alphabet."""
    columns = [nouns.first(name)[rows] for name in ("kind", "preposition", "noun")]
    _, firsts, numbers = np.unique(key_of(*columns), return_index=True, return_inverse=True)
    words, anywhere = [], []
    for kind, preposition, noun in zip(*(each[firsts].tolist() for each in columns), strict=True):
        side = cast(Side, HEAD_KINDS[kind])
        words.append(corpus.word(noun))
        anywhere.append(
            weighted_for(corpus.sources.counts, side, corpus.word(preposition), words[-1])
        )
    places = np.argsort(sorted(range(len(words)), key=words.__getitem__))
    return np.array(anywhere)[numbers] * corpus.share, places[numbers]


def _leading(rows: Array, owner: Array, limit: int) -> Array:
    """The first rows of each owner. An owner's rows must stand together."""
    starts = starts_of(owner[rows])
    ranks = np.arange(len(rows)) - np.repeat(starts, np.diff(starts, append=len(rows)))
    leading: Array = rows[ranks < limit]
    return leading
