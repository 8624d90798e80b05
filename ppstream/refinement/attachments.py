"""Pantel and Lin's tables: 1/k counts, one re-estimation, the collocations and the thesaurus."""

from collections import Counter

from ppstream.analysis.language import Language
from ppstream.analysis.structure import Analysis
from ppstream.methods import pantel_lin
from ppstream.methods.pantel_lin import WHOLE, Instance, PantelLin
from ppstream.refinement.collocations import collocations
from ppstream.refinement.scratch import Scratch, Spill
from ppstream.store.tables import (
    ALL,
    COLLOCATIONS,
    NOUN,
    OCCURRENCES,
    SHARES,
    VERB,
    Amount,
    Shares,
)
from ppstream.store.tally import Tally


def collect(analyses: list[Analysis], language: Language, tally: Tally) -> list[Instance]:
    """Returns the ambiguous cases."""
    ambiguous = []
    for analysis in analyses:
        for case in pantel_lin.extract(analysis, language):
            # c(v, p, n2) += 1/k and c(n, p, n2) += 1/k, for k attachment sites
            k = len(case.sites)
            share = Shares(shared=WHOLE // k) if k > 1 else Shares(unambiguous=WHOLE)
            _count(case, [share] * k, tally)
            if k > 1:
                ambiguous.append(case)
        for collocation in collocations(analysis, language):
            tally.add(COLLOCATIONS, collocation, Amount(1))
    nouns = Counter(noun.keys for analysis in analyses for noun in analysis.nouns)
    verbs = Counter((c.lemma,) for analysis in analyses for c in analysis.clauses if c.lemma)
    for side, words in (NOUN, nouns.items()), (VERB, verbs.items()):
        for keys, number in words:
            for word in (*keys, ALL):
                tally.add(OCCURRENCES, (side, word), Amount(number))
    return ambiguous


def finish(scratch: Scratch, cases: Spill, language: Language) -> None:
    from ppstream.refinement.thesaurus import learn_thesaurus  # workers have no need of scipy

    _re_estimate(scratch, cases, language)
    learn_thesaurus(scratch)


def _re_estimate(scratch: Scratch, cases: Spill, language: Language) -> None:
    """Once: the paper found that more rounds do not help."""
    tallies = scratch.spill()
    with scratch.counts() as counts:
        model = PantelLin(counts, language, re_estimated=False)
        for portion in cases.drain():
            tally = Tally()
            for case in map(Instance._make, portion):
                shares = [Shares(re_estimated=round(WHOLE * each)) for each in model.shares(case)]
                _count(case, shares, tally)
            tallies.append(tally.packed())
    scratch.add_all(tallies)


def _count(case: Instance, shares: list[Shares], tally: Tally) -> None:
    p, objects, add = case.preposition, (*case.object, ALL), tally.add
    for (side, keys), share in zip(case.sites, shares, strict=True):
        for n2 in objects if any(share) else ():
            for word in keys:
                add(SHARES, (side, word, p, n2), share)
            add(SHARES, (side, ALL, p, n2), share)
            add(SHARES, (side, ALL, ALL, n2), share)
