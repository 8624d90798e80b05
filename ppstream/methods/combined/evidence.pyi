from collections.abc import Callable
from typing import Any

from ppstream.store.counts import CountSource
from ppstream.store.tables import Key, Table

BLOCK_ROWS: int

class BaseRows:
    def __init__(self, first_keys: list[str], unpack: Callable[[int], list[Any]]) -> None: ...

class Evidence:
    has_base: bool
    def __init__(self, own: CountSource | None, base: object) -> None: ...
    def total(
        self, table: Table[Any], first: str, second: str | None = None
    ) -> tuple[int, int, int]: ...
    def sum(self, table: Table[Any]) -> int: ...
    def apart(self, table: Table[Any], key: Key) -> tuple[dict[str, int], dict[str, int]]: ...
