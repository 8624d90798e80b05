"""How well a sentence can stand alone as a dictionary's example."""

import re
from typing import Final

from ppstream.analysis.structure import Analysis

BEST: Final = 100
_IDEAL_WORDS: Final = range(7, 18)
_IS_WHOLE: Final = re.compile(r"[A-ZÄÖÜ].*\w[.!?]").fullmatch
_CLUTTER: Final = re.compile(r"""[()\[\]"/|:;–…@#*=+]|\d+|\b[A-ZÄÖÜ]{3,}\b""").findall
# Tags of words that point to an earlier sentence: dieser, das, deshalb, aber; this, those, but
_POINTS_BACK: Final = frozenset(["PDS", "PDAT", "PROAV", "PAV", "KON", "DT0", "CJC"])
_THIRD_PERSON: Final = frozenset("er sie ihn ihm ihnen he she they him them".split())


def quality(text: str, analysis: Analysis) -> int:
    """From 0 to `BEST`: whole, short, self-contained and plain."""
    words, size = analysis.words, len(analysis.words)
    has_main_clause = any(each.finite >= 0 and not each.subordinate for each in analysis.clauses)
    faults = 25 * (not _IS_WHOLE(text)) + 25 * (not has_main_clause)
    faults += min(3 * max(_IDEAL_WORDS.start - size, 0) + max(size - _IDEAL_WORDS.stop, 0), 40)
    faults += min(6 * len(_CLUTTER(text)), 24) + 3 * max(len(analysis.clauses) - 1, 0)
    for at, word in enumerate(words):
        if word.tag in _POINTS_BACK and (not at or word.tag not in ("KON", "CJC")):
            faults += 8 if at else 15
        elif word.lower in _THIRD_PERSON:
            faults += 5
        elif not word.is_known or word.code == "E":
            faults += 2
        elif not at and word.code == "B":  # Auch, Dann, Zudem
            faults += 6
    return max(BEST - faults, 0)
