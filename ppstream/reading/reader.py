"""The stages of reading, put together."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from ppstream.errors import InputError
from ppstream.reading.compression import read_chunks
from ppstream.reading.conllu import read_conllu
from ppstream.reading.dates import parse_date
from ppstream.reading.decoding import canonical_encoding, decode
from ppstream.reading.documents import Block, Document, Ending, ReadOptions, Skipped
from ppstream.reading.inputs import Input, NamedInput, expand
from ppstream.reading.jsonl import read_jsonl
from ppstream.reading.leipzig import read_leipzig
from ppstream.reading.plain_text import read_plain_text
from ppstream.reading.recognition import OtherFormat, unless_binary, while_prose
from ppstream.reading.tables import read_csv, read_tsv
from ppstream.reading.vrt import read_vrt
from ppstream.reading.whole_json import read_json

FormatReader = Callable[[Iterator[Block], str, ReadOptions], Iterator[Document | Skipped]]

# A new format needs its module, an entry here, and a rule in shapes.py for "auto".
_RECORD_READERS: dict[str, FormatReader] = {
    "jsonl": read_jsonl,
    "json": read_json,
    "csv": read_csv,
    "tsv": read_tsv,
    "leipzig": read_leipzig,
    "conllu": read_conllu,
    "vrt": read_vrt,
}
FORMATS: tuple[str, ...] = ("auto", "text", *_RECORD_READERS)


def read(inputs: Iterable[Input], options: ReadOptions) -> Iterator[Document | Skipped]:
    """The documents of files, folders and binary streams, in order and as they arrive.

    A wrong option or a missing file raises `InputError` from this call, before anything is read.
    Every later problem is a `Skipped`, and reading goes on.
    """
    if options.format not in FORMATS:
        raise InputError(f"Unknown format {options.format!r}. Use one of {', '.join(FORMATS)}.")
    if options.encoding is not None:
        options = replace(options, encoding=canonical_encoding(options.encoding))
    if options.date is not None:
        options = replace(options, date=parse_date(options.date))
    return _read_all(list(expand(inputs)), options)


def _read_all(
    inputs: list[NamedInput | Skipped], options: ReadOptions
) -> Iterator[Document | Skipped]:
    for entry in inputs:
        if isinstance(entry, Skipped):
            yield entry
            continue
        blocks = decode(read_chunks(entry.content), options.encoding)
        if reader := _RECORD_READERS.get(options.format):
            yield from reader(unless_binary(blocks), entry.name, options)
        else:
            yield from _read_as_recognised(blocks, entry.name, options)


def _read_as_recognised(
    blocks: Iterator[Block], name: str, options: ReadOptions
) -> Iterator[Document | Skipped]:
    last = None
    try:
        for last in read_plain_text(while_prose(blocks, options.text_field), name, options):
            yield last
    except OtherFormat as found:
        if isinstance(last, Document) and last.ending is not Ending.CLOSED:
            yield last._replace(text="", ending=Ending.CLOSED)
        if options.format == "auto":
            yield from _RECORD_READERS[found.format](found.blocks, name, options)
        else:
            yield Skipped(f"{name}:1", f"not plain text; pass --format {found.format}")
