"""JSON Lines: one `Document` or one `Skipped` for each line that is not blank."""

import json
from collections.abc import Iterator

from ppstream.reading.damage import UNDECODABLE, UNDECODABLE_REASON
from ppstream.reading.documents import Block, Document, ReadOptions, Skipped, Unreadable
from ppstream.reading.records import to_document

MAX_RECORD_CHARS = 16 * 1024 * 1024


def read_jsonl(
    blocks: Iterator[Block], name: str, options: ReadOptions
) -> Iterator[Document | Skipped]:
    number = 0
    try:
        for number, line in enumerate(_lines(blocks), start=1):
            place = f"{name}:{number}"
            if line is None:
                yield Skipped(place, "record longer than 16 MB; split it")
            elif line := line.lstrip("\ufeff").strip():
                try:
                    yield to_document(_parse(line), name, place, options)
                except Unreadable as problem:
                    yield Skipped(place, str(problem))
    except Unreadable as problem:
        yield Skipped(f"{name}:{number + 1}", str(problem))


def _lines(blocks: Iterator[Block]) -> Iterator[str | None]:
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
    if parts:
        yield "".join(parts)


def _parse(line: str) -> dict[str, object]:
    if UNDECODABLE in line:
        raise Unreadable(UNDECODABLE_REASON)
    try:
        record = json.loads(line)
    except RecursionError:
        raise Unreadable("JSON nested too deeply") from None
    except ValueError:
        raise Unreadable("not valid JSON; write one object a line") from None
    if not isinstance(record, dict):
        raise Unreadable("not a JSON object; write one object a line")
    return record
