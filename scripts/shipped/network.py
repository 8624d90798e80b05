"""Fits the network of `combined` that ships with the package. The teacher's labels come first.

python -m scripts.shipped.network [CORPUS...]      those that were labelled
"""

import random
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import msgpack
import numpy as np
import torch
from ppstream.methods.combined.evidence import Evidence

from ppstream.analysis.language import load_language
from ppstream.analysis.locating import analyse_logged
from ppstream.memory import relax_garbage_collector
from ppstream.methods.combined.base import Base, write_base
from ppstream.methods.combined.clues import Clues
from ppstream.methods.combined.network import network_path
from ppstream.store.directory import Directory
from scripts.corpora import DATA, sentences
from scripts.shipped.lessons import CHOICE_SLOTS, PP_SLOTS, Arrays, Taught, lessons
from scripts.shipped.student import VECTOR_SCALE, Student, fit
from scripts.teacher.label import teacher_labels
from scripts.teacher.labels import Heads, analysed, corpus_labels, treebank_labels, written_labels
from scripts.teacher.split import WORK, counted_store, named_corpora

DAILY_LIFE = Path(__file__).parent / "daily-life.txt"
EPOCHS = 8
SEED = 2  # the best of five on the held-out treebanks, where they differ by up to a point
RAREST_VALUE = 30  # a feature's value that is seen less often gets no embedding
# The share of sentences that see each kind of evidence, so that the network suits any store.
SHARES = {"base": 0.45, "counted": 0.25, "encyclopedias": 0.15, "tenth": 0.1, "hundredth": 0.05}
# The weights of a label, against 1 for the teacher's
WRITTEN, TREEBANK = 2.0, 3.0
# The teacher agrees with itself more than with a treebank, so unscaled scores are overconfident.
# Chosen on the held-out quarter of the open treebanks.
SCALE = 0.65


def evidence(snapshots: ExitStack, corpora: tuple[Path, ...]) -> dict[str, Clues]:
    """No labelled sentence is among these counts."""
    counts = {
        name: snapshots.enter_context(Directory(counted_store(name, corpora)).snapshot()).counts
        for name in SHARES
        if name != "base"
    }
    if not (WORK / "base").exists():
        write_base(counts["counted"], WORK / "base", {})
    return {
        name: Clues(Evidence(counts.get(name), None if name in counts else Base(WORK / "base")))
        for name in SHARES
    }


def by_teacher(text: str, labels: dict[int, dict[int, float]]) -> Taught:
    analysis, starts, _ = analyse_logged(text, None, load_language("de"))
    words = {start: at for at, start in enumerate(starts)}
    heads = [labels.get(starts[site.phrase.start], {}) for site in analysis.sites]
    return Taught(analysis, [{words.get(at, -1): p for at, p in each.items()} for each in heads])


def by_others(labels: dict[str, Heads]) -> Iterator[Taught]:
    for analysis, heads in analysed(labels):
        yield Taught(analysis, [dict.fromkeys(words, 1.0) for words in heads])


def gather(arrays: Arrays, corpora: tuple[Path, ...]) -> None:
    draw = random.Random(0)
    with ExitStack() as snapshots:
        clues, texts = evidence(snapshots, corpora), sentences(list(corpora))
        for name, taught, weight in [
            ("the teacher's", (by_teacher(*each) for each in teacher_labels()), 1.0),
            ("the corpus labels", by_others(corpus_labels(texts)), 1.0),
            (
                "the written sentences",
                by_others(written_labels() | written_labels(DAILY_LIFE)),
                WRITTEN,
            ),
            ("the treebanks", by_others(treebank_labels()[0] if DATA.exists() else {}), TREEBANK),
        ]:
            before = len(arrays)
            for sentence in taught:
                (source,) = draw.choices(list(SHARES), list(SHARES.values()))
                arrays.add(lessons(sentence, clues[source]), weight)
            print(f"{len(arrays) - before:,} lessons from {name}", flush=True)


def without_rare_values(arrays: Arrays) -> tuple[dict[str, np.ndarray], list[tuple[int, object]]]:
    """The columns, with the features numbered anew, and the slot and value of each number."""
    columns, size = arrays.columns(), len(arrays.features)
    seen = sum(np.bincount(columns[name].ravel(), minlength=size) for name in ("pp", "choice"))
    is_kept = seen >= RAREST_VALUE
    numbers = ((is_kept.cumsum() - 1) * is_kept).astype(np.int32)
    columns |= {name: numbers[columns[name]] for name in ("pp", "choice")}
    return columns, [feature for feature, at in arrays.features.items() if is_kept[at]]


def packed(student: Student, features: list[tuple[int, object]], measures: dict[str, int]) -> bytes:
    """In the form that `layers.pyx` reads: a row for each input, as 16-bit integers."""
    matrices = {}
    for name, tensor in student.state_dict().items():
        layer, values = name.partition(".")[0], np.atleast_2d(tensor.numpy())
        if name.endswith("weight") and layer in (
            "sentence",
            "context",
            "word",
            "setting",
            "similar",
        ):
            values = values.T * (VECTOR_SCALE if layer in ("context", "word") else 1)
        if layer in ("sentence_score", "slopes", "similar_score"):
            values = values * SCALE
        step = float(abs(values).max()) / (2**15 - 1)
        matrices[name] = values.shape[1], step, np.round(values / step).astype("<i2").tobytes()
    rows: list[dict[object, int]] = [{} for _ in range(PP_SLOTS + CHOICE_SLOTS)]
    for number, (slot, value) in enumerate(features[1:], 1):
        rows[slot][value] = number
    content = {
        "pp_rows": rows[:PP_SLOTS],
        "choice_rows": rows[PP_SLOTS:],
        "measure_rows": measures,
        "matrices": matrices,
    }
    return msgpack.packb(content)


def main() -> None:
    relax_garbage_collector()
    torch.manual_seed(SEED)
    arrays = Arrays()
    gather(arrays, named_corpora())
    columns, features = without_rare_values(arrays)
    student = Student(len(features), len(arrays.measures))
    for epoch, loss in enumerate(fit(student, columns, EPOCHS), 1):
        print(f"epoch {epoch}: loss {loss:.4f}", flush=True)
    network_path("de").write_bytes(packed(student, features, arrays.measures))


if __name__ == "__main__":
    main()
