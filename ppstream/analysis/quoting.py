"""How well a sentence can stand alone as a dictionary's example."""

import re
from typing import Final

from ppstream.analysis.structure import Analysis

BEST: Final = 100
_FEWEST_WORDS: Final = 7  # of an ideal one
_MOST_WORDS: Final = 18
_IS_WHOLE: Final = re.compile(r"[A-ZÄÖÜ].*\w[.!?]").fullmatch
_CLUTTER: Final = frozenset("( ) [ ] / | : ; – … @ # * = +".split())
# Tags of words that point to an earlier sentence: dieser, das, deshalb, aber; this, those, but
_POINTS_BACK: Final = frozenset(["PDS", "PDAT", "PROAV", "PAV", "KON", "DT0", "CJC"])
_THIRD_PERSON: Final = frozenset("er sie ihn ihm ihnen he she they him them".split())


def quality(text: str, analysis: Analysis) -> int:
    """From 0 to `BEST`: whole, short, self-contained and plain."""
    words, size = analysis.words, len(analysis.words)
    has_main_clause = any(each.finite >= 0 and not each.subordinate for each in analysis.clauses)
    faults = 25 * (not _IS_WHOLE(text)) + 25 * (not has_main_clause)
    faults += min(3 * max(_FEWEST_WORDS - size, 0) + max(size - _MOST_WORDS, 0), 40)
    faults += 3 * max(len(analysis.clauses) - 1, 0)
    clutter = analysis.tokens - size  # quotation marks
    for at, word in enumerate(words):
        if word.code == "C" or word.code == "Y":
            clutter += not word.text.isalpha()
        else:
            clutter += word.text in _CLUTTER or (word.code == "E" and word.text.isupper())
        if word.tag in _POINTS_BACK and (not at or word.tag not in ("KON", "CJC")):
            faults += 8 if at else 15
        elif word.lower in _THIRD_PERSON:
            faults += 5
        elif not word.is_known or word.code == "E":
            faults += 2
        elif not at and word.code == "B":  # Auch, Dann, Zudem
            faults += 6
    return max(BEST - faults - min(6 * clutter, 24), 0)
