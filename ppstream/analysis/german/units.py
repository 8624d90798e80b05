"""Fixed expressions that settle an attachment (slides 38 and 39), and adjectives with a PP."""

from typing import Final

from ppstream.analysis.german.prepositions import CONTRACTED
from ppstream.analysis.wordlists import read_lines, read_table

_ARTICLES: Final = frozenset(
    ["der", "die", "das", "dem", "den", "ein", "eine", "einer", "einem", "einen"]
)


def _support_verb_units() -> dict[tuple[str, str, str], bool]:
    """(preposition, noun as written, verb), and whether the noun has an article."""
    units = {}
    for phrase, verbs in read_table("german", "support_verb_units.txt").items():
        first, *rest = phrase.lower().split()
        article = first in CONTRACTED or rest[0] in _ARTICLES
        # "unter Dach und Fach": the chunk ends at the first noun
        noun = rest[rest.index("und") - 1] if "und" in rest else rest[-1]
        for verb in verbs:
            units[CONTRACTED.get(first, first), noun, verb] = article
    return units


SUPPORT_VERB_UNITS: Final = _support_verb_units()
# (preposition, noun as written, the preposition that it governs)
FROZEN_PPS: Final = frozenset(
    (CONTRACTED.get(parts[0], parts[0]), parts[-2], parts[-1])
    for parts in [line.lower().split() for line in read_lines("german", "frozen_pps.txt")]
)
ADJECTIVE_PPS: Final = frozenset(
    (adjective, preposition)
    for adjective, governed in read_table("german", "adjectives.txt").items()
    for preposition in governed
)
LISTED_ADJECTIVES: Final = frozenset(adjective for adjective, _ in ADJECTIVE_PPS)
