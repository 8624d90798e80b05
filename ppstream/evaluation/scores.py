"""Scores decisions against cases. A missed PP or an abstention counts as wrong."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from ppstream.analysis.language import Language
from ppstream.annotation import PP, annotate
from ppstream.errors import InputError
from ppstream.evaluation.case_files import Case
from ppstream.evaluation.statistics import wilson_interval
from ppstream.methods.decision import Decision, Method, Question

# The rows of the table by level: these, then any others by name, then the undecided ones.
_FIRST_LEVELS = (
    *("support verb unit", "quadruple", "triple", "pair", "preposition"),
    *("noun threshold", "verb threshold"),
)
_LAST_LEVELS = ("default", "undecided", "not found")


class Outcome(NamedTuple):
    case: Case
    decision: Decision | None  # None: the PP was not found
    head: int = -1  # offset of the word that was chosen

    @property
    def right(self) -> bool:
        if self.case.names_head and self.head >= 0:
            return self.head == self.case.head
        return self.decision is not None and self.decision.attachment == self.case.attachment

    @property
    def level(self) -> str:
        return self.decision.level if self.decision else "not found"

    @property
    def covered(self) -> bool:
        """Decided, and by more than a default."""
        return bool(self.decision and self.decision.attachment and not self.decision.is_default)


class Mistake(NamedTuple):
    method: str
    id: str
    verb: str
    noun: str
    preposition: str
    object: str
    gold: str
    answer: str | None
    level: str
    confidence: float | None
    reason: str
    text: str


@dataclass
class Score:
    ERROR_COLUMNS = Mistake._fields

    outcomes: list[Outcome]
    method: str = ""

    @property
    def cases(self) -> int:
        return len(self.outcomes)

    @property
    def accuracy(self) -> float:
        return sum(outcome.right for outcome in self.outcomes) / self.cases

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of the accuracy."""
        return wilson_interval(sum(outcome.right for outcome in self.outcomes), self.cases)

    @property
    def coverage(self) -> float:
        return sum(outcome.covered for outcome in self.outcomes) / self.cases

    @property
    def covered_accuracy(self) -> float | None:
        """The accuracy that Volk's slides report: on the covered cases alone."""
        covered = [outcome.right for outcome in self.outcomes if outcome.covered]
        return sum(covered) / len(covered) if covered else None

    def levels(self) -> list[dict[str, Any]]:
        """Slide 45's table."""
        total = Counter(outcome.level for outcome in self.outcomes)
        right = Counter(outcome.level for outcome in self.outcomes if outcome.right)
        others = sorted(total.keys() - {*_FIRST_LEVELS, *_LAST_LEVELS})
        return [
            {"level": level, "cases": total[level], "accuracy": right[level] / total[level]}
            for level in (*_FIRST_LEVELS, *others, *_LAST_LEVELS)
            if level in total
        ]

    def errors(self) -> list[Mistake]:
        mistakes = []
        for case, decision, _ in (outcome for outcome in self.outcomes if not outcome.right):
            answer = (
                (decision.attachment, decision.level, decision.confidence, decision.reason)
                if decision
                else (None, "not found", None, "")
            )
            mistakes.append(
                Mistake(self.method, case.id, *case.words, case.attachment, *answer, case.text)
            )
        return mistakes

    def as_dict(self) -> dict[str, Any]:
        figures = ("method", "cases", "accuracy", "interval", "coverage", "covered_accuracy")
        return {**{name: getattr(self, name) for name in figures}, "levels": self.levels()}


def score(
    cases: Sequence[Case],
    language: Language,
    method: Method,
    tuples: bool,
    min_confidence: float = 0.0,
) -> Score:
    """From each case's sentence if it has one, unless `tuples` asks for its four words."""

    @lru_cache(maxsize=1)  # the cases of a sentence follow one another
    def pps(text: str) -> dict[int, PP]:
        try:
            return {pp.start: pp for pp in annotate(text, language, method, min_confidence)}
        except InputError:
            return {}

    def outcome(case: Case) -> Outcome:
        if case.text and not tuples:
            pp = pps(case.text).get(case.start)
            head = pp.head.start if pp and pp.head else -1
            return Outcome(case, pp.decision if pp else None, head)
        if (question := as_question(case, language)) is None:
            return Outcome(case, None)
        return Outcome(case, method.decide(question).unless_below(min_confidence))

    return Score(list(map(outcome, cases)))


def as_question(case: Case, language: Language) -> Question | None:
    try:
        return Question.from_words(language, *case.words)
    except InputError:
        # A benchmark has the odd punctuation mark for a word, which a query would refuse.
        if not all(case.words[:3]):
            return None
        object = (case.object,) if case.object else ()
        return Question(case.verb, (case.noun,), case.preposition, object, words=case.words)


def baselines(cases: Sequence[Case], language: Language) -> dict[str, float]:
    """The accuracy of rules that know no counts. The last one is Ratnaparkhi's."""
    genitive = language.genitive_preposition
    nouns = sum(case.attachment == "noun" for case in cases)
    by_genitive = sum(
        (case.preposition.lower() == genitive) == (case.attachment == "noun") for case in cases
    )
    return {
        "always noun": nouns / len(cases),
        "always verb": (len(cases) - nouns) / len(cases),
        f"noun for '{genitive}', else verb": by_genitive / len(cases),
    }
