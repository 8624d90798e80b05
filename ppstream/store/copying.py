"""Copies a file that may be changing, in snapshots so short that no writer waits for long.

Nearly all that a commit writes is new entries. So a pass copies what differs, a portion at a time,
and leaves less for the next. The last pass has one snapshot, and makes the copy that commit's.
"""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from ppstream.errors import DamageError
from ppstream.store.environment import Environment
from ppstream.store.transaction import KeyValue, Transaction

_PORTION_BYTES = 32 << 20
_ENTRY_BYTES = 500  # what looking at an entry counts as
_LOOSE_PASSES = 2


class _Difference(NamedTuple):
    changed: list[KeyValue]
    gone: list[bytes]
    end: bytes  # the next portion's first key; empty after the last
    version: object  # of the source's commit
    entries: int  # that it has in all


def copy_entries(source: Environment, target: Environment, *, is_sealed: bool) -> None:
    """In key order, which fills each page."""
    for number in range(_LOOSE_PASSES + 1):
        size = _PORTION_BYTES if number < _LOOSE_PASSES else float("inf")
        commits = {}
        for portion in _portions(source, target, size, is_sealed):
            commits[portion.version] = portion.entries
            copied = target.write(partial(_apply, portion, is_sealed))
        if len(commits) == 1:
            break
    if copied not in commits.values():
        raise DamageError("entries are missing")


def _portions(
    source: Environment, target: Environment, size: float, is_sealed: bool
) -> Iterator[_Difference]:
    start = b""
    while True:
        with source.reading() as theirs, target.reading() as ours:
            theirs.is_sealed = ours.is_sealed = is_sealed
            portion = _difference(theirs, ours, start, size)
        yield portion
        if not (start := portion.end):
            return


def _difference(theirs: Transaction, ours: Transaction, start: bytes, size: float) -> _Difference:
    changed, end = [], b""
    for key in theirs.keys(b"", start):
        if size <= 0:
            end = key
            break
        size -= _ENTRY_BYTES
        if theirs.seal(key) != ours.seal(key):
            changed.append((key, value := theirs.get(key) or b""))
            size -= len(value)
    held = takewhile(lambda key: not end or key < end, ours.keys(b"", start))
    gone = [key for key in held if theirs.seal(key) is None]
    return _Difference(changed, gone, end, theirs.version, theirs.entry_count())


def _apply(portion: _Difference, is_sealed: bool, copy: Transaction) -> int:
    copy.is_sealed = is_sealed
    for key in portion.gone:
        copy.delete(key)
    copy.put_all(portion.changed)
    return copy.entry_count()
