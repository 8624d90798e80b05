"""The English tables of reproduce.py, all measured on the RRR test set."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import islice

from ppstream import Store
from ppstream.evaluation.scores import Comparison, paired_test
from scripts.corpora import DATA, STORES, paragraphs
from scripts.reproduce.support import (
    REFINED,
    WORKERS,
    counted,
    interval,
    percent,
    refined,
    size,
    table,
)

CORPUS = sorted((DATA / "corpus/en").glob("*.xz"))
TRAIN, TEST = DATA / "cases/en-rrr-train.txt", DATA / "cases/en-rrr-test.txt"

PUBLISHED = {
    "backoff": "84.1 (Collins and Brooks, words as they stand)",
    "hindle-rooth": "78.4 (rebuilt for this set)",
    "ratnaparkhi": "81.9 (970,000 sentences)",
    "pantel-lin": "84.3 (125M words)",
    "combined": "88.1 (the best, with WordNet)",
}
UNSUPERVISED = ("volk", *REFINED)
SAMPLES = (30, 10, 3)  # every nth paragraph: about 0.4M, 1.2M and 4M words


def english() -> Store:
    return counted("en", lambda store: store.ingest(*CORPUS, language="en", workers=WORKERS))


def sample(every: int) -> Store:
    def fill(store: Store) -> None:
        texts = islice(paragraphs(CORPUS), 0, None, every)
        store.ingest_texts(texts, language="en", workers=WORKERS)

    return counted(f"en-one-in-{every}", fill)


@contextmanager
def trained_copy(store: Store) -> Iterator[Store]:
    """Training would change the store's default method, so it gets a copy."""
    path = STORES / f"{store.path.name}-trained"
    shutil.rmtree(path, ignore_errors=True)
    try:
        store.backup(path)
        copy = Store(path, base=False)
        copy.train(TRAIN)
        yield copy
    finally:
        shutil.rmtree(path, ignore_errors=True)


@cache
def measured(every: int) -> tuple[str, Comparison]:
    store = refined(english() if every == 1 else sample(every))
    comparison = store.evaluate_methods(TEST, methods=UNSUPERVISED)
    with trained_copy(store) as copy:
        comparison.scores += copy.evaluate_methods(TEST, methods=["backoff", "combined"]).scores
    return size(store), comparison


def methods() -> None:
    tokens, comparison = measured(1)
    *_, supervised, combined = comparison.scores
    *_, (baseline, accuracy) = comparison.baselines.items()
    rows = [[baseline, "70.4", percent(accuracy)]]
    rows += [
        [f"`{s.method}`", PUBLISHED.get(s.method, ""), percent(s.accuracy), interval(s)]
        for s in comparison.scores
    ]
    table(
        f"English: the {combined.cases:,} RRR test cases, counts from {tokens}",
        ["Method", "Published", "Ours", "95% interval"],
        rows,
    )
    print(
        f"`combined` against `backoff`, paired: p = {paired_test(combined, supervised)['p']:.2g}\n"
    )


def curve() -> None:
    points = [measured(every) for every in (*SAMPLES, 1)]
    table(
        "English: accuracy on the RRR test cases by the amount of text",
        ["Counts from", *(f"`{score.method}`" for score in points[0][1].scores)],
        ([tokens, *(percent(s.accuracy) for s in each.scores)] for tokens, each in points),
    )
