"""Cuts a sentence's phrases into segments: the pieces that clauses are made of.

A segment starts at punctuation, a subordinator, or a conjunction that follows a verb.
"""

from typing import Final, final

from mypy_extensions import mypyc_attr

from ppstream.analysis import classes as c
from ppstream.analysis.structure import Phrase

_OPENING: Final = c.PUNCTUATION | c.CONJUNCTION
_BORDER: Final = _OPENING | c.SUBORDINATOR | c.VERB
_NOT_FINITE: Final = c.VERB & ~c.FINITE
_IN_GROUP: Final = c.AUXILIARY | c.INFINITIVE | c.PARTICIPLE


@final
@mypyc_attr(acyclic=True)
class Segment:
    """The one that starts at a phrase. Positions count the sentence's phrases; -1 is none."""

    def __init__(self, phrases: list[Phrase], start: int) -> None:
        self.first = at = _after(phrases, start, _OPENING)  # ", und"
        if _is(phrases, at, c.RELATIVE | c.QUESTION_WORD | c.RELATIVE_DETERMINER):  # der; wer
            at += 1
        else:
            at = _after(phrases, at, c.SUBORDINATOR)
        self.has_introducer = at > self.first
        at = _after(phrases, at, ~_BORDER)  # all up to a verb: die Stadt und das Land
        while _is(phrases, at, c.CONJUNCTION) and not _is(
            phrases, at + 1, c.FINITE | c.SUBORDINATOR
        ):
            at = _after(phrases, at + 1, ~_BORDER)
        verb, self.has_verb = at, _is(phrases, at, c.VERB)
        at = group_end = _group_end(phrases, at, True) if self.has_verb else at
        # A finite verb alone opens the Mittelfeld: hat | das Haus | bauen lassen
        if self.has_verb and _is(phrases, at - 1, c.FINITE) and not _is(phrases, at - 2, c.VERB):
            at = _after(phrases, at, ~_BORDER)
            at = _group_end(phrases, at, False) if _is(phrases, at, _NOT_FINITE) else at
        self.end = at

        self.finite_leads = _is(phrases, verb, c.FINITE)
        is_last = group_end == self.end and verb > self.first  # as in a subordinate clause
        self.ends_in_verb = self.has_verb and (is_last or not self.finite_leads)
        # A question word opens a main clause when the verb follows at once.
        self.is_question = (
            self.has_verb and verb == self.first + 1 and _is(phrases, self.first, c.QUESTION_WORD)
        )
        self.opening = _classes(phrases, start, self.first)  # of what comes before the first
        classes = _classes(phrases, self.first, self.end)
        self.has_finite = classes & c.FINITE != 0
        self.has_zu = classes & (c.INFINITIVE_MARK | c.MARKED_INFINITIVE) != 0
        self.reflexive = self.particle = -1  # the first, and the last
        for at in range(self.first, self.end):
            if self.reflexive < 0 and phrases[at].is_a(c.REFLEXIVE):
                self.reflexive = at
            elif phrases[at].is_a(c.PARTICLE):
                self.particle = at


def _is(phrases: list[Phrase], at: int, classes: int) -> bool:
    return 0 <= at < len(phrases) and phrases[at].is_a(classes)


def _after(phrases: list[Phrase], at: int, classes: int) -> int:
    while _is(phrases, at, classes):
        at += 1
    return at


def _group_end(phrases: list[Phrase], at: int, may_end_finite: bool) -> int:
    """gebaut werden soll; bauen zu lassen; bauen ließ"""
    while True:
        if _is(phrases, at + 1, c.INFINITIVE_MARK) and _is(phrases, at + 2, _IN_GROUP):
            at += 2
        elif _is(phrases, at + 1, _IN_GROUP) or (
            may_end_finite and _is(phrases, at, _NOT_FINITE) and _is(phrases, at + 1, c.FINITE_VERB)
        ):
            at += 1
        else:
            return at + 1


def _classes(phrases: list[Phrase], start: int, end: int) -> int:
    classes = 0
    for at in range(start, end):
        classes |= phrases[at].classes
    return classes
