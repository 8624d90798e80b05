"""Tells the Swiss Bussen (fines) from buses, and Massen (measures) from masses."""

from typing import Final

from ppstream.analysis import classes as c
from ppstream.analysis.wordlists import read_table
from ppstream.analysis.words import Word

_CUES: Final = {
    noun.lower(): frozenset([cue.lower() for cue in cues])
    for noun, cues in read_table("german", "sharp_s_nouns.txt", None).items()
}
_REACH: Final = 6  # words to either side


def swiss_reading(words: list[Word], at: int) -> Word:
    """Of a noun whose alternative has ß. Agreement may still choose that one: eine Busse."""
    word = words[at]
    other = word.alternative or word
    if any("ß" in each.text for each in words):
        return word
    lemma = other.lemma.lower()
    for noun, cues in _CUES.items():
        if lemma.endswith(noun):
            front = lemma.removesuffix(noun).rstrip("-")
            near = [front, front.removesuffix("s"), front.removesuffix("en"), front[:-1]]
            if not cues.isdisjoint(near + _neighbours(words, at)):
                return other
    return word


def _neighbours(words: list[Word], at: int) -> list[str]:
    return [
        words[each].lemma.lower()
        for each in range(max(at - _REACH, 0), min(at + _REACH + 1, len(words)))
        if each == at - 1 or words[each].is_a(c.COMMON_NOUN | c.FULL_VERB)
    ]
