"""Bytes to documents: inputs -> compression -> decoding -> recognition -> one module a format."""

from ppstream.reading.dates import parse_date
from ppstream.reading.documents import Document, Ending, ReadOptions, Skipped, TaggedSentence
from ppstream.reading.inputs import Input
from ppstream.reading.lines import read_lines
from ppstream.reading.reader import FORMATS, read

__all__ = [
    "FORMATS",
    "Document",
    "Ending",
    "Input",
    "ReadOptions",
    "Skipped",
    "TaggedSentence",
    "parse_date",
    "read",
    "read_lines",
]
