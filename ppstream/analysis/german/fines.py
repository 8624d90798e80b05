"""Tells the Swiss Bussen (fines) from buses. Without evidence, they are buses."""

import re
from typing import Final

from ppstream.analysis import classes as c
from ppstream.analysis.wordlists import read_table
from ppstream.analysis.words import Word

_CUES: Final = read_table("german", "fines.txt", None)
_MODIFIED: Final = re.compile(
    rf"(?:{'|'.join(_CUES['modifier'])}) (?:s|e?n)? [- ]? buße", re.VERBOSE | re.IGNORECASE
).search
_NEARBY: Final = frozenset(_CUES["nearby"])
_AMOUNT: Final = re.compile(
    r"Franken\ Buss | [Bb]ussen?\ (?:von|bis|in\ Höhe)\ (?:\S+\ ){1,3} Franken", re.VERBOSE
).search
_REACH: Final = 6  # words to either side


def is_fine(words: list[Word], at: int, lemma: str) -> bool:
    """`lemma` is the word's other reading. Agreement may still choose that one: eine Busse."""
    if not lemma.lower().endswith("buße") or any("ß" in word.text for word in words):
        return False
    near = words[max(at - _REACH, 0) : at + _REACH + 1]
    adjective = words[at - 1].lemma if at and words[at - 1].is_a(c.ATTRIBUTE) else ""
    return bool(
        _MODIFIED(f"{adjective} {lemma}") or _AMOUNT(" ".join([word.text for word in near]))
    ) or not _NEARBY.isdisjoint([word.lemma for word in near])
