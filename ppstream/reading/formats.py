"""Hands each part of an input to the reader of its format."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

from ppstream.reading.conllu import ConlluSentence, read_conllu, read_trees
from ppstream.reading.documents import Item, Skipped, Unreadable
from ppstream.reading.json_records import read_json, read_jsonl
from ppstream.reading.lines import Text
from ppstream.reading.prose import Prose, read_leipzig, read_subtitles
from ppstream.reading.recognition import refuse_binary, sections
from ppstream.reading.records import Fields
from ppstream.reading.tables import read_csv, read_tsv
from ppstream.reading.vrt import read_vrt

T = TypeVar("T")
Readers = Mapping[str, Callable[[Text, Fields], Iterator[T]]]

# A new format needs its function, an entry here and in `FORMATS`, and a rule in recognition.py.
READERS: Readers[Item] = {
    "jsonl": read_jsonl,
    "json": read_json,
    "csv": read_csv,
    "tsv": read_tsv,
    "leipzig": read_leipzig,
    "conllu": read_conllu,
    "vrt": read_vrt,
    "subtitles": read_subtitles,
}
WITH_TREES: Readers[Item | ConlluSentence] = {**READERS, "conllu": lambda text, _: read_trees(text)}


def read_as(given: str, text: Text, fields: Fields, readers: Readers[T]) -> Iterator[Item | T]:
    prose = Prose(text.name, fields)
    try:
        refuse_binary(text)
        parts: Iterable[tuple[str, Text]] = [(given, text)]
        if given not in readers:
            parts = sections(text, fields, may_be_table=given == "auto")
        for format, part in parts:
            if format == "text" or given == "text" and part is not text:
                yield from prose.read(part)
            elif given == "text":
                raise Unreadable(f"not plain text; pass --format {format}")
            else:
                yield from prose.close()
                yield from readers[format](part, fields)
    except Unreadable as problem:
        text.failure = Skipped(text.place(text.first_line), str(problem))
    yield from prose.close()
    if text.failure:
        yield text.failure
