"""Scores by a model whose cases are not at hand, so that it cannot be fitted again."""

from typing import Any

from ppstream.analysis.language import Language
from ppstream.analysis.structure import Sighting
from ppstream.methods.backoff import Backoff
from ppstream.methods.combined.choices import OWN_CASES, Choice, Choices, Scorer
from ppstream.methods.combined.terms import Term, Terms
from ppstream.methods.combined.weights import LinearModel, Weights

_CLEAR_MOVE = 2.0  # in log-odds
_OVERRULES = 12.0  # more than the network gives any answer


def inherited_scorers(record: dict[str, Any] | None, language: Language) -> list[Scorer]:
    """The record is a whole model, or else has the moves by which a model adjusts the network."""
    if record is None:
        return []
    terms = Terms(language, record["classes"], None)
    if "moves" not in record:
        return [LinearModel(Weights(record["sentence"], record["words"]), terms)]
    return [
        MovedWeights(record["words"], record["moves"], record["in_sentences"], terms),
        KnownCases(Backoff(record["backoff"]), language),
    ]


class MovedWeights:
    """Shifts the lead between two words: the clause's verb and the noun before the PP."""

    def __init__(
        self, trained: dict[str, float], moved: dict[str, float], in_sentences: bool, terms: Terms
    ) -> None:
        """`moved` says how far training took each weight on its way to `trained`."""
        self._trained, self._moved = trained, moved
        self._knows_sentences, self._terms = in_sentences, terms

    def score(self, choices: Choices) -> None:
        if choices.around is not None and not self._knows_sentences:
            return
        rivals = [choice for choice in choices.all if _was_weighed(choice, choices)]
        if len(rivals) != 2:
            return
        first, second = rivals
        ours, theirs = (self._terms.of(choice, choices) for choice in rivals)
        move, then = (
            _sum(weights, ours) - _sum(weights, theirs) for weights in (self._moved, self._trained)
        )
        if move < 0:
            first, second, move, then = second, first, -move, -then
        # Where training has spoken clearly, the lead is at least what it was, however sure the
        # network is of the contrary.
        lacking = max(then - (first.score() - second.score()) - move, 0)
        first.parts[OWN_CASES] += move + lacking * min(move / _CLEAR_MOVE, 1) ** 2


def _sum(weights: dict[str, float], terms: list[Term]) -> float:
    return sum(weights.get(term.name, 0) * term.value for term in terms)


def _was_weighed(choice: Choice, choices: Choices) -> bool:
    if choices.around is None or choice.option is None:
        return True
    site, candidate = choices.around.site, choice.option.candidate
    is_rival = candidate.at == site.clause.verb or candidate.phrase is site.left is not None
    return is_rival and site.sighting is Sighting.AMBIGUOUS


class KnownCases:
    """Keeps the answer to each case itself, however slight the move that it took."""

    def __init__(self, backoff: Backoff, language: Language) -> None:
        self._backoff = backoff
        self._language = language

    def score(self, choices: Choices) -> None:
        question = choices.question
        written, noun, preposition, object = question.words
        for verb in written, self._language.plain_verb(question.verb):
            nouns, cases = self._backoff.cases_of((verb, noun, preposition, object))
            if cases:
                for choice in choices.all:
                    if choice.kind == "noun" and (not choice.option or choice.option.rank < 0):
                        choice.parts[OWN_CASES] += _OVERRULES * (2 * nouns - cases) / cases
                return
