"""The stages of reading, put together.

The formats are imported when the first input is read, which a single query never does.
"""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, BinaryIO

from ppstream.errors import InputError
from ppstream.reading.compression import read_chunks
from ppstream.reading.dates import parse_date
from ppstream.reading.documents import Item, ReadOptions, Skipped, Unreadable
from ppstream.reading.inputs import Input, expand
from ppstream.reading.lines import Line, Text, check_encoding, decode
from ppstream.reading.records import Fields

if TYPE_CHECKING:
    from ppstream.reading.conllu import ConlluSentence

FORMATS = ("auto", "text", "jsonl", "json", "csv", "tsv", "leipzig", "conllu", "vrt", "subtitles")


class Reader:
    """Reads inputs by one set of options. A wrong option raises `InputError` at once."""

    def __init__(self, options: ReadOptions) -> None:
        if options.format not in FORMATS:
            raise InputError(f"Unknown format {options.format!r}. Use one of {', '.join(FORMATS)}.")
        if options.encoding is not None:
            check_encoding(options.encoding)
        if options.date is not None:
            options = replace(options, date=parse_date(options.date))
        self.options, self._fields = options, Fields(options)

    def read(self, name: str, stream: BinaryIO | str) -> Iterator[Item]:
        """The documents of one stream or file as they arrive. No fault of it ends a run."""
        from ppstream.reading.formats import READERS, read_as

        return read_as(self.options.format, self._text(name, stream), self._fields, READERS)

    def read_with_trees(
        self, name: str, stream: BinaryIO | str
    ) -> "Iterator[Item | ConlluSentence]":
        """As `read`, but CoNLL-U comes as whole sentences with every line, to be written back."""
        from ppstream.reading.formats import WITH_TREES, read_as

        return read_as(self.options.format, self._text(name, stream), self._fields, WITH_TREES)

    def check_fields(self) -> None:
        """Raises `InputError` if text has been read, and no record had a field that was named."""
        self._fields.check()

    def vouch_for_fields(self) -> None:
        """Says that an input is passed over which an earlier run has read by these options."""
        self._fields.vouch()

    def _text(self, name: str, stream: BinaryIO | str) -> Text:
        return Text(name, decode(read_chunks(stream, name), self.options.encoding))


def read(inputs: Iterable[Input], options: ReadOptions) -> Iterator[Item]:
    """The documents of files, folders and binary streams, in order and as they arrive.

    A wrong option or a missing file raises `InputError` from this call, before anything is read.
    A named field that no record had raises it at the end.
    """
    reader, entries = Reader(options), list(expand(inputs))

    def items() -> Iterator[Item]:
        for entry in entries:
            if isinstance(entry, Skipped):
                yield entry
            else:
                yield from reader.read(entry.name, entry.content)
        reader.check_fields()

    return items()


def read_text(given: Input) -> str:
    """All of a small input that is of no use in part, such as a word list."""
    lines = []
    for line in read_lines(given):
        if isinstance(line, Skipped):
            raise InputError(f"{line.place}: {line.reason}.")
        lines.append(line[1] + "\n")
    return "".join(lines)


def read_lines(given: Input) -> Iterator[Line | Skipped]:
    """(place, line) for each line, blank ones too, or why it cannot be read."""
    return itertools.chain.from_iterable(read_line_batches(given))


def read_line_batches(given: Input) -> Iterator[list[Line | Skipped]]:
    """Lines as they arrived together, for queries, cases and treebanks."""
    from ppstream.reading.recognition import refuse_binary

    for entry in expand([given]):
        if isinstance(entry, Skipped):
            yield [entry]
            continue
        text = Text(entry.name, decode(read_chunks(entry.content, entry.name), None))
        try:
            refuse_binary(text)
            yield from text.batches()
        except Unreadable as problem:
            text.failure = Skipped(text.place(1), str(problem))
        if text.failure:
            yield [text.failure]
