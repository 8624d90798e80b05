"""How well a sentence can stand alone as a dictionary's example."""

from typing import Final

from ppstream.analysis import classes as c
from ppstream.analysis.structure import Analysis

BEST: Final = 100
_FEWEST_WORDS: Final = 7  # of an ideal one
_MOST_WORDS: Final = 18


def quality(text: str, analysis: Analysis) -> int:
    """From 0 to `BEST`: whole, short, self-contained and plain."""
    words, size = analysis.words, len(analysis.words)
    has_main_clause = any(each.finite >= 0 and not each.subordinate for each in analysis.clauses)
    faults = 25 * (not _is_whole(text)) + 25 * (not has_main_clause)
    faults += min(3 * max(_FEWEST_WORDS - size, 0) + max(size - _MOST_WORDS, 0), 40)
    faults += 3 * max(len(analysis.clauses) - 1, 0)
    clutter = analysis.tokens - size  # quotation marks
    for at, word in enumerate(words):
        clutter += word.is_clutter
        if word.is_a(c.POINTS_BACK) and not (at and word.is_a(c.CONJUNCTION)):
            faults += 8 if at else 15
        elif word.is_a(c.THIRD_PERSON):
            faults += 5
        elif not word.is_known or word.is_a(c.NAME):
            faults += 2
        elif not at and word.is_a(c.ADVERB):  # also, then
            faults += 6
    return max(BEST - faults - min(6 * clutter, 24), 0)


def _is_whole(text: str) -> bool:
    return len(text) > 2 and text[0].isupper() and text[-2].isalnum() and text[-1] in ".!?"
