"""Fits the network of `combined` that ships with the package. The teacher's labels come first.

python -m scripts.shipped.network [--language CODE] [CORPUS...]      those that were labelled
"""

import random
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import msgpack
import numpy as np
import torch

from ppstream.analysis.language import Language
from ppstream.errors import PpstreamError
from ppstream.memory import prepare_for_analysis
from ppstream.methods.combined.base import Base, write_base
from ppstream.methods.combined.batch import Weigher
from ppstream.methods.combined.clues import Totals
from ppstream.methods.combined.features import feature_names
from ppstream.methods.combined.network import NETWORK_VERSION, network_path, shipped_network
from ppstream.methods.combined.vectors import Vectors, shipped_vectors
from ppstream.store.directory import Directory
from scripts.corpora import Material, command_line, sentences
from scripts.shipped.lessons import Arrays, Taught, lessons
from scripts.shipped.student import VECTOR_SCALE, Student, fit
from scripts.teacher.labels import Heads, analysed, corpus_labels, teacher_labels, treebank_labels
from scripts.teacher.split import counted_store
from scripts.teacher.written import for_training

EPOCHS = 8
RAREST_VALUE = 70  # a feature's value that is seen less often gets no embedding
# The weights of a label, against 1 for the teacher's
WRITTEN, TREEBANK = 2.0, 3.0
# The teacher agrees with itself more than with a treebank, so unscaled scores are overconfident.
# Chosen on the held-out quarter of the open German treebanks.
SCALE = 0.7

Feature = tuple[int, int]  # its position, and a value


def totals(
    snapshots: ExitStack, material: Material, corpora: tuple[Path, ...]
) -> dict[str, Totals]:
    """For each of the `count_shares`. No labelled sentence is among these counts."""
    counts = {
        name: snapshots.enter_context(
            Directory(counted_store(name, material, corpora)).snapshot()
        ).counts
        for name in dict.fromkeys(["counted", *material.count_shares])
        if name != "base"
    }
    if not (base := material.work / "base").exists():
        write_base(counts["counted"], base, {})
    own = {name: Totals(each.rows, None) for name, each in counts.items()}
    return own | {"base": Totals(None, Base(base))}


def by_teacher(material: Material) -> Iterator[Taught]:
    for text, labels in teacher_labels(material):
        analysis = material.language.analyse(text)
        words = {analysis.start(at): at for at in range(len(analysis.words))}
        heads = [labels.get(analysis.start(site.phrase.start), {}) for site in analysis.sites]
        yield Taught(analysis, [{words.get(at, -1): p for at, p in each.items()} for each in heads])


def by_others(labels: dict[str, Heads], language: Language) -> Iterator[Taught]:
    for analysis, heads in analysed(labels, language):
        yield Taught(analysis, [dict.fromkeys(words, 1.0) for words in heads])


def gather(material: Material, corpora: tuple[Path, ...], vectors: Vectors) -> Arrays:
    arrays, draw = Arrays(), random.Random(0)
    language, shares = material.language, material.count_shares
    in_corpora = corpus_labels(material, sentences(corpora, material.code))
    written = for_training(material, [*material.written, *material.written_for_network])
    everyday = for_training(material, material.everyday)
    treebanks = treebank_labels(material)[0] if material.treebank_cases.exists() else {}
    with ExitStack() as snapshots:
        models = {
            name: Weigher(each, language, None, vectors)
            for name, each in totals(snapshots, material, corpora).items()
        }
        for name, taught, weight in [
            ("the teacher's", by_teacher(material), 1.0),
            ("the corpus labels", by_others(in_corpora, language), 1.0),
            ("the written sentences", by_others(written, language), WRITTEN),
            ("the everyday frames", by_others(everyday, language), WRITTEN),
            ("the treebanks", by_others(treebanks, language), TREEBANK),
        ]:
            before = len(arrays)
            for sentence in taught:
                (source,) = draw.choices(list(shares), list(shares.values()))
                arrays.add(lessons(sentence, language), models[source], weight)
            print(f"{len(arrays) - before:,} lessons from {name}", flush=True)
    return arrays


def without_rare_values(arrays: Arrays) -> tuple[dict[str, np.ndarray], list[Feature]]:
    """The columns, with the features numbered anew, and the position and value of each number."""
    columns, size = arrays.columns(), len(arrays.features)
    seen = sum(np.bincount(columns[name].ravel(), minlength=size) for name in ("pp", "option"))
    is_kept = seen >= RAREST_VALUE
    is_kept[0] = True
    numbers = ((is_kept.cumsum() - 1) * is_kept).astype(np.int32)
    columns |= {name: numbers[columns[name]] for name in ("pp", "option")}
    return columns, [feature for feature, at in arrays.features.items() if is_kept[at]]


def packed(student: Student, features: list[Feature], measures: dict[str, int]) -> bytes:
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
    of_pp, of_option = feature_names()
    content = {
        "version": NETWORK_VERSION,
        "features": [*of_pp, *of_option],
        "values": np.array(features[1:], "<i8").tobytes(),
        "measure_rows": measures,
        "matrices": matrices,
    }
    return msgpack.packb(content)


def fitted(material: Material, corpora: tuple[Path, ...], vectors: Vectors) -> bytes:
    """The content of the network's file"""
    torch.manual_seed(0)
    arrays = gather(material, corpora, vectors)
    columns, features = without_rare_values(arrays)
    student = Student(len(features), len(arrays.measures), vectors)
    for epoch, loss in enumerate(fit(student, columns, EPOCHS), 1):
        print(f"epoch {epoch}: loss {loss:.4f}", flush=True)
    return packed(student, features, arrays.measures)


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("corpus", nargs="*", type=Path, help="by default the open corpora")
    parser.add_argument("--output", type=Path, help="a file to write in place of the shipped one")
    arguments = parser.parse_args()
    material, shipped = arguments.material, network_path(arguments.material.code)
    try:
        shipped_network(material.code)
    except PpstreamError:
        sys.exit(f"Delete {shipped} first: no corpus can be counted beside a stale network.")
    try:
        vectors = shipped_vectors(material.code)
    except FileNotFoundError:
        sys.exit("This language has no vectors. `python -m scripts.shipped.vectors` makes them.")
    prepare_for_analysis()
    content = fitted(material, tuple(arguments.corpus) or material.open_corpora, vectors)
    (arguments.output or shipped).write_bytes(content)


if __name__ == "__main__":
    main()
