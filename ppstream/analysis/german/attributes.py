"""Finds the start of a phrase with others inside it: die [von der Regierung] geplante Reform."""

from typing import Final

from ppstream.analysis import classes as c
from ppstream.analysis.german.agreement import (
    ANY,
    CONTRACTED_ARTICLES,
    DETERMINERS,
    adjective_cells,
)
from ppstream.analysis.german.prepositions import GOVERNED
from ppstream.analysis.structure import Phrase
from ppstream.analysis.words import Word

_MOST_INNER: Final = 6  # phrases
_INNER: Final = c.NP | c.PP | c.REFLEXIVE | c.INFINITIVE_MARK
_JOINTS: Final = c.COMMA | c.CONJUNCTION
_DETERMINERS: Final = c.DETERMINER | c.RELATIVE_DETERMINER


def opener_of(phrases: list[Phrase], words: list[Word], adjective: int, noun: int) -> int:
    """Which of the phrases so far waits for this adjective and its noun; -1 if none does."""
    last = len(phrases) - 1
    for at in range(last, max(last - _MOST_INNER, -1), -1):
        phrase = phrases[at]
        if at < last and not phrase.is_open and (allowed := _awaited(phrase, words)):
            shown = adjective_cells(words[adjective].lower, True)
            if allowed & shown & _cells_of(words[noun]):
                return at
        joins = phrase.is_a(_JOINTS) and at < last and _may_join(words, phrase.start)
        if not (phrase.is_a(_INNER) or joins) or phrase.form in ("conjoined", "conjunct"):
            break
    return -1


def _may_join(words: list[Word], at: int) -> bool:
    """die neue, von ihr geplante; die in Bonn und Köln lebende"""
    return words[at].is_a(c.CONJUNCTION) or (at > 0 and words[at - 1].is_a(c.ATTRIBUTE))


def _awaited(phrase: Phrase, words: list[Word]) -> int:
    """The cells of the noun that a phrase still lacks; 0 if it is whole."""
    first, last = words[phrase.start], words[phrase.end - 1]
    governed = GOVERNED.get(first.lemma, ANY) if first.is_a(c.PREPOSITION) else ANY
    if last.is_a(c.NOMINAL | c.PRONOUN) or phrase.form in ("conjoined", "conjunct"):
        return 0
    for at in range(phrase.start, phrase.end):
        word = words[at]
        if word.is_a(c.CONTRACTED):  # but "am 3." is a date
            return 0 if last.text[-1] == "." else CONTRACTED_ARTICLES[word.lower[-1]]
        if word.is_a(_DETERMINERS):
            return governed & DETERMINERS.get(word.lower, ANY)
    is_open = first.is_a(c.PREPOSITION) and last.is_a(c.PREPOSITION | c.NUMBER | c.ATTRIBUTE)
    return governed if is_open else 0


def _cells_of(noun: Word) -> int:
    """Of any of its readings"""
    if noun.is_a(c.NAME) or not noun.cells:
        return ANY
    return noun.cells | (0 if noun.alternative is None else _cells_of(noun.alternative))
