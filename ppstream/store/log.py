"""The sentence log: every delivery of every sentence, with the text kept once."""

from collections.abc import Iterator
from hashlib import blake2b
from typing import Any, NamedTuple

import msgpack

from ppstream.errors import StoreError
from ppstream.store.compression import zstd
from ppstream.store.environment import Transaction, scan

BLOCK_ENTRIES = 256  # about 30 KB of text: compresses well, and unpacks in 0.1 ms
_BLOCK, _FINGERPRINT = b"L", b"F"

Tokens = tuple[tuple[str, str, str], ...]  # form, tag, lemma


class Sentence(NamedTuple):
    fingerprint: bytes
    text: str
    tokens: Tokens | None = None  # if it came tagged


class Passage(NamedTuple):
    """Sentences that one batch delivered from one source and day."""

    batch: int
    date: str | None
    source: str
    sentences: list[Sentence]


def fingerprint(text: str) -> bytes:
    # 96 bits: among a billion sentences, the odds of any collision are 1 in 10^11.
    return blake2b(text.encode(), digest_size=12).digest()


class Log:
    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        # No cache on a bound method: that cycle would keep the transaction's reader slot.
        self._blocks: dict[int, list[tuple[Any, tuple[Any, ...]]]] = {}

    def has(self, fingerprint: bytes) -> bool:
        return self._transaction.get(_FINGERPRINT + fingerprint) is not None

    def block_count(self) -> int:
        cursor = self._transaction.cursor()
        found = cursor.prev() if cursor.set_range(_BLOCK + b"\xff") else cursor.last()
        return int.from_bytes(cursor.key()[1:]) + 1 if found and cursor.key()[:1] == _BLOCK else 0

    def fingerprint_count(self) -> int:
        return sum(1 for _ in scan(self._transaction, _FINGERPRINT))

    def append(self, passages: list[Passage]) -> list[Passage]:
        """Logs the passages, and returns each with only the sentences that were new."""
        block = _BlockWriter(self._transaction, self.block_count())
        new = [block.add(passage) for passage in passages]
        block.close()
        return new

    def passages(self, number: int, *, repeats: bool = True) -> list[Passage]:
        """The deliveries in one block; without `repeats`, only the first copies."""
        passages, location = [], 0
        for batch, date, source, entries in self._read_block(number):
            sentences = []
            for entry in entries:
                text, tokens = entry if isinstance(entry, tuple) else (entry, None)
                if isinstance(text, int):
                    if not repeats:
                        continue
                    location += text
                    text = self._at(location)[0]
                sentences.append(Sentence(fingerprint(text), text, tokens))
            passages.append(Passage(batch, date, source, sentences))
        return passages

    def check_index(self, number: int) -> list[bool]:
        """For each first copy in a block, whether its fingerprint leads back to it."""
        texts = [
            entry[0] if isinstance(entry, tuple) else entry for entry, _ in self._entries(number)
        ]
        return [
            self._transaction.get(_FINGERPRINT + fingerprint(text)) == msgpack.packb(location)
            for location, text in enumerate(texts, start=number * BLOCK_ENTRIES)
            if isinstance(text, str)
        ]

    def marked(self, mark: int) -> Iterator[Passage]:
        """The sentences, usually one, whose fingerprints fit an example mark."""
        start = (mark & 0x7FFFFFFF) << 1
        for key, value in scan(self._transaction, _FINGERPRINT, start.to_bytes(4)):
            if int.from_bytes(key[1:5]) > start + 1:
                return
            text, tokens, batch, date, source = self._at(msgpack.unpackb(value))
            yield Passage(batch, date, source, [Sentence(key[1:], text, tokens)])

    def _at(self, location: int) -> tuple[Any, ...]:
        number, index = divmod(location, BLOCK_ENTRIES)
        entry, header = self._entries(number)[index]
        return (*(entry if isinstance(entry, tuple) else (entry, None)), *header)

    def _entries(self, number: int) -> list[tuple[Any, tuple[Any, ...]]]:
        if number not in self._blocks:
            if len(self._blocks) >= 256:
                self._blocks.clear()
            parts = self._read_block(number)
            self._blocks[number] = [(entry, part[:3]) for part in parts for entry in part[3]]
        return self._blocks[number]

    def _read_block(self, number: int) -> Any:
        try:
            packed = zstd.decompress(self._transaction.get(_BLOCK + number.to_bytes(6), b"?"))
        except zstd.ZstdError as error:
            raise StoreError(
                f"Block {number} of the sentence log is damaged. Restore the store from a backup."
            ) from error
        return msgpack.unpackb(packed, use_list=False)


class _BlockWriter:
    """An entry is a sentence's text, or for a repeat the step to its first copy's location."""

    def __init__(self, transaction: Transaction, number: int) -> None:
        self._transaction = transaction
        self._location = number * BLOCK_ENTRIES
        self._parts: list[tuple[int, str | None, str, list[Any]]] = []
        self._last_repeat = 0
        self._pack = msgpack.Packer().pack
        self._compressor = zstd.ZstdCompressor(options={zstd.CompressionParameter.checksum_flag: 1})

    def add(self, passage: Passage) -> Passage:
        cursor, new = self._transaction.cursor(), []
        entries: list[Any] | None = None
        for sentence in passage.sentences:
            if entries is None:
                if not self._parts or self._parts[-1][:3] != passage[:3]:
                    self._parts.append((passage.batch, passage.date, passage.source, []))
                entries = self._parts[-1][3]
            key = _FINGERPRINT + sentence.fingerprint
            entry: str | int
            if stored := cursor.get(key):
                first_copy = msgpack.unpackb(stored)
                entry, self._last_repeat = first_copy - self._last_repeat, first_copy
            else:
                cursor.put(key, self._pack(self._location))
                entry = sentence.text
                new.append(sentence)
            entries.append((entry, sentence.tokens) if sentence.tokens else entry)
            self._location += 1
            if not self._location % BLOCK_ENTRIES:
                self.close()
                entries = None
        return passage._replace(sentences=new)

    def close(self) -> None:
        if self._parts:
            number = (self._location - 1) // BLOCK_ENTRIES
            block = self._compressor.compress(
                self._pack(self._parts), zstd.ZstdCompressor.FLUSH_FRAME
            )
            self._transaction.put(_BLOCK + number.to_bytes(6), block)
        self._parts, self._last_repeat = [], 0
