"""Fits the weights: a conditional logit, by L-BFGS, with a Gaussian prior."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from scipy import optimize, sparse

from ppstream.methods.combined.clues import Option

# Prior precisions, chosen by cross-validation. A flag names words or a context, and is often rare.
FLAG_PRECISION = 10.0
MEASURE_PRECISION = 1.0
_NEGLIGIBLE = 0.01


class Example(NamedTuple):
    options: list[Option]
    right: list[int]  # indexes; several where the label says "a noun" but not which
    weight: float = 1.0


class Design:
    """Examples as a sparse matrix with a row for each option."""

    def __init__(self, examples: Iterable[Example]) -> None:
        self.columns: dict[str, int] = {}
        self.measures: set[str] = set()
        right: list[bool] = []
        values, indices, row_starts, starts, weights = [], [], [0], [], []
        for example in examples:
            starts.append(len(right))
            weights.append(example.weight)
            for number, option in enumerate(example.options):
                for clue in option.clues:
                    self.measures.update(name for name, _ in clue.measures)
                    for name, value in (*clue.measures, *((flag, 1.0) for flag in clue.flags)):
                        indices.append(self.columns.setdefault(name, len(self.columns)))
                        values.append(value)
                row_starts.append(len(values))
                right.append(number in example.right)
        self.matrix = sparse.csr_matrix(
            (values, indices, row_starts), (len(right), len(self.columns))
        )
        self.starts, self.right, self.weights = np.array(starts), np.array(right), np.array(weights)
        self.sizes = np.diff([*starts, len(right)])

    def odds(self, weights: Any) -> Any:
        """exp(score) of each option, scaled so that the best of its example has 1."""
        scores = self.matrix @ weights
        return (
            np.exp(scores - np.repeat(np.maximum.reduceat(scores, self.starts), self.sizes)) + 1e-30
        )

    def solve(self, prior: Mapping[str, float]) -> Any:
        centre = np.array([prior.get(name, 0.0) for name in self.columns])
        precision = np.array(
            [
                MEASURE_PRECISION if name in self.measures else FLAG_PRECISION
                for name in self.columns
            ]
        )
        # In units of each feature's curvature, L-BFGS needs a fraction of the steps.
        row_weights = np.repeat(self.weights, self.sizes)
        scale = 1 / np.sqrt(precision + 0.02 * (self.matrix.power(2).T @ row_weights))

        def loss(steps: Any) -> tuple[float, Any]:
            shift = steps * scale
            odds = self.odds(centre + shift)
            every = np.add.reduceat(odds, self.starts)
            right = np.add.reduceat(odds * self.right, self.starts)
            error = odds / np.repeat(every, self.sizes) - odds * self.right / np.repeat(
                right, self.sizes
            )
            value = (self.weights * np.log(every / right)).sum() + (precision * shift**2).sum() / 2
            return value, (self.matrix.T @ (error * row_weights) + precision * shift) * scale

        options = {"maxiter": 300, "ftol": 1e-6}
        found = optimize.minimize(
            loss, np.zeros(len(centre)), jac=True, method="L-BFGS-B", options=options
        )
        return centre + found.x * scale


def fit(design: Design, prior: Mapping[str, float]) -> dict[str, float]:
    """Weights that fit the examples, and stay near `prior` where those say little."""
    if not design.columns:
        return dict(prior)
    fitted = {**prior, **dict(zip(design.columns, design.solve(prior).tolist(), strict=True))}
    return {
        name: round(weight, 3)
        for name, weight in sorted(fitted.items())
        if abs(weight) >= _NEGLIGIBLE
    }
