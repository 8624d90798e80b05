"""What is known of a feed file: which stretches of its content were delivered, and by whom.

There are only digests in it, since a name can say as much as the text that was forgotten. Batches
are given by their identities, which hold in every store that a record is merged into.
"""

import os
from collections.abc import Iterable
from hashlib import blake2b
from typing import NamedTuple

NO_HEAD = bytes(8)  # every file may begin like this


class Mark(NamedTuple):
    """Where a file ended when it was read. It holds for any file that begins with those bytes."""

    size: int
    is_sound: bool  # false if compressed data broke off here
    digest: bytes
    closing: bytes  # its last brackets, which move on when a JSON array grows
    head: bytes  # a digest of its first bytes, to find it by

    @property
    def body(self) -> int:
        """How many of its bytes stay as they are when the file grows."""
        return self.size - len(self.closing)

    def is_before(self, other: "Mark") -> bool:
        return (self.size, self.is_sound) < (other.size, other.is_sound)


START = Mark(-1, True, b"", b"", NO_HEAD)  # before even the end of an empty file


class Stretch(NamedTuple):
    """The sentences that a file has when read up to `end`, but not when read up to `start`."""

    start: Mark
    end: Mark
    batches: tuple[str, ...]  # that delivered it between them
    is_forgotten: bool = False  # or may be: one of those has lost text by its source or date


class Loss(NamedTuple):
    """What a `forget` does to batches."""

    undone: frozenset[str] = frozenset()
    trimmed: frozenset[str] = frozenset()  # by source or date


NO_LOSS = Loss()


class FileRecord(NamedTuple):
    id: bytes
    options: bytes  # a digest of how it was read
    place: bytes  # where it was last seen
    status: bytes  # changes whenever the content may have
    is_settled: bool  # there is nothing to read while place and status hold
    latest: Mark
    stretches: tuple[Stretch, ...]
    copies: int  # how often all that it had was delivered
    heads: tuple[bytes, ...] = ()  # of several lengths, by which an unfinished copy is known

    @property
    def batches(self) -> tuple[str, ...]:
        return tuple(sorted({batch for each in self.stretches for batch in each.batches}))

    @property
    def undelivered(self) -> list[tuple[Mark, Mark]]:
        return gaps(self.stretches, self.latest)

    def after(self, loss: Loss) -> "FileRecord":
        """An undone batch's stretches are to be read again, unless that may bring text back."""
        stretches = tuple(
            each if loss.trimmed.isdisjoint(each.batches) else each._replace(is_forgotten=True)
            for each in self.stretches
            if each.is_forgotten or loss.undone.isdisjoint(each.batches)
        )
        left = self._replace(stretches=stretches)
        return left if left.undelivered == self.undelivered else left._replace(is_settled=False)

    def follows(self, other: "FileRecord") -> bool:
        """Whether its file once ended where the other's does."""
        return other.latest in (self.latest, *(each.end for each in self.stretches))


class Fragment(NamedTuple):
    """What counted as a sentence only because its file was half written. It is to be withdrawn."""

    file: bytes  # the record's id
    fingerprint: bytes
    batches: tuple[str, ...]  # that delivered from the file
    copies: int


def place_of(path: str) -> bytes:
    return blake2b(os.fsencode(os.path.realpath(path)), digest_size=12).digest()


def new_id() -> bytes:
    return os.urandom(12)


def derived_id(origin: bytes, mark: Mark) -> bytes:
    """The same wherever and however often it is made."""
    return blake2b(origin + mark.digest, digest_size=12).digest()


def united(records: Iterable[FileRecord]) -> tuple[Stretch, ...]:
    """The stretches of several records of one content. What any has forgotten stays so."""
    ordered = sorted(each for record in records for each in record.stretches)
    return tuple({(each.start, each.end, each.batches): each for each in ordered}.values())


def gaps(stretches: Iterable[Stretch], end: Mark) -> list[tuple[Mark, Mark]]:
    """What they leave of a file."""
    found, reached = [], START
    for each in sorted(stretches):
        if reached.is_before(each.start):
            found.append((reached, each.start))
        reached = max(reached, each.end)
    return [*found, (reached, end)] if reached.is_before(end) else found
