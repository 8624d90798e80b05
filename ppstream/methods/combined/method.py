"""Scores each word in reach, and answers with the likeliest word of the likeliest kind."""

from math import exp
from typing import Final

from ppstream.analysis.language import Language
from ppstream.analysis.structure import Analysis
from ppstream.analysis.surroundings import Surroundings
from ppstream.errors import StoreError
from ppstream.methods.combined.base import evidence_for
from ppstream.methods.combined.choices import Choices, Chooser, Scorer
from ppstream.methods.combined.clues import Clues
from ppstream.methods.combined.explaining import Explainer
from ppstream.methods.combined.network import Network, network_path, shipped_network
from ppstream.methods.combined.trained import trained_scorers
from ppstream.methods.decision import Decision, Method, Question, as_confidence, by_sighting
from ppstream.methods.sources import Sources
from ppstream.store.training import WEIGHTS

_LARGEST_SCORE: Final = 60.0  # below the best; it keeps every probability above 0


def has_model(sources: Sources) -> bool:
    return _is_trained(sources) or network_path(sources.language).exists()


def load(name: str, sources: Sources) -> "Combined":
    if not has_model(sources):
        raise StoreError("No weights ship for this language. Run `ppstream train` first.")
    network = shipped_network(sources.language)
    trained = trained_scorers(sources, network) if _is_trained(sources) else []
    return Combined(Clues(evidence_for(sources)), sources.analyser, network, trained)


def _is_trained(sources: Sources) -> bool:
    return sources.snapshot is not None and WEIGHTS in sources.snapshot.training


class Combined(Method):
    def __init__(
        self, clues: Clues, language: Language, network: Network | None, trained: list[Scorer]
    ) -> None:
        self._chooser = Chooser(clues, language)
        self._language = language
        self._network = network
        self._trained = trained
        self._explainer = Explainer(clues.evidence, network.vectors if network else None)

    def has_confidence(self) -> bool:
        return True

    def decide(self, question: Question) -> Decision:
        return self._explainer.decision(self.scored(question, None))

    def decide_sentence(self, analysis: Analysis) -> list[Decision]:
        """Even a sure sighting is only one more feature."""
        return [self._decide_in(each, analysis) for each in self._language.surroundings(analysis)]

    def _decide_in(self, around: Surroundings, analysis: Analysis) -> Decision:
        # The network can doubt a lone option too, but trained weights only compare.
        if len(around.options) > (self._network is None):
            question = Question.from_site(around.site, analysis)
            return self._explainer.decision(self.scored(question, around))
        decision = by_sighting(around.site, analysis)
        decision.confidence = as_confidence(0.5 if decision.head else 0.0)
        return decision

    def scored(self, question: Question, around: Surroundings | None) -> Choices:
        choices = self._chooser.choices(question, around)
        if self._network is not None:
            self._network.score(choices)
        for scorer in self._trained:
            scorer.score(choices)
        scores = [choice.score() for choice in choices.all]
        if choices.nothing is not None:
            scores.append(choices.nothing)
        best = max(scores)
        odds = [exp(max(score - best, -_LARGEST_SCORE)) for score in scores]
        total = sum(odds)
        for at, choice in enumerate(choices.all):
            choice.probability = odds[at] / total
        return choices
