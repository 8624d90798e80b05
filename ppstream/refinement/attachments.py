"""Pantel and Lin's tables: 1/k counts, one re-estimation, the collocations and the thesaurus."""

from collections import Counter

from ppstream.analysis.structure import Analysis
from ppstream.methods import pantel_lin
from ppstream.methods.heads import NOUN, VERB
from ppstream.methods.pantel_lin import RE_ESTIMATED, SHARED, UNAMBIGUOUS, WHOLE, Case, PantelLin
from ppstream.refinement.collocations import collocations
from ppstream.refinement.scratch import Scratch, Spill
from ppstream.store.refined import ATTACHMENTS, COLLOCATIONS, OCCURRENCES
from ppstream.store.tables import ALL
from ppstream.store.tally import Tally


def collect(analyses: list[Analysis], language: str, tally: Tally) -> list[Case]:
    """Returns the ambiguous cases."""
    ambiguous = []
    for analysis in analyses:
        for case in pantel_lin.extract(analysis, language):
            # c(v, p, n2) += 1/k and c(n, p, n2) += 1/k, for k attachment sites
            k = len(case.sites)
            _count(case, [WHOLE // k] * k, SHARED if k > 1 else UNAMBIGUOUS, tally)
            if k > 1:
                ambiguous.append(case)
        for relation, head, dependent in collocations(analysis, language):
            tally.add(f"{COLLOCATIONS.letter}{relation}\t{head}\t{dependent}", 0, 1)
    nouns = Counter(keys for analysis in analyses for keys in analysis.nouns)
    verbs = Counter((c.lemma,) for analysis in analyses for c in analysis.clauses if c.lemma)
    for side, words in (NOUN, nouns.items()), (VERB, verbs.items()):
        for keys, number in words:
            for word in (*keys, ALL):
                tally.add(f"{OCCURRENCES.letter}{side}\t{word}", 0, number)
    return ambiguous


def finish(scratch: Scratch, cases: Spill, language: str) -> None:
    from ppstream.refinement.thesaurus import learn_thesaurus  # workers have no need of scipy

    _re_estimate(scratch, cases, language)
    learn_thesaurus(scratch)


def _re_estimate(scratch: Scratch, cases: Spill, language: str) -> None:
    """Once: the paper found that more rounds do not help."""
    tallies = scratch.spill()
    with scratch.counts() as counts:
        model = PantelLin(counts, language, SHARED)
        for portion in cases.drain():
            tally = Tally()
            for case in map(Case._make, portion):
                shares = [round(WHOLE * share) for share in model.shares(case)]
                _count(case, shares, RE_ESTIMATED, tally)
            tallies.append(tally.packed())
    scratch.add_all(tallies)


def _count(case: Case, shares: list[int], column: int, tally: Tally) -> None:
    p, objects, add = case.preposition, (*case.object, ALL), tally.add
    for (side, keys), share in zip(case.sites, shares, strict=True):
        if share:
            start = ATTACHMENTS.letter + side
            for n2 in objects:
                for word in keys:
                    add(f"{start}\t{word}\t{p}\t{n2}", column, share)
                add(f"{start}\t{ALL}\t{p}\t{n2}", column, share)
                add(f"{start}\t{ALL}\t{ALL}\t{n2}", column, share)
