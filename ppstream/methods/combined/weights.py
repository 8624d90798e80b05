"""The weights that `train` leaves in a store."""

from dataclasses import dataclass, field

from ppstream.methods.combined.choices import Choices
from ppstream.methods.combined.terms import Classes, Terms

FEATURES_VERSION = 2  # raise it when a term changes its meaning


@dataclass
class Weights:
    sentence: dict[str, float] = field(default_factory=dict)  # for a PP in its sentence
    words: dict[str, float] = field(default_factory=dict)  # for four words alone
    classes: Classes = field(default_factory=dict)
    features: int = FEATURES_VERSION


class LinearModel:
    def __init__(self, weights: Weights, terms: Terms) -> None:
        self._weights = weights
        self._terms = terms

    def score(self, choices: Choices) -> None:
        weights = self._weights.words if choices.around is None else self._weights.sentence
        for choice in choices.all:
            for term in self._terms.of(choice, choices):
                choice.parts[term.part] += weights.get(term.name, 0.0) * term.value
