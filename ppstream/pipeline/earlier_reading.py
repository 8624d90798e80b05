"""What a file gave when it was shorter, held against what it gives now."""

from collections.abc import Iterable, Iterator

from ppstream.reading import Notice, Skipped
from ppstream.store.log import Passage, fingerprint

Part = Passage | Skipped | Notice
_FINGERPRINT_BYTES = len(fingerprint(""))


class EarlierReading:
    def __init__(self, parts: Iterable[Part]) -> None:
        self._sentences = bytearray()  # fingerprints, packed, as a file can have millions
        self._faults: set[Skipped | Notice] = set()
        self._agreed = 0  # bytes of the fingerprints with which both readings begin
        self._rest: set[bytes] | None = None  # of the old ones, once the readings have parted
        for part in parts:
            if isinstance(part, Passage):
                self._sentences += b"".join(sentence.fingerprint for sentence in part.sentences)
            else:
                self._faults.add(part)

    def had(self, item: bytes | Skipped | Notice) -> bool:
        """To be asked once for each fingerprint and fault of the whole file, in their order."""
        if not isinstance(item, bytes):
            return item in self._faults
        if self._rest is None:
            if self._sentences.startswith(item, self._agreed):
                self._agreed += _FINGERPRINT_BYTES
                return True
            self._rest = set(self._between(self._agreed, len(self._sentences)))
        had = item in self._rest
        self._rest.discard(item)
        return had

    def fragments(self) -> list[bytes]:
        """The sentences that the whole file does not have anywhere."""
        rest = self._rest
        rest = set(self._between(self._agreed, len(self._sentences))) if rest is None else rest
        return sorted(rest.difference(self._between(0, self._agreed))) if rest else []

    def _between(self, start: int, stop: int) -> Iterator[bytes]:
        for at in range(start, stop, _FINGERPRINT_BYTES):
            yield bytes(self._sentences[at : at + _FINGERPRINT_BYTES])
