"""eval and train."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ppstream.analysis.segmenting import LANGUAGES
from ppstream.api.core import Core
from ppstream.errors import InputError, StoreError
from ppstream.reading import Input
from ppstream.store.records import clear_records

if TYPE_CHECKING:
    from ppstream.evaluation.comparison import Comparison
    from ppstream.evaluation.scores import Score


class Evaluating(Core):
    """Labelled cases come from case files, RRR files, and treebanks in CoNLL-U or TIGER XML."""

    def evaluate(
        self,
        *files: Input,
        method: str | None = None,
        tuples: bool = False,
        min_confidence: float = 0.0,
    ) -> "Score":
        """Scores a method on labelled cases: from their sentences, or from their four words."""
        return self.evaluate_methods(
            *files, methods=[method], tuples=tuples, min_confidence=min_confidence
        ).scores[0]

    def evaluate_methods(
        self,
        *files: Input,
        methods: Sequence[str | None] = (),
        tuples: bool = False,
        min_confidence: float = 0.0,
    ) -> "Comparison":
        """As `evaluate`, for several methods, with baselines and paired tests."""
        from ppstream.evaluation.cases import read_cases
        from ppstream.evaluation.comparison import Comparison
        from ppstream.evaluation.scores import baselines, score

        language, scores = self.language, []
        cases = read_cases(files, language)
        with self._views.latest() as view:
            names = [
                name or ("combined" if view.sources.weights else "volk")
                for name in methods or [None]
            ]
            # All are set up first, so that an unusable one fails before the long part.
            deciders = {name: self._method(view, name, min_confidence) for name in names}
            for name, decider in deciders.items():
                scores.append(score(cases, language, decider, tuples, min_confidence))
                scores[-1].method = name
        from_sentences = 0 if tuples else sum(bool(case.text) for case in cases)
        return Comparison(scores, baselines(cases, language), from_sentences)

    def train(self, *files: Input, language: str | None = None) -> dict[str, int]:
        """Refits `combined` and `backoff`, and keeps them in the store. Makes one if need be."""
        from ppstream.evaluation.cases import read_cases
        from ppstream.evaluation.training import train

        if language is not None and language not in LANGUAGES:
            raise InputError(f"Unknown language {language!r}. Use one of {', '.join(LANGUAGES)}.")
        own = self.language if self._directory.exists() else language or "de"
        if language not in (None, own):
            raise StoreError(f"This store's language is {own}. Name another store for {language}.")
        return train(self._directory, read_cases(files, own), own, self.base)

    def reset_training(self) -> None:
        """Drops what `train` has fitted."""
        self._directory.current()
        self._directory.write(clear_records)
