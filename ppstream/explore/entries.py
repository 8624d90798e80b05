"""Entries of a lexicon: a word with a preposition and a case."""

from functools import cached_property

import numpy as np

from ppstream.explore import roles
from ppstream.explore.arrays import Array
from ppstream.explore.base_entries import BaseEntries, shipped_entries
from ppstream.explore.corpus import Corpus, Sightings
from ppstream.explore.groups import Groups, key_of
from ppstream.store.index import CASES

_DOMINANT = 0.7  # the share of a pair's marked sightings from which their case is the pair's


def base_of(corpus: Corpus) -> BaseEntries | None:
    return shipped_entries(corpus.sources.language) if corpus.sources.use_base else None


def with_cases(corpus: Corpus, found: Sightings) -> Sightings:
    """Adds `entry_case`. A PP whose form shows none (auf Hilfe, darauf) has its pair's usual one.

    `found` must have all of the slice's sightings of each pair that it has.
    """
    pairs = Groups(corpus, found, key_of(found["head"], found["preposition"]))
    marked = np.stack([pairs.sum(found["case"] == case) for case in range(1, len(CASES))], axis=1)
    if (base := base_of(corpus)) is not None:
        marked += base.marked_cases(pairs.first("head"), pairs.first("preposition"))
    is_clear = marked.max(axis=1) >= np.maximum(_DOMINANT * marked.sum(axis=1), 1)
    usual = np.empty(len(found), np.uint8)
    usual[pairs.rows] = ((marked.argmax(axis=1) + 1) * is_clear)[pairs.numbers]
    return found.plus(entry_case=np.where(found["case"] > 0, found["case"], usual))


def entry_keys(found: Sightings) -> Array:
    return key_of(found["head"], found["preposition"], found["entry_case"])


class Entries(Groups):
    def __init__(self, corpus: Corpus, found: Sightings, least: int = 1) -> None:
        found = with_cases(corpus, found)
        super().__init__(corpus, found, entry_keys(found), least)

    @cached_property
    def evidence(self) -> Array:
        """For each entry, the sums that `roles` weighs."""
        return np.stack([self.sum(values) for values in roles.signs(self.found)], axis=1)

    def object_scores(self, occurrences: Array) -> Array | None:
        """The probability that each is an object, given its word's occurrences in the slice.

        The base's sightings count too, so that a small slice still tells. None without a model.
        """
        model = roles.shipped_model(self._corpus.sources.language)
        if model is None:
            return None
        evidence, heads = self.evidence.astype(float), self.first("head")
        if (base := base_of(self._corpus)) is not None:
            evidence += base.evidence_of(self.keys)
            occurrences = occurrences + base.occurrences_of(heads)
        columns = (self.first(name) for name in ("kind", "preposition", "entry_case"))
        return model.scores(evidence, occurrences, roles.slots_of(*columns))
