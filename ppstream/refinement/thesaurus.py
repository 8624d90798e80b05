"""Lin's (1998) distributional thesaurus: words are similar if they have the same collocations."""

import heapq
from array import array
from collections.abc import Iterator
from typing import Any
from zlib import crc32

import numpy as np
from scipy import sparse

from ppstream.analysis.words import is_class
from ppstream.methods.pantel_lin import SIMILARITY_SCALE
from ppstream.refinement.collocations import sides
from ppstream.refinement.scratch import Scratch
from ppstream.store.counts import CountSource
from ppstream.store.tables import COLLOCATIONS, OCCURRENCES, SIDES, THESAURUS, Amount, Side
from ppstream.store.tally import Tally

_MIN_FREQUENCY = 10  # a rarer word's neighbours are noise
_NEIGHBOURS = 30
# These bound time and memory, whatever the size of the store.
_WORDS = 12_000  # the most frequent nouns, and as many verbs
_FEATURES = 1 << 22  # a feature is a relation and the other word, hashed to a column
_CELLS = 3_000_000  # beyond this, the rarest collocations are left out
_FEATURES_A_WORD = 400
_ROWS_AT_ONCE = 200

Matrix = Any  # a sparse one, of words by features


def learn_thesaurus(scratch: Scratch) -> None:
    with scratch.counts() as counts:
        profiles = {side: _Profiles(_frequent_words(counts, side)) for side in SIDES}
        for (relation, head, dependent), (number,) in counts.scan(COLLOCATIONS):
            head_side, dependent_side = sides(relation)
            profiles[head_side].add(head, f"{relation}>{dependent}", number)
            if dependent_side:
                profiles[dependent_side].add(dependent, f"{relation}<{head}", number)
    for side, profile in profiles.items():
        tally, words = Tally(), list(profile.rows)
        for word, other, similarity in neighbours(information(profile.matrix())):
            key = side, words[word], words[other]
            tally.add(THESAURUS, key, Amount(round(similarity * SIMILARITY_SCALE)))
        scratch.add(tally.packed())
    scratch.commit()


def information(counts: Matrix) -> Matrix:
    """Keeps the features that a word has more often than chance, and shares with another word."""
    cells = counts.tocoo()
    of_word = np.bincount(cells.row, cells.data)
    of_feature = np.bincount(cells.col, cells.data)
    # I(w, f) = ln (c(w, f) × c(*, *) / (c(w, *) × c(*, f)))
    values = np.log(cells.data * cells.data.sum() / (of_word[cells.row] * of_feature[cells.col]))
    keep = (values > 0) & (np.bincount(cells.col)[cells.col] > 1)
    # Of too many, those that tell the most and are best attested.
    order = np.flatnonzero(keep)
    order = order[np.lexsort((-(values * np.log1p(cells.data))[order], cells.row[order]))]
    rows = cells.row[order]
    order = order[np.arange(len(rows)) - np.searchsorted(rows, rows) < _FEATURES_A_WORD]
    kept = values[order].astype(np.float32), (cells.row[order], cells.col[order])
    return sparse.csr_array(kept, shape=counts.shape)


def neighbours(weights: Matrix) -> Iterator[tuple[int, int, float]]:
    """For each row, the most similar other rows."""
    has = weights.sign()
    totals = np.maximum(weights.sum(axis=1), 1e-9)
    by_feature, has_by_feature = weights.T.tocsr(), has.T.tocsr()
    for start in range(0, weights.shape[0], _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        # sim(a, b) = Σ (I(a, f) + I(b, f)) over shared features / (Σ I(a, f) + Σ I(b, f))
        shared = (weights[rows] @ has_by_feature).toarray() + (has[rows] @ by_feature).toarray()
        for word, row in enumerate(shared / (totals[rows, None] + totals), start):
            row[word] = 0
            best = np.argpartition(-row, min(_NEIGHBOURS, len(row) - 1))[:_NEIGHBOURS]
            yield from ((word, int(other), float(row[other])) for other in best if row[other])


def _frequent_words(counts: CountSource, side: Side) -> list[str]:
    rows = ((row.value, word) for (_, word), row in counts.scan(OCCURRENCES, (side,)))
    frequent = ((n, word) for n, word in rows if n >= _MIN_FREQUENCY and not is_class(word))
    return [word for _, word in heapq.nlargest(_WORDS, frequent)]


class _Profiles:
    """The feature counts of the nouns or the verbs."""

    def __init__(self, words: list[str]) -> None:
        self.rows = {word: row for row, word in enumerate(words)}
        self._cells = array("q")  # row, column, count, row, ...
        self._floor = 1

    def add(self, word: str, feature: str, number: int) -> None:
        if number >= self._floor and (row := self.rows.get(word)) is not None:
            self._cells.extend((row, crc32(feature.encode()) % _FEATURES, number))
            while len(self._cells) > 3 * _CELLS:
                self._floor += 1
                cells = self._table()
                self._cells = array("q", cells[cells[:, 2] >= self._floor].tobytes())

    def matrix(self) -> Matrix:
        rows, hashes, numbers = self._table().T
        used, columns = np.unique(hashes, return_inverse=True)
        shape = max(len(self.rows), 1), max(len(used), 1)
        return sparse.csr_array((numbers.astype(float), (rows, columns)), shape=shape)

    def _table(self) -> Any:
        return np.frombuffer(self._cells, np.int64).reshape(-1, 3)
