"""Which prepositions an adjective governs, by the counts: those that no list names too."""

from typing import Final

from ppstream.methods.combined.clues import Clue
from ppstream.methods.combined.evidence import Evidence
from ppstream.store import tables

# Set by reading the pairs that they admit from the full corpus.
_LEAST_SIGHTINGS: Final = 6
_LEAST_SHARE: Final = 0.25  # of the adjective's PPs
_LEAST_LIFT: Final = 3.0  # of that share, over the preposition's share of all PPs


def government(evidence: Evidence, adjective: str, preposition: str) -> Clue | None:
    """The counts that show it, if they do."""
    pair = evidence.get(tables.ADJECTIVE_PAIRS, (adjective, preposition))
    seen = sum(pair.total)
    if seen < _LEAST_SIGHTINGS:
        return None
    word = evidence.get(tables.ADJECTIVES, (adjective,))
    usual = sum(evidence.get(tables.PREPOSITIONS, (preposition,)).total) / evidence.pps()
    if seen < word.total.slots * max(_LEAST_SHARE, _LEAST_LIFT * usual):
        return None
    clue = Clue("adjective + preposition", f"{adjective} {preposition}")
    clue.sightings, clue.word = pair, word
    return clue
