"""Turns labelled sentences into the arrays that the network of `combined` is fitted on."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from ppstream.methods.combined.choices import Choices, Chooser

from ppstream.analysis.language import load_language
from ppstream.analysis.structure import Analysis, Reason
from ppstream.errors import InputError
from ppstream.methods.combined.clues import Clues
from ppstream.methods.combined.features import choice_features, context_words, pp_features
from ppstream.methods.combined.vectors import shipped_vectors
from ppstream.methods.decision import Question

PP_SLOTS, CHOICE_SLOTS, MEASURE_SLOTS = 37, 32, 23  # the most that there are
_AS_FOUR_WORDS = (Reason.AFTER_NOUN, Reason.FROZEN_PP, Reason.SUPPORT_VERB_UNIT)


class Taught(NamedTuple):
    analysis: Analysis
    heads: list[dict[int, float]]  # for each site, the probability of each word; empty if unknown


class Lesson(NamedTuple):
    choices: Choices
    targets: list[float]  # for each choice; the rest of 1 is for none of them


def lessons(sentence: Taught, clues: Clues) -> Iterator[Lesson]:
    """Each PP in its sentence and, if it is a case in the sense of slide 9, as four words too."""
    german, analysis = load_language("de"), sentence.analysis
    chooser = Chooser(clues, german)
    for around, heads in zip(german.surroundings(analysis), sentence.heads, strict=True):
        site, candidates = around.site, [option.candidate for option in around.options]
        targets = [min(sum(heads.get(at, 0) for at in each.positions), 1) for each in candidates]
        if not heads or sum(targets) > 1.1:  # a treebank may allow both copula and predicate
            continue
        question = Question.from_site(site, analysis)
        yield Lesson(chooser.choices(question, around), targets)
        if site.left and site.reason in _AS_FOUR_WORDS:
            pairs = list(zip(candidates, targets, strict=True))
            verb = sum(target for each, target in pairs if each.kind == "verb")
            noun = sum(
                t for each, t in pairs if each.kind == "noun" and each.at < site.phrase.start
            )
            try:
                words = german.plain_verb(question.verb), *question.words[1:]
                choices = chooser.choices(Question.from_words(german, *words), None)
            except InputError:
                continue
            if verb + noun > 0.7:
                yield Lesson(choices, [verb / (verb + noun), noun / (verb + noun)])


class Arrays:
    """Lessons as numbers. A feature's value and a measure's name are numbered as they turn up."""

    def __init__(self) -> None:
        self.features: dict[tuple[int, object], int] = {(-1, None): 0}  # 0 fills a short list
        self.measures: dict[str, int] = {"": 0}
        self._columns: dict[str, array] = {
            **{name: array("i") for name in ("pp", "context", "choice", "word", "size", "measure")},
            **{name: array("f") for name in ("value", "target", "weight")},
        }

    def __len__(self) -> int:
        return len(self._columns["size"])

    def add(self, found: Iterable[Lesson], weight: float = 1.0) -> None:
        columns, vectors = self._columns, shipped_vectors("de")
        for choices, targets in found:
            columns["pp"].extend(self._numbered(pp_features(choices), 0, PP_SLOTS))
            columns["context"].extend(map(vectors.number, context_words(choices)))
            columns["size"].append(len(targets))
            columns["weight"].append(weight)
            columns["target"].extend(targets)
            for choice in choices.all:
                features = choice_features(choice, choices)
                columns["choice"].extend(self._numbered(features, PP_SLOTS, CHOICE_SLOTS))
                columns["word"].append(vectors.number(choice.keys))
                measures = choice.pair.measures + choice.triple.measures + choices.pp.measures
                measures += [("", 0.0)] * (MEASURE_SLOTS - len(measures))
                names = self.measures
                columns["measure"].extend([names.setdefault(n, len(names)) for n, _ in measures])
                columns["value"].extend([value for _, value in measures])

    def columns(self) -> dict[str, np.ndarray]:
        widths = defaultdict(int, pp=PP_SLOTS, context=3, choice=CHOICE_SLOTS)
        widths |= {"measure": MEASURE_SLOTS, "value": MEASURE_SLOTS}
        return {
            name: np.asarray(column).reshape((-1, widths[name]) if widths[name] else -1)
            for name, column in self._columns.items()
        }

    def _numbered(self, values: list[object], first_slot: int, width: int) -> list[int]:
        known = self.features
        numbers = [known.setdefault(pair, len(known)) for pair in enumerate(values, first_slot)]
        return numbers + [0] * (width - len(numbers))
