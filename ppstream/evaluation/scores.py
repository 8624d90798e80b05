"""Scores decisions against cases. A missed PP or an abstention counts as wrong."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from ppstream.analysis.language import load_language
from ppstream.annotation import annotate
from ppstream.errors import InputError
from ppstream.evaluation.cases import Case
from ppstream.methods.decision import Decision, Method, Question
from ppstream.methods.volk import LEVELS


class Outcome(NamedTuple):
    case: Case
    decision: Decision | None  # None: the PP was not found

    @property
    def right(self) -> bool:
        return self.decision is not None and self.decision.attachment == self.case.attachment

    @property
    def level(self) -> str:
        return self.decision.level if self.decision else "not found"


def judge(
    case: Case, language: str, method: Method, tuples: bool, min_confidence: float = 0.0
) -> Outcome:
    try:
        if tuples or not case.text:
            words = (case.verb, case.noun, case.preposition, case.object)
            decision = method.decide(Question.from_words(load_language(language), *words))
            return Outcome(case, decision.unless_below(min_confidence))
        pps = annotate(case.text, language, method, min_confidence)
    except InputError:
        return Outcome(case, None)
    return Outcome(case, next((pp.decision for pp in pps if pp.start == case.start), None))


@dataclass
class Score:
    outcomes: list[Outcome]

    @property
    def cases(self) -> int:
        return len(self.outcomes)

    @property
    def accuracy(self) -> float:
        return sum(outcome.right for outcome in self.outcomes) / self.cases

    @property
    def interval(self) -> float:
        """Half the width of the 95% interval around the accuracy."""
        return 1.96 * math.sqrt(self.accuracy * (1 - self.accuracy) / self.cases)

    @property
    def coverage(self) -> float:
        """The share of cases that were decided by more than a default."""
        decisions = [outcome.decision for outcome in self.outcomes]
        return (
            sum(bool(d and d.attachment and d.level != "default") for d in decisions) / self.cases
        )

    def levels(self) -> list[dict[str, Any]]:
        """Slide 45's table."""
        total = Counter(outcome.level for outcome in self.outcomes)
        right = Counter(outcome.level for outcome in self.outcomes if outcome.right)
        order = [level for level in LEVELS if level in total] + sorted(total.keys() - set(LEVELS))
        return [
            {"level": level, "cases": total[level], "accuracy": right[level] / total[level]}
            for level in order
        ]

    def as_dict(self) -> dict[str, Any]:
        figures = ("cases", "accuracy", "interval", "coverage")
        return {**{name: getattr(self, name) for name in figures}, "levels": self.levels()}
