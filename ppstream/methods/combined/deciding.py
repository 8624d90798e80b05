"""Heads from shipped data alone, without explanations: what an ingest puts into the index."""

from typing import Final

from ppstream.analysis.candidates import Candidate, nominal, verbal
from ppstream.analysis.language import Language
from ppstream.analysis.structure import Analysis, Keys, Sighting
from ppstream.analysis.surroundings import Surroundings
from ppstream.methods.combined.base import shipped_base
from ppstream.methods.combined.clues import Clues
from ppstream.methods.combined.evidence import Evidence
from ppstream.methods.combined.method import Combined
from ppstream.methods.combined.network import shipped_network
from ppstream.methods.decision import Question, by_sighting
from ppstream.store import tables

_USES_FOR_A_HABIT: Final = 5  # are added to a noun's, so that a rare one has none


class ShippedModel:
    def __init__(self, language: Language) -> None:
        self._clues = Clues(Evidence(None, shipped_base(language.code)))
        network = shipped_network(language.code)
        self._combined = Combined(self._clues, language, network, []) if network else None

    def heads(
        self, around: Surroundings, analysis: Analysis
    ) -> list[tuple[Candidate | None, float]]:
        """One, with its probability. Where no model ships, an ambiguous PP has both its rivals."""
        site = around.site
        if self._combined is not None and around.options:
            head = self._combined.scored(Question.from_site(site, analysis), around).winner()
            return [(head.option.candidate if head.option else None, head.probability)]
        if site.sighting is Sighting.AMBIGUOUS and site.left is not None:
            return [(nominal(site.left, analysis), 0.5), (verbal(site.clause), 0.5)]
        return [(by_sighting(site, analysis).head, 1.0 if site.is_sure() else 0.5)]

    def habit(self, preposition: str, noun: Keys) -> float:
        """The share of a noun's uses that have this preposition: high for "zum Beispiel"."""
        evidence = self._clues.evidence
        noun_side, verb_side, ambiguous = evidence.total(tables.OBJECTS, preposition, noun[-1])
        seen, uses = noun_side + verb_side + ambiguous, evidence.total(tables.NOUNS, noun[-1])[0]
        return min(seen / (uses + _USES_FOR_A_HABIT), 1.0) if uses else 0.0
