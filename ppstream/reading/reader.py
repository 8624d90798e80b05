"""The stages of reading, put together."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import BinaryIO, TypeVar

from ppstream.errors import InputError
from ppstream.reading.compression import read_chunks
from ppstream.reading.conllu import ConlluSentence, read_conllu, read_trees
from ppstream.reading.dates import parse_date
from ppstream.reading.documents import Item, ReadOptions, Skipped, Unreadable
from ppstream.reading.inputs import Input, expand
from ppstream.reading.json_records import read_json, read_jsonl
from ppstream.reading.lines import Line, Text, check_encoding, decode
from ppstream.reading.prose import Prose, read_leipzig, read_subtitles
from ppstream.reading.recognition import refuse_binary, sections
from ppstream.reading.records import Fields
from ppstream.reading.tables import read_csv, read_tsv
from ppstream.reading.vrt import read_vrt

T = TypeVar("T")

# A new format needs its function, an entry here, and a rule in recognition.py for "auto".
_READERS: dict[str, Callable[[Text, Fields], Iterator[Item]]] = {
    "jsonl": read_jsonl,
    "json": read_json,
    "csv": read_csv,
    "tsv": read_tsv,
    "leipzig": read_leipzig,
    "conllu": read_conllu,
    "vrt": read_vrt,
    "subtitles": read_subtitles,
}
FORMATS: tuple[str, ...] = ("auto", "text", *_READERS)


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
        """The documents of one stream or file as they arrive. No problem raises, or ends a run."""
        return self._read(name, stream, _READERS)

    def read_with_trees(self, name: str, stream: BinaryIO | str) -> Iterator[Item | ConlluSentence]:
        """As `read`, but CoNLL-U comes as whole sentences with every line, to be written back."""
        return self._read(name, stream, {**_READERS, "conllu": lambda text, _: read_trees(text)})

    def check_fields(self) -> None:
        """Raises `InputError` if text has been read, and no record had a field that was named."""
        self._fields.check()

    def vouch_for_fields(self) -> None:
        """Says that an input is passed over which an earlier run has read by these options."""
        self._fields.vouch()

    def _read(
        self,
        name: str,
        stream: BinaryIO | str,
        readers: Mapping[str, Callable[[Text, Fields], Iterator[T]]],
    ) -> Iterator[Item | T]:
        text = Text(name, decode(read_chunks(stream), self.options.encoding))
        given, prose = self.options.format, Prose(name, self._fields)
        try:
            refuse_binary(text)
            parts: Iterable[tuple[str, Text]] = [(given, text)]
            if given not in readers:
                parts = sections(text, self._fields, may_be_table=given == "auto")
            for format, part in parts:
                if format == "text" or given == "text" and part is not text:
                    yield from prose.read(part)
                elif given == "text":
                    raise Unreadable(f"not plain text; pass --format {format}")
                else:
                    yield from prose.close()
                    yield from readers[format](part, self._fields)
        except Unreadable as problem:
            text.failure = Skipped(text.place(text.first_line), str(problem))
        yield from prose.close()
        if text.failure:
            yield text.failure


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
    for entry in expand([given]):
        if isinstance(entry, Skipped):
            yield [entry]
            continue
        text = Text(entry.name, decode(read_chunks(entry.content), None))
        try:
            refuse_binary(text)
            yield from text.batches()
        except Unreadable as problem:
            text.failure = Skipped(text.place(1), str(problem))
        if text.failure:
            yield [text.failure]
