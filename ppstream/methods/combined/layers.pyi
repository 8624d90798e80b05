from ppstream.methods.combined.clues import Clues

class Layers:
    def __init__(
        self,
        values: bytes,
        pp_features: int,
        measure_rows: dict[str, int],
        matrices: dict[str, tuple[int, float, bytes]],
        records: memoryview,
    ) -> None: ...
    def score(self, pps: bytes, options: bytes, features: bytes, clues: Clues) -> bytes: ...
