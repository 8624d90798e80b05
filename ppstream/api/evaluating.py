"""eval and train."""

from typing import TYPE_CHECKING

from ppstream.api.core import Core
from ppstream.reading import Input

if TYPE_CHECKING:
    from ppstream.evaluation.scores import Score


class Evaluating(Core):
    def evaluate(
        self,
        *files: Input,
        method: str | None = None,
        tuples: bool = False,
        min_confidence: float = 0.0,
    ) -> "Score":
        """Scores a method on labelled cases: from their sentences, or from their four words."""
        from ppstream.evaluation.cases import read_cases
        from ppstream.evaluation.scores import Score, judge

        cases = read_cases(files)
        with self._views.latest() as view:
            decider = self._method(view, method, min_confidence)
            return Score(
                [judge(case, view.language, decider, tuples, min_confidence) for case in cases]
            )

    def train(self, *files: Input) -> dict[str, int]:
        """Refits the supervised methods on treebanks or case files, and keeps them in the store."""
        from ppstream.evaluation.cases import read_cases
        from ppstream.evaluation.training import train

        return train(self._directory, read_cases(files), self.base)
