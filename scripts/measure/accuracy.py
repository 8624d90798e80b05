"""Accuracy on de-dev by the shared scorer, and the learning curve.

python -m scripts.measure.accuracy [--curve]      --curve also redraws docs/learning-curve.svg
"""

import os
import random
import sys
import tempfile
from pathlib import Path

from ppstream import Store
from scripts.corpora import DATA, ROOT, full_store, logged_sentences, score, without_store

DEV = DATA / "cases/de-dev.jsonl"
HEADS = DATA / "cases/de-dev-heads.jsonl"
CURVE_WORDS = [100_000, 300_000, 1_000_000, 3_000_000, 10_000_000]


def table(full: Path) -> None:
    own = ("--store", full, "--no-base")
    with without_store():
        for name, options in {
            "combined, no store": (),
            "encoder, no store": ("--method", "encoder"),
            "combined, full corpus": own,
            "volk, full corpus": (*own, "--method", "volk"),
        }.items():
            print(name, flush=True)
            print("  every PP's head", score(HEADS, *options))
            print("  noun or verb   ", score(DEV, *options))
            print("  four words     ", score(DEV, *options, "--tuples"))


def curve(full: Store) -> None:
    """One store that grows by sentences drawn at random from the full corpus."""
    import matplotlib.pyplot as plt

    texts = logged_sentences(full)
    random.Random(0).shuffle(texts)
    points: dict[int, dict[str, dict[str, float]]] = {}

    def measure(words: int, path: Path) -> None:
        options = ("--store", path, "--no-base", "--method")
        points[words] = {method: score(DEV, *options, method) for method in ("combined", "volk")}
        print(
            f"{words:>12,}",
            {method: row["accuracy"] for method, row in points[words].items()},
            flush=True,
        )

    with tempfile.TemporaryDirectory() as folder:
        store, words = Store(folder), 0
        for wanted in CURVE_WORDS:
            part = []
            while words < wanted:
                part.append(texts.pop())
                words += part[-1].count(" ") + 1
            store.ingest_texts(part, workers=os.cpu_count() or 1)
            measure(wanted, store.path)
    measure(words + sum(text.count(" ") + 1 for text in texts), full.path)

    figure, axes = plt.subplots(figsize=(6.4, 3.6), layout="constrained")
    for method in ("combined", "volk"):
        accuracy = [100 * row[method]["accuracy"] for row in points.values()]
        margin = [100 * row[method]["interval"] for row in points.values()]
        axes.errorbar(list(points), accuracy, margin, marker="o", capsize=3, label=method)
    axes.set(xscale="log", xlabel="words in the store", ylabel="accuracy on de-dev (%)")
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    figure.savefig(ROOT / "docs/learning-curve.svg", metadata={"Date": None})


if __name__ == "__main__":
    corpus = full_store()
    table(corpus.path)
    if "--curve" in sys.argv:
        curve(corpus)
