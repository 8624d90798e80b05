"""Fits the weights that ship with the package, from the open sets only. Build the base first.

python -m scripts.shipped.weights
"""

import random
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from ppstream import Store
from ppstream.analysis.language import load_language
from ppstream.analysis.structure import Reason
from ppstream.evaluation.cases import Case, read_cases
from ppstream.evaluation.training import Lesson, examples, sentence_lessons, word_lessons
from ppstream.memory import relax_garbage_collector
from ppstream.methods.combined.base import Base, base_path
from ppstream.methods.combined.classes import learn_classes
from ppstream.methods.combined.evidence import Evidence
from ppstream.methods.combined.fitting import Design, fit
from ppstream.methods.combined.weights import Classes, Weights, save_weights
from ppstream.store.counts import Counts, CountSource
from ppstream.store.directory import Directory
from ppstream.store.log import fingerprint
from ppstream.store.tables import Key, Row, Table
from scripts.corpora import DATA, FULL, OPEN, full_store, logged_sentences, sentences
from scripts.measure.phrases import judged_sites

LABELS = Path(__file__).parent / "model-labels.tsv"
GOLD_WEIGHT = 2.0  # of a treebank's label against a model's
# The share of examples that see each kind of evidence, so that the weights suit any store.
SHARES = {"full": 0.62, "base": 0.22, "tenth": 0.1, "hundredth": 0.06}
# Both chosen on de-extra-noncommercial. Model labels agree with each other more than with
# treebanks, so unscaled weights are overconfident; the smallest ones only cost start-up time.
SCALE = 0.8
SMALLEST_SHIPPED = 0.045


class Without:
    """Counts less those of the labelled sentences, which must not be evidence for themselves."""

    def __init__(self, counts: CountSource, labelled: CountSource) -> None:
        self._counts, self._labelled, self.scan = counts, labelled, counts.scan

    def get(self, table: Table[Row], key: Key) -> Row:
        pairs = zip(self._counts.get(table, key), self._labelled.get(table, key), strict=True)
        return table.make([max(all_of - own, 0) for all_of, own in pairs])


def model_labelled(texts: list[str]) -> list[Case]:
    rows = [line.split("\t") for line in LABELS.read_text().splitlines() if line[0] != "#"]
    wanted = {row[0] for row in rows}
    found = {key: text for text in texts if (key := fingerprint(text)[:6].hex()) in wanted}
    return [
        Case(key, "", "", "", "", label, found[key], int(start), int(head))
        for key, start, label, head in rows
        if key in found
    ]


def as_four_words(lessons: list[Lesson]) -> list[Case]:
    """The lessons that are cases in the sense of slide 9, as a query would give them."""
    return [
        Case("", load_language("de").plain_verb(question.verb), *question.words[1:], attachment)
        for question, attachment, _ in lessons
        if question.site and question.site.left and attachment != "other"
        if question.site.reason in (Reason.AFTER_NOUN, Reason.FROZEN_PP, Reason.SUPPORT_VERB_UNIT)
    ]


def fit_shipped(
    silver: list[Lesson], gold: list[Lesson], sources: dict[str, Evidence], classes: Classes
) -> dict[str, float]:
    drawn = random.Random(0).choices(list(SHARES), list(SHARES.values()), k=len(silver))
    from_silver = [
        example
        for name, evidence in sources.items()
        for example in examples(
            (lesson for lesson, source in zip(silver, drawn, strict=True) if source == name),
            evidence,
            load_language("de"),
            classes,
        )
    ]
    from_gold = list(examples(gold, sources["full"], load_language("de"), classes, GOLD_WEIGHT))
    print(f"{len(from_silver):,} model-labelled and {len(from_gold):,} gold examples", flush=True)
    weights = fit(Design(from_silver + from_gold), {})
    return {name: round(w * SCALE, 3) for name, w in weights.items() if abs(w) >= SMALLEST_SHIPPED}


def reliability() -> dict[str, float]:
    """How often the open treebanks agree with each rule that places a PP after no noun."""
    seen, right = Counter[str](), Counter[str]()
    for _, site, is_right in judged_sites("de-train-heads"):
        if not site.left:
            seen[site.reason.value] += 1
            right[site.reason.value] += is_right
    return {reason: round((right[reason] + 1) / (seen[reason] + 2), 3) for reason in seen}


def main() -> None:
    relax_garbage_collector()
    store, german = full_store(), load_language("de")
    texts = logged_sentences(store)
    labelled = model_labelled(texts + list(sentences([path for path in OPEN if path not in FULL])))
    labelled_texts = {case.text for case in labelled}
    others = [text for text in texts if text not in labelled_texts]
    with tempfile.TemporaryDirectory() as folder, ExitStack() as snapshots:

        def counts_of(path: Path) -> Counts:
            return snapshots.enter_context(Directory(path).snapshot()).counts

        def counted(name: str, part: list[str]) -> Counts:
            Store(Path(folder, name)).ingest_texts(part)
            return counts_of(Path(folder, name))

        full = counts_of(store.path)
        own = counted("labelled", [text for text in texts if text in labelled_texts])
        sources = {
            "full": Evidence(Without(full, own), None),
            "base": Evidence(Without(Base(base_path("de")), own), None),
            "tenth": Evidence(counted("tenth", others[::10]), None),
            "hundredth": Evidence(counted("hundredth", others[::100]), None),
        }
        classes, gold = learn_classes(full), read_cases([DATA / "cases/de-train.jsonl"])
        silver = list(sentence_lessons(labelled, german))
        sentence = fit_shipped(silver, list(sentence_lessons(gold, german)), sources, classes)
        silver = list(word_lessons(as_four_words(silver), german))
        words = fit_shipped(silver, list(word_lessons(gold, german)), sources, classes)
    weights = Weights(sentence, words, reliability(), classes)
    save_weights(weights, "de")
    print(f"{len(sentence):,} and {len(words):,} weights; {weights.reliability}")


if __name__ == "__main__":
    main()
