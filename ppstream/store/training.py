"""What `train` has left in the store: named records that do not derive from the log."""

from typing import Any

import msgpack

from ppstream.errors import StoreError
from ppstream.store.compression import pack, unpack
from ppstream.store.environment import Transaction

# The records' names
WEIGHTS, BACKOFF = "weights", "backoff"
CASES = "cases"  # from which a later model can be fitted again

_RECORD = b"R"
_ZSTANDARD = b"\x28\xb5\x2f\xfd"  # starts every frame


class Training:
    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction

    def __contains__(self, name: str) -> bool:
        return self._transaction.get(_RECORD + name.encode()) is not None

    def get(self, name: str) -> Any:
        stored = self._transaction.get(_RECORD + name.encode())
        if stored is None:
            return None
        if stored.startswith(_ZSTANDARD):
            return unpack(stored, f"The trained record {name!r}")
        try:
            return msgpack.unpackb(stored, use_list=False)  # format 1
        except ValueError:
            raise StoreError(f"The trained record {name!r} is damaged. Restore a backup.") from None

    def all(self) -> dict[str, Any]:
        names = [key[1:].decode() for key, _ in self._transaction.scan(_RECORD)]
        return {name: self.get(name) for name in names}

    def put(self, name: str, value: object) -> None:
        self._transaction.put(_RECORD + name.encode(), pack(value))

    def clear(self) -> None:
        self._transaction.clear(_RECORD)
