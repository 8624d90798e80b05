"""Tables of words and prepositions: Ratnaparkhi's in one pass, Hindle and Rooth's in several."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from ppstream.analysis.language import Language
from ppstream.analysis.structure import Analysis
from ppstream.methods import hindle_rooth, ratnaparkhi
from ppstream.methods.hindle_rooth import Ambiguous, Bigram, HindleRooth
from ppstream.refinement.scratch import Scratch, Spill
from ppstream.store.tables import ALL, ASSOCIATIONS, EXTRACTIONS, Amount, PackedTally
from ppstream.store.tally import Tally

# The paper repeats until no case is assigned, but the last of very many rounds assign a handful.
_SETTLED = 0.002  # of the cases that are left


def collect_ratnaparkhi(analyses: list[Analysis], language: Language, tally: Tally) -> list[Any]:
    seen = Counter(one for analysis in analyses for one in ratnaparkhi.extract(analysis, language))
    for (side, keys, preposition), number in seen.items():
        change = Amount(number)
        for word in (*keys, ALL):
            tally.add(EXTRACTIONS, (side, word, preposition), change)
            if preposition != ratnaparkhi.OCCURS:
                tally.add(EXTRACTIONS, (side, word, ALL), change)
    return []


def collect_hindle_rooth(
    analyses: list[Analysis], language: Language, tally: Tally
) -> list[Ambiguous]:
    """Counts what needs no score, and returns the rest."""
    found = [one for analysis in analyses for one in hindle_rooth.extract(analysis, language)]
    _count((one for one in found if isinstance(one, Bigram)), tally)
    return [one for one in found if isinstance(one, Ambiguous)]


def finish_hindle_rooth(scratch: Scratch, cases: Spill, language: Language) -> None:
    settled = False
    while not settled:
        cases, settled = _assign(scratch, cases, language)
    for portion in cases.drain():
        scratch.add(_packed(b for case in portion for b in hindle_rooth.split(Ambiguous(*case))))
    scratch.commit()


def _assign(scratch: Scratch, cases: Spill, language: Language) -> tuple[Spill, bool]:
    """One round. All its scores come from the round before, so the order of cases has no effect."""
    open_cases, tallies = scratch.spill(), scratch.spill()
    seen = left = 0
    with scratch.counts() as counts:
        model = HindleRooth(counts, language)
        for portion in cases.drain():
            assigned, undecided = [], []
            for case in map(Ambiguous._make, portion):
                la = model.la(case.verb, model.noun_key(case.noun), case.preposition)
                if bigrams := hindle_rooth.assign(case, la):
                    assigned += bigrams
                else:
                    undecided.append(case)
            tallies.append(_packed(assigned))
            open_cases.append(undecided)
            seen, left = seen + len(portion), left + len(undecided)
    scratch.add_all(tallies)
    return open_cases, seen - left <= _SETTLED * left


def _packed(bigrams: Iterable[Bigram]) -> PackedTally:
    tally = Tally()
    _count(bigrams, tally)
    return tally.packed()


def _count(bigrams: Iterable[Bigram], tally: Tally) -> None:
    for side, keys, preposition, rule in bigrams:
        for word in (*keys, ALL):
            tally.add(ASSOCIATIONS, (side, word, preposition), rule)
            tally.add(ASSOCIATIONS, (side, word, ALL), rule)
