"""Several methods on the same cases, beside the baselines and against one another."""

import itertools
from dataclasses import dataclass
from typing import Any

from ppstream.evaluation.scores import Score
from ppstream.evaluation.statistics import mcnemar


@dataclass
class Comparison:
    scores: list[Score]
    baselines: dict[str, float]
    from_sentences: int  # cases; the others were decided from their four words

    def paired_tests(self) -> list[dict[str, Any]]:
        return [paired_test(*pair) for pair in itertools.combinations(self.scores, 2)]

    def as_dict(self) -> dict[str, Any]:
        """The first method's figures stand at the top level too."""
        methods = [score.as_dict() for score in self.scores]
        return {
            **methods[0],
            "from_sentences": self.from_sentences,
            "baselines": self.baselines,
            "methods": methods,
            "paired_tests": self.paired_tests(),
        }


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
