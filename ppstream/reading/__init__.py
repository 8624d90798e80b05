"""Bytes to documents: inputs -> compression -> lines -> recognition -> one module a format."""

from ppstream.reading.dates import parse_date
from ppstream.reading.documents import (
    Document,
    Ending,
    Notice,
    ReadOptions,
    Skipped,
    TaggedSentence,
)
from ppstream.reading.inputs import Input
from ppstream.reading.reader import FORMATS, Reader, read, read_line_batches, read_lines, read_text

__all__ = [
    "FORMATS",
    "Document",
    "Ending",
    "Input",
    "Notice",
    "ReadOptions",
    "Reader",
    "Skipped",
    "TaggedSentence",
    "parse_date",
    "read",
    "read_line_batches",
    "read_lines",
    "read_text",
]
