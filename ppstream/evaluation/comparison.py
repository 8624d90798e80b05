"""Several methods on the same cases, beside the baselines and against one another."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ppstream.evaluation.case_files import Case
from ppstream.evaluation.scores import Score, baselines, score
from ppstream.evaluation.statistics import mcnemar
from ppstream.methods.registry import View


@dataclass
class Comparison:
    scores: list[Score]
    baselines: dict[str, float]
    from_sentences: int  # cases; the others were decided from their four words

    def paired_tests(self) -> list[dict[str, Any]]:
        return [paired_test(*pair) for pair in itertools.combinations(self.scores, 2)]

    def as_dict(self) -> dict[str, Any]:
        """The first method's figures stand at the top level too."""
        methods = [each.as_dict() for each in self.scores]
        return {
            **methods[0],
            "from_sentences": self.from_sentences,
            "baselines": self.baselines,
            "methods": methods,
            "paired_tests": self.paired_tests(),
        }


def compare(
    view: View,
    cases: list[Case],
    methods: Sequence[str | None],
    tuples: bool,
    min_confidence: float,
) -> Comparison:
    language, scores = view.language, []
    names = [name or view.default_method for name in methods]
    # All are set up first, so that an unusable one fails before the long part.
    for name, method in {name: view.method(name, min_confidence) for name in names}.items():
        scores.append(score(cases, language, method, tuples, min_confidence))
        scores[-1].method = name
    from_sentences = 0 if tuples else sum(bool(case.text) for case in cases)
    return Comparison(scores, baselines(cases, language), from_sentences)


def paired_test(first: Score, second: Score) -> dict[str, Any]:
    pairs = [(a.right, b.right) for a, b in zip(first.outcomes, second.outcomes, strict=True)]
    only_first, only_second = pairs.count((True, False)), pairs.count((False, True))
    return {
        "first": first.method,
        "second": second.method,
        "only_first_right": only_first,
        "only_second_right": only_second,
        "p": mcnemar(only_first, only_second),
    }
