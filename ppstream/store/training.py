"""What `train` has left in the store: named records that do not derive from the log."""

from typing import Any

from ppstream.store.compression import pack, unpack
from ppstream.store.transaction import Transaction

# The records' names
WEIGHTS, BACKOFF = "weights", "backoff"
CASES = "cases"  # by the name of their set; each fit is made from all of them
INHERITED = "inherited"  # a model without its cases, which no fit replaces: the weights add to it

_RECORD = b"R"


class Training:
    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction

    def __contains__(self, name: str) -> bool:
        return self._transaction.get(_RECORD + name.encode()) is not None

    def get(self, name: str) -> Any:
        stored = self._transaction.get(_RECORD + name.encode())
        return None if stored is None else self._decode(stored, name)

    def names(self) -> list[str]:
        return [key[1:].decode() for key in self._transaction.keys(_RECORD)]

    def all(self) -> dict[str, Any]:
        return {name: self.get(name) for name in self.names()}

    def put(self, name: str, value: object) -> None:
        self._transaction.put(_RECORD + name.encode(), pack(value))

    def clear(self) -> None:
        self._transaction.clear(_RECORD)

    def _decode(self, stored: bytes, name: str) -> Any:
        return unpack(stored, f"the trained record {name!r}")
