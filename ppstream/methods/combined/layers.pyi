from ppstream.methods.combined.clues import Clue

class Layers:
    def __init__(
        self,
        pp_rows: list[dict[object, int]],
        choice_rows: list[dict[object, int]],
        measure_rows: dict[str, int],
        matrices: dict[str, tuple[int, float, bytes]],
        records: memoryview,
    ) -> None: ...
    def score(
        self,
        pp_features: list[object],
        context_words: list[int],
        pp: Clue,
        choices: list[tuple[list[object], int, Clue, Clue, list[float]]],
    ) -> float: ...
