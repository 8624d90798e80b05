"""The benchmark mix, counted as Volk's learner did before two of his steps.

The analysis has no options, so its verdicts are changed here, in this process only. These
stores serve for measuring and nothing else: `store verify` would rightly reject their counts.
"""

from collections.abc import Callable
from typing import Any
from unittest.mock import patch

from ppstream import Store
from ppstream.analysis.structure import Analysis, Reason, Site, Verdict
from scripts.corpora import GERMAN, MIX
from scripts.reproduce.support import counted


def without_sure_sightings() -> Store:
    """Slide 26: a PP counts for the noun before it and for its clause's verb, wherever it is."""

    def verdict(site: Site) -> Verdict:
        both = site.left and site.clause.lemma and site.verdict is not Verdict.OTHER
        return Verdict.AMBIGUOUS if both else site.verdict

    return _relabelled("mix-without-sure", verdict)


def without_lists() -> Store:
    """Slides 36 and 37, but not yet 38 and 39."""

    def verdict(site: Site) -> Verdict:
        if not site.left or site.reason not in (Reason.SUPPORT_VERB_UNIT, Reason.FROZEN_PP):
            return site.verdict
        unrivalled = site.phrase.start < site.clause.front_end or not site.clause.lemma
        return Verdict.SURE_NOUN if unrivalled else Verdict.AMBIGUOUS

    return _relabelled("mix-without-lists", verdict)


def _relabelled(name: str, verdict: Callable[[Site], Verdict]) -> Store:
    german = GERMAN.language
    parse = german.parse

    def parse_and_relabel(*arguments: Any, **options: Any) -> Analysis:
        analysis = parse(*arguments, **options)
        for site in analysis.sites:
            had_verb, site.verdict = site.has_verb(), verdict(site)
            site.clause.slots += site.has_verb() - had_verb
        return analysis

    with patch.object(german, "parse", parse_and_relabel):
        return counted(name, lambda store: store.ingest(*MIX, workers=1), workers=1)
