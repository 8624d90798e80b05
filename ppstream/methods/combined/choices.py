"""A PP as a choice among words, each with its clues and, once it is scored, its contributions."""

from typing import Final, Protocol

from ppstream.analysis.candidates import Kind
from ppstream.analysis.language import Language
from ppstream.analysis.structure import Keys
from ppstream.analysis.surroundings import Option, Surroundings
from ppstream.methods.combined.clues import Clue, Clues, ObjectClue, PairClue
from ppstream.methods.decision import Question, winner
from ppstream.store import tables

# The contributions, as positions in `Choice.parts`
PAIR: Final = 0
TRIPLE: Final = 1
PP_ITSELF: Final = 2
SENTENCE: Final = 3
SIMILAR_WORDS: Final = 4
OWN_CASES: Final = 5

_NO_CLUE: Final = PairClue()
# In a sentence, a verb is read with or without "sich" against its clause only if that reading is
# this many times as frequent.
_OVERRULES_CLAUSE: Final = 20
_CACHED_VERBS: Final = 10_000


class Choice:
    def __init__(
        self, kind: Kind, keys: Keys, option: Option | None, pair: PairClue, triple: Clue
    ) -> None:
        self.kind = kind
        self.keys = keys
        self.option = option  # in a sentence
        self.pair = pair
        self.triple = triple
        self.parts = [0.0] * (OWN_CASES + 1)
        self.probability = 0.0

    def score(self) -> float:
        total = 0.0
        for part in self.parts:
            total += part
        return total


class Choices:
    def __init__(self, question: Question, around: Surroundings | None, pp: ObjectClue) -> None:
        self.question = question
        self.around = around  # None for four words alone
        self.pp = pp
        self.all: list[Choice] = []
        self.nothing: float | None = None  # the score of "the head is none of these"

    def ranked(self) -> list[Choice]:
        return sorted(self.all, key=_improbability)

    def winner(self) -> Choice:
        for choice in self.all:
            if choice.probability > 0.5:
                return choice
        ranked = self.ranked()
        return ranked[winner([(choice.kind, choice.probability) for choice in ranked])]


def _improbability(choice: Choice) -> float:
    return -choice.probability


class Scorer(Protocol):
    def score(self, choices: Choices) -> None:
        """Adds to each choice's contributions."""


class Chooser:
    """Finds the choices of a PP, and their clues."""

    def __init__(self, clues: Clues, language: Language) -> None:
        self._clues = clues
        self._language = language
        self._other_readings: dict[str, tuple[Keys, int, int]] = {}

    def choices(self, question: Question, around: Surroundings | None) -> Choices:
        pp = self._clues.object(question.preposition, question.object)
        choices = Choices(question, around, pp)
        if around is None:
            choices.all.append(self._choice("verb", (question.verb,), None, pp))
            choices.all.append(self._choice("noun", question.noun, None, pp))
        else:
            for option in around.options:
                candidate = option.candidate
                choices.all.append(self._choice(candidate.kind, candidate.keys, option, pp))
        return choices

    def _choice(self, kind: Kind, keys: Keys, option: Option | None, pp: ObjectClue) -> Choice:
        if kind == "pronoun":
            return Choice(kind, keys, option, _NO_CLUE, _NO_CLUE)
        counted = keys
        if kind == "verb":
            other, its_uses, own_uses = self._other_reading(keys[0])
            counted = other if its_uses > own_uses * (_OVERRULES_CLAUSE if option else 1) else keys
        pair = self._clues.pair(kind, counted, pp)
        return Choice(kind, keys, option, pair, self._clues.triple(pair, pp))

    def _other_reading(self, verb: str) -> tuple[Keys, int, int]:
        """With or without its reflexive pronoun, which a query leaves out; and the uses of both."""
        found = self._other_readings.get(verb)
        if found is None:
            if len(self._other_readings) >= _CACHED_VERBS:
                self._other_readings.clear()
            other, total = self._language.verb_readings(verb)[-1], self._clues.evidence.total
            found = (other,), total(tables.VERBS, other)[0], total(tables.VERBS, verb)[0]
            self._other_readings[verb] = found
        return found
