"""Finds what a file was before, under whatever name and compression."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import product
from typing import NamedTuple

from ppstream.pipeline.file_content import (
    Content,
    Measure,
    decompressed,
    digests,
    status_of,
    up_to,
)
from ppstream.store.directory import Directory
from ppstream.store.file_records import NO_HEAD, FileRecord, Mark, Stretch, place_of
from ppstream.store.files import ANY_OPTIONS


class Match(NamedTuple):
    """A record, some of whose marks hold for a file."""

    stored: FileRecord
    marks: dict[Mark, Mark]  # those, each as it would be made today

    @property
    def record(self) -> FileRecord:
        stored, marks = self
        stretches = (each._replace(end=marks.get(each.end, each.end)) for each in stored.stretches)
        latest = marks.get(stored.latest, stored.latest)
        return stored._replace(latest=latest, stretches=tuple(stretches))


class History(NamedTuple):
    former: list[Match]  # the file's own records; a merge can leave it several
    forgotten: list[Stretch]  # of its content, whichever file delivered them


class Histories:
    """For one run."""

    def __init__(self, store: Directory, options: bytes, paths: list[str]) -> None:
        self._store, self._options, self._paths = store, options, paths
        self._taken: set[bytes] = set()  # the store shows that only after the next commit

    def take(self, place: bytes, content: Content) -> History:
        """A file takes over the records of its place, and of the one that it has come from."""
        matches = self._matches(content)
        free = [
            each
            for each in matches
            if each.stored.latest in each.marks
            and each.stored.options == self._options
            and each.stored.id not in self._taken
            and (each.stored.place == place or not self._is_still_there(each.stored))
        ]
        free.sort(key=lambda each: (each.marks[each.stored.latest], each.stored.place == place))
        former = [each for each in free if each.stored.place in (place, free[-1].stored.place)]
        self._taken.update(each.stored.id for each in former)
        forgotten = [
            stretch._replace(end=marks[stretch.end])
            for stored, marks in matches
            for stretch in stored.stretches
            if stretch.is_forgotten and stretch.end in marks
        ]
        return History(former, forgotten)

    def _matches(self, content: Content) -> list[Match]:
        size, marks = content.whole.mark.size, defaultdict[bytes, dict[Mark, Mark]](dict)
        # A mark without a head may be of compressed bytes.
        for read, heads, limit in (
            (content.plain, content.whole.heads(size), size),
            (content.on_disk, [NO_HEAD], content.size_on_disk),
        ):
            for id, mark in self._marks(read, heads, limit):
                marks[id][mark] = mark
                if mark.head == NO_HEAD:
                    marks[id][mark] = Measure(decompressed(up_to(mark, read()))).finish().mark
        content.check()
        if not marks:
            return []
        with self._store.snapshot() as snapshot:
            return [Match(each, marks[id]) for id in marks if (each := snapshot.files.get(id))]

    def _marks(
        self, read: Callable[[], Iterator[bytes]], heads: list[bytes], size: int
    ) -> list[tuple[bytes, Mark]]:
        with self._store.snapshot() as snapshot:
            files = snapshot.files
            starts = product((self._options, ANY_OPTIONS), heads)
            cuts = [(start, cut) for start in starts for cut in files.cuts(*start, size)]
        if not (found := digests(read(), {cut for _, cut in cuts})):
            return []
        with self._store.snapshot() as snapshot:
            return [
                each
                for start, cut in cuts
                if cut in found
                for each in snapshot.files.marked(*start, cut, found[cut])
            ]

    def _is_still_there(self, record: FileRecord) -> bool:
        """Then a file with the same content is a copy, and a delivery of its own."""
        path = self._places.get(record.place)
        try:
            return path is not None and status_of(os.stat(path)) == record.status
        except OSError:
            return False

    @cached_property
    def _places(self) -> dict[bytes, str]:
        return {place_of(path): path for path in self._paths}
