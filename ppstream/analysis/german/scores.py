"""A score is a number in "gewann 2:1", and a noun that may head a PP in "das 2:1 gegen Kiel"."""

import re
from typing import Final

from ppstream.analysis import classes as c
from ppstream.analysis.german.agreement import cells
from ppstream.analysis.words import Word

SCORE: Final = re.compile(r"\d{1,3}:\d{1,3}").fullmatch
SCORE_CELLS: Final = cells("n")
_COUNTED: Final = c.COMMON_NOUN | c.ATTRIBUTE
_NEUTER_ARTICLES: Final = frozenset(["das", "dem", "ein", "einem", "dieses", "diesem"])


def is_result(words: list[Word], at: int) -> bool:
    """Whether it is a noun. Not in "mit 2:1" or "die 2:1 Tore"."""
    if not SCORE(words[at].text) or (at + 1 < len(words) and words[at + 1].is_a(_COUNTED)):
        return False
    if not at:
        return True
    before = words[at - 1]
    is_article = before.is_a(c.PRONOUN) and before.lower in _NEUTER_ARTICLES
    return is_article or before.is_a(c.DETERMINER | c.CONTRACTED | c.ATTRIBUTE)
