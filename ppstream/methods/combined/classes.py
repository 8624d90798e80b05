"""Word classes learned from the counts: words that stand in the same slots share a class.

They let a label on "Minister" say something about "Senator". They are kept with the weights, whose
features name them.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.cluster.vq import kmeans2
from scipy.sparse.linalg import svds

from ppstream.methods.combined.terms import Classes
from ppstream.store import tables
from ppstream.store.counts import CountSource

_MIN_SIGHTINGS = 20
_DIMENSIONS = 64
_SIZES = (24, 160)  # a coarse and a fine partition


def learn_classes(counts: CountSource) -> Classes:
    nouns: Counter[tuple[str, str]] = Counter()
    verbs: Counter[tuple[str, str]] = Counter()
    for table in (tables.VERB_TRIPLES, tables.NOUN_TRIPLES):
        for (word, preposition, noun), row in counts.scan(table):
            seen = row.sure + row.ambiguous
            nouns[noun, f"{word} {preposition} _"] += seen
            nouns[noun, f"{preposition} _"] += seen
            own = verbs if table is tables.VERB_TRIPLES else nouns
            own[word, f"_ {preposition} {noun}"] += seen
            own[word, f"_ {preposition}"] += seen
    return {"noun": _cluster(nouns), "verb": _cluster(verbs)}


def _cluster(slots: Counter[tuple[str, str]]) -> dict[str, Sequence[str]]:
    """Positive mutual information, reduced by SVD, then k-means."""
    words: dict[str, int] = {}
    contexts: dict[str, int] = {}
    rows = [words.setdefault(word, len(words)) for word, _ in slots]
    columns = [contexts.setdefault(context, len(contexts)) for _, context in slots]
    matrix = sparse.csr_array((list(slots.values()), (rows, columns)), dtype=float)
    frequent = np.flatnonzero(matrix.sum(axis=1) >= 2 * _MIN_SIGHTINGS)
    if len(frequent) < 4 * max(_SIZES):
        return {}
    matrix = matrix[frequent]
    matrix = matrix[:, np.flatnonzero((matrix > 0).sum(axis=0) >= 5)].tocoo()
    by_word, by_context = matrix.sum(axis=1), matrix.sum(axis=0) ** 0.75
    expected = by_word[matrix.row] * by_context[matrix.col] / by_context.sum()
    # Damped by the count, as rare pairs have inflated mutual information.
    matrix.data = np.log(matrix.data / expected).clip(0) * np.log1p(matrix.data)
    left, values, _ = svds(matrix.tocsr(), _DIMENSIONS, random_state=0)
    vectors = left * values**0.5
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-12
    labels = [kmeans2(vectors, size, iter=25, minit="points", seed=0)[1] for size in _SIZES]
    names = list(words)
    return {
        names[row]: [str(partition[at]) for partition in labels]
        for at, row in enumerate(frequent)
        if not names[row].startswith("<")
    }
