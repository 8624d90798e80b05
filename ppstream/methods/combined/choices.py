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


def choices_for(
    question: Question, around: Surroundings | None, clues: Clues, language: Language
) -> Choices:
    choices = Choices(question, around, clues.object(question.preposition, question.object))
    if around is None:
        _add(choices, "verb", (question.verb,), None, clues, language)
        _add(choices, "noun", question.noun, None, clues, language)
    else:
        for option in around.options:
            _add(choices, option.candidate.kind, option.candidate.keys, option, clues, language)
    return choices


def _add(
    choices: Choices,
    kind: Kind,
    keys: Keys,
    option: Option | None,
    clues: Clues,
    language: Language,
) -> None:
    if kind == "pronoun":
        choices.all.append(Choice(kind, keys, option, _NO_CLUE, _NO_CLUE))
        return
    counted = keys
    if kind == "verb":
        counted = (_reading(keys[0], _OVERRULES_CLAUSE if option else 1, clues, language),)
    pair = clues.pair(kind, counted, choices.pp)
    choices.all.append(Choice(kind, keys, option, pair, clues.triple(pair, choices.pp)))


def _reading(verb: str, margin: int, clues: Clues, language: Language) -> str:
    """With or without its reflexive pronoun, which a query leaves out."""
    own, *others = language.verb_readings(verb)
    for other in others:
        seen = clues.evidence.total(tables.VERBS, own)[0]
        if clues.evidence.total(tables.VERBS, other)[0] > seen * margin:
            return other
    return own
