from collections.abc import Iterable

from ppstream.analysis.tagging.model import Model

class Sequence:
    def __init__(self, model: Model) -> None: ...
    def choices(
        self,
        scores: Iterable[tuple[int, float]],
        guessed: bool,
        capital: bool | None,
        barred: set[int] | None,
    ) -> bytes: ...
    def decode(self, words: list[bytes]) -> bytes: ...
