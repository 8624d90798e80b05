"""Files that stay in their folder from night to night: each delivers its text once.

A file that has grown is read twice, up to its old end and then whole. What differs is what it
delivers now, and what only the first reading had was cut off by the old end. A stretch in its
middle is told apart in the same way, by a reading up to each of its ends.
"""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from hashlib import sha256
from typing import BinaryIO, NamedTuple

from ppstream.pipeline.file_content import Content, Histories, Measure, as_stream, status_of, up_to
from ppstream.reading import Notice, Skipped
from ppstream.reading.compression import read_failure
from ppstream.reading.documents import Unreadable
from ppstream.reading.inputs import Ignored
from ppstream.store.directory import Directory
from ppstream.store.file_records import (
    START,
    FileRecord,
    Fragment,
    Mark,
    Stretch,
    gaps,
    new_id,
    place_of,
    united,
)
from ppstream.store.files import Files
from ppstream.store.log import Passage, fingerprint

Part = Passage | Skipped | Notice
Parse = Callable[[BinaryIO], Iterable[Part]]

_LARGE = 1 << 18  # bytes; a look at the beginning of a smaller file is a pass over all of it
_FINGERPRINT_BYTES = len(fingerprint(""))
_UNFINISHED_COPY = "begins like a longer file with forgotten text; name it to have it read"


class Unchanged:
    """Stands for a file that is passed over."""


class FileEnd(NamedTuple):
    """A file has been read whole. All of this belongs into one commit."""

    former: list[FileRecord]
    record: FileRecord
    last_passages: list[Passage]
    fragments: list[Fragment]

    def record_in(self, files: Files) -> None:
        files.replace(self.former, self.record)
        files.add_fragments(self.fragments)


class FeedFiles:
    def __init__(self, store: Directory, batch: str, options: object, paths: list[str]) -> None:
        """For the batch of this identity, which has these files among its inputs.

        `options` is all that decides how a file is parsed. With others, it is another file.
        """
        self._store, self._batch = store, batch
        self._options = sha256(repr(options).encode()).digest()[:8]
        self._histories = Histories(store, self._options, paths)

    def read(
        self, name: str, path: str, parse: Parse, *, again: bool
    ) -> Iterator[Part | FileEnd | Unchanged | Ignored]:
        """With `again`, all the text is delivered, whether or not it was before."""
        place = place_of(path)
        try:
            if not again and self._is_settled(place, path):
                yield Unchanged()
                return
            with closing(Content(path)) as content:
                if content.size_on_disk >= _LARGE and self._histories.is_new(content):
                    yield from self._read_new(place, content, parse)
                else:
                    yield from self._read(name, place, content, parse, again)
        except Unreadable as problem:
            yield Skipped(name, str(problem))

    def _is_settled(self, place: bytes, path: str) -> bool:
        try:
            status = status_of(os.stat(path))
        except OSError as error:
            raise read_failure(error, path) from error
        with self._store.snapshot() as snapshot:
            return snapshot.files.is_settled(self._options, place, status)

    def _read_new(self, place: bytes, content: Content, parse: Parse) -> Iterator[Part | FileEnd]:
        """There is nothing to hold it against, so one pass does."""
        read = Measure(content.plain())
        last = yield from _all_but_last(parse(as_stream(read)))
        if not content.was_read_whole(read.finish()):
            yield from last
            return
        stretches = tuple(Stretch(*gap, (self._batch,)) for gap in gaps([], read.mark))
        file = new_id(), self._options, place, content.status, True, read.mark
        yield FileEnd([], FileRecord(*file, stretches, 1, tuple(read.telling_heads)), last, [])

    def _read(
        self, name: str, place: bytes, content: Content, parse: Parse, again: bool
    ) -> Iterator[Part | FileEnd | Unchanged | Ignored]:
        end, history = content.whole.mark, self._histories.take(place, content)
        former = [each.record for each in history.former]
        delivered = united(former)
        wanted = gaps([] if again else [*delivered, *history.forgotten], end)
        outgrown = [each for each in former if each.latest.is_before(end)]

        if wanted and not again and self._may_be_unfinished_copy(content.whole):
            yield Ignored(name, _UNFINISHED_COPY)
            return

        earlier: dict[Mark, _EarlierReading] = {}
        last: list[Passage] = []
        if wanted or outgrown:
            marks = {mark for gap in wanted for mark in gap} | {each.latest for each in outgrown}
            for mark in marks - {START, end}:
                earlier[mark] = _EarlierReading(parse(as_stream(up_to(mark, content.plain()))))
            content.check()
            read = Measure(content.plain())
            last = yield from _all_but_last(_within(wanted, earlier, parse(as_stream(read))))
            if read.finish().mark != end:  # it failed or was overwritten; the next run tries again
                yield from last
                return
        else:
            yield Unchanged()

        record = FileRecord(
            id=former[-1].id if former else new_id(),
            options=self._options,
            place=place,
            status=content.status,
            is_settled=True,
            latest=max([end, *(each.latest for each in former)]),
            stretches=(*delivered, *(Stretch(*gap, (self._batch,)) for gap in wanted)),
            copies=sum(each.copies for each in former) + (again or not former),
            heads=tuple(content.whole.telling_heads),
        )
        fragments = [
            Fragment(each.id, key, each.batches, each.copies)
            for each in outgrown
            for key in self._logged(earlier[each.latest].fragments())
        ]
        yield FileEnd([each.stored for each in history.former], record, last, fragments)

    def _may_be_unfinished_copy(self, whole: Measure) -> bool:
        """No digest can tell, as it ends before the mark. Once it is whole, the mark will."""
        with self._store.snapshot() as snapshot:
            holds_back = snapshot.files.holds_back_more_than
            return any(holds_back(head, whole.mark.size) for head in whole.telling_heads[-1:])

    def _logged(self, fingerprints: list[bytes]) -> list[bytes]:
        """That of a forgotten sentence must not get into the store again."""
        with self._store.snapshot() as snapshot:
            return list(filter(snapshot.log.has, fingerprints))


class _EarlierReading:
    """What a file gave when it was shorter, held against what it gives now."""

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


def _within(
    wanted: list[tuple[Mark, Mark]], earlier: dict[Mark, _EarlierReading], parts: Iterable[Part]
) -> Iterator[Part]:
    """`earlier` has the readings up to the wanted marks, but for the file's start and end."""

    def is_wanted(item: bytes | Skipped | Notice) -> bool:
        had = {mark: reading.had(item) for mark, reading in earlier.items()}
        return any(had.get(end, True) and not had.get(start, False) for start, end in wanted)

    for part in parts:
        if not earlier:
            yield part
        elif isinstance(part, Passage):
            if sentences := [each for each in part.sentences if is_wanted(each.fingerprint)]:
                yield part._replace(sentences=sentences)
        elif is_wanted(part):
            yield part


def _all_but_last(parts: Iterable[Part]) -> Generator[Part, None, list[Passage]]:
    """Returns the last passage instead, so that it is committed with the file's record."""
    last: list[Passage] = []
    for part in parts:
        if isinstance(part, Passage):
            yield from last
            last = [part]
        else:
            yield part
    return last
