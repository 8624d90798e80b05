"""Whole lines, for inputs that are not running text: records, queries, cases, treebanks."""

from collections.abc import Iterator

from ppstream.reading.compression import read_chunks
from ppstream.reading.damage import find_damage
from ppstream.reading.decoding import decode
from ppstream.reading.documents import MAX_RECORD_CHARS, Block, Skipped, Unreadable
from ppstream.reading.inputs import Input, expand
from ppstream.reading.recognition import unless_binary


def read_lines(given: Input) -> Iterator[tuple[str, str] | Skipped]:
    """(place, line) for each line, blank ones too, or why it cannot be read."""
    for entry in expand([given]):
        if isinstance(entry, Skipped):
            yield entry
            continue
        number = 0
        try:
            blocks = unless_binary(decode(read_chunks(entry.content), None))
            for number, line in enumerate(split_lines(blocks), start=1):
                place = f"{entry.name}:{number}"
                if line is None:
                    yield Skipped(place, "line longer than 16 MB")
                elif damage := find_damage(line):
                    yield Skipped(place, damage)
                else:
                    yield from ((place, part) for part in line.strip("\ufeff\r").split("\r"))
        except Unreadable as problem:
            yield Skipped(f"{entry.name}:{number + 1}", str(problem))


def split_lines(blocks: Iterator[Block]) -> Iterator[str | None]:
    """Split at LF only. An overlong line gives None as soon as it passes the limit."""
    parts: list[str] = []
    length = 0
    for block in blocks:
        for index, part in enumerate(block.text.split("\n")):
            if index:
                if length <= MAX_RECORD_CHARS:
                    yield "".join(parts)
                parts, length = [], 0
            if length <= MAX_RECORD_CHARS:
                parts.append(part)
                length += len(part)
                if length > MAX_RECORD_CHARS:
                    parts = []
                    yield None
    if length and parts:
        yield "".join(parts)
