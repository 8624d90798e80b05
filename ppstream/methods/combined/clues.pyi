from typing import Any

from ppstream.analysis.structure import Keys
from ppstream.methods.combined.evidence import Evidence
from ppstream.store.tables import Key, Table

MEASURES: list[str]

class Clue:
    table: Table[Any] | None
    key: Key
    was_seen: bool
    measures: list[tuple[str, float]]

class PairClue(Clue):
    has_triples: bool

class ObjectClue(Clue): ...

class Clues:
    evidence: Evidence
    def __init__(self, evidence: Evidence) -> None: ...
    def object(self, preposition: str, keys: Keys) -> ObjectClue: ...
    def pair(self, kind: str, keys: Keys, pp: ObjectClue) -> PairClue: ...
    def triple(self, pair: PairClue, pp: ObjectClue) -> Clue: ...
