"""What `train` left in an old store, as today's records.

Format 1 kept a whole linear model and no cases. Format 2 carried such a model along unchanged,
or else kept the cases of the last run, without their files' names.
"""

from functools import cached_property
from pathlib import Path
from typing import Any
from zlib import crc32

import msgpack

from ppstream.errors import DamageError
from ppstream.store.compression import ZSTANDARD, unpack
from ppstream.store.training import BACKOFF, CASES, INHERITED, WEIGHTS, Training
from ppstream.store.transaction import Transaction

_SHIPPED_THEN = Path(__file__).parent / "data/format-1-weights-de.msgpack.zst"
_SENTENCE_WEIGHTS_THEN = 0x8286532F  # their checksum, which cases of four words left as it was
_NO_WEIGHTS = {"sentence": {}, "words": {}, "classes": {}, "features": 2}


class OldTraining(Training):
    def __init__(self, transaction: Transaction, language: str) -> None:
        super().__init__(transaction)
        self._language = language

    def __contains__(self, name: str) -> bool:
        return self._has_whole_model() if name == INHERITED else super().__contains__(name)

    def names(self) -> list[str]:
        return super().names() + [INHERITED] * self._has_whole_model()

    def get(self, name: str) -> Any:
        if name == WEIGHTS:
            return dict(_NO_WEIGHTS) if self._has_whole_model() else self._weights
        if name == INHERITED:
            return self._inherited() if self._has_whole_model() else None
        record = super().get(name)
        return {"earlier-cases": record} if name == CASES and record else record

    @cached_property
    def _weights(self) -> Any:
        return super().get(WEIGHTS)

    def _has_whole_model(self) -> bool:
        return self._weights is not None and self._weights["features"] == 1

    def _inherited(self) -> dict[str, Any]:
        sentence, words = self._weights["sentence"], self._weights["words"]
        record = {"words": words, "classes": self._weights["classes"], "backoff": self.get(BACKOFF)}
        if self._language != "de":
            return record | {"sentence": sentence}
        # German training began from a model that shipped then; its effect is the move from it.
        # Each case was also learned from its four words, so those weights hold all of them.
        shipped = unpack(_SHIPPED_THEN.read_bytes(), str(_SHIPPED_THEN))
        moves = {name: weight - shipped.get(name, 0.0) for name, weight in words.items()}
        return record | {
            "moves": {name: move for name, move in moves.items() if move},
            "in_sentences": crc32(msgpack.packb(sentence)) != _SENTENCE_WEIGHTS_THEN,
        }

    def _decode(self, stored: bytes, name: str) -> Any:
        if stored.startswith(ZSTANDARD):
            return super()._decode(stored, name)
        try:
            return msgpack.unpackb(stored, use_list=False)  # format 1
        except ValueError:
            raise DamageError(f"the trained record {name!r}") from None
