"""Sets brackets aside, so that a sentence is read as if they were not there."""

from typing import Final

from ppstream.analysis import classes as c
from ppstream.analysis.german.orthography import ORTHOGRAPHY
from ppstream.analysis.words import Word

_BEFORE_NUMBER: Final = ORTHOGRAPHY.abbreviations_before_number


def reading_order(words: list[Word]) -> list[int]:
    """The sentence's own words, then each bracket's. Marks that shape no phrase are left out."""
    order: list[int] = []
    opened: list[int] = []  # where in the order each open bracket is
    asides: list[int] = []
    for at, word in enumerate(words):
        if word.is_a(c.QUOTE) or (word.is_a(c.STOP) and _abbreviates(words, at)):
            continue
        if word.is_a(c.OTHER) and word.role == "pictograph" and not _parts_nouns(words, order, at):
            continue
        order.append(at)
        if word.is_a(c.OPENING):
            opened.append(len(order) - 1)
        elif word.is_a(c.CLOSING) and opened:
            start = opened.pop()
            asides += order[start:]
            del order[start:]
    return order + asides if asides else order


def _parts_nouns(words: list[Word], order: list[int], at: int) -> bool:
    """Bonn ➡️ Köln"""
    follows_noun = bool(order) and words[order[-1]].is_a(c.NOMINAL)
    return follows_noun and at + 1 < len(words) and words[at + 1].is_a(c.NOMINAL | c.NUMERAL)


def _abbreviates(words: list[Word], stop: int) -> bool:
    """Art. 5"""
    return (
        0 < stop < len(words) - 1
        and words[stop - 1].text in _BEFORE_NUMBER
        and words[stop].text == "."
        and not words[stop + 1].text[0].isupper()
        and words[stop + 1].text[0].isalnum()
    )
