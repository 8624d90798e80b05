"""Whole lines, for inputs that are not running text: records, queries, cases, treebanks."""

import itertools
from collections.abc import Iterator

from ppstream.reading.compression import read_chunks
from ppstream.reading.damage import UNDECODABLE_REASON, find_damage
from ppstream.reading.decoding import decode
from ppstream.reading.documents import LONG_RECORD, MAX_RECORD_CHARS, Block, Skipped, Unreadable
from ppstream.reading.inputs import Input, expand
from ppstream.reading.recognition import unless_binary

Line = tuple[str, str]  # place and text


def read_lines(given: Input) -> Iterator[Line | Skipped]:
    """(place, line) for each line, blank ones too, or why it cannot be read."""
    return itertools.chain.from_iterable(read_line_batches(given))


def read_line_batches(given: Input) -> Iterator[list[Line | Skipped]]:
    for entry in expand([given]):
        if isinstance(entry, Skipped):
            yield [entry]
        else:
            blocks = unless_binary(decode(read_chunks(entry.content), None))
            yield from line_batches(blocks, entry.name)


def line_batches(blocks: Iterator[Block], name: str) -> Iterator[list[Line | Skipped]]:
    """Lines as they arrived together. Asking for the next batch may mean waiting for a pipe."""
    number = 0
    try:
        for lines in _split_blocks(with_lf(blocks)):
            batch: list[Line | Skipped] = []
            for line in lines:
                number += 1
                place = f"{name}:{number}"
                if line is None:
                    batch.append(Skipped(place, LONG_RECORD))
                elif damage := UNDECODABLE_REASON if "\0" in line else find_damage(line):
                    batch.append(Skipped(place, damage))
                else:
                    batch.append((place, line))
            yield batch
    except Unreadable as problem:
        yield [Skipped(f"{name}:{number + 1}", str(problem))]


def with_lf(blocks: Iterator[Block]) -> Iterator[Block]:
    """A CR ends its line at once; waiting to see whether LF follows would stall a live feed."""
    after_cr = False
    for text, more_arrived in blocks:
        if not text:
            continue
        is_split_crlf = after_cr and text.startswith("\n")
        after_cr = text.endswith("\r")
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        yield Block(text[is_split_crlf:].replace("\ufeff", ""), more_arrived)


def split_lines(blocks: Iterator[Block]) -> Iterator[str | None]:
    """Split at LF only. An overlong line gives None as soon as it passes the limit."""
    return itertools.chain.from_iterable(_split_blocks(blocks))


def _split_blocks(blocks: Iterator[Block]) -> Iterator[list[str | None]]:
    parts: list[str] = []
    length = 0
    for block in blocks:
        lines: list[str | None] = []
        for index, part in enumerate(block.text.split("\n")):
            if index:
                if length <= MAX_RECORD_CHARS:
                    lines.append("".join(parts))
                parts, length = [], 0
            if length <= MAX_RECORD_CHARS:
                parts.append(part)
                length += len(part)
                if length > MAX_RECORD_CHARS:
                    parts = []
                    lines.append(None)
        yield lines
    if length and parts:
        yield ["".join(parts)]
