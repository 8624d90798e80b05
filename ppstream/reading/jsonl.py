"""JSON Lines: one `Document` or one `Skipped` for each line that is not blank."""

import json
from collections.abc import Iterator

from ppstream.reading.damage import UNDECODABLE, UNDECODABLE_REASON
from ppstream.reading.documents import (
    LONG_RECORD,
    Block,
    Document,
    ReadOptions,
    Skipped,
    Unreadable,
)
from ppstream.reading.lines import split_lines
from ppstream.reading.records import to_document


def read_jsonl(
    blocks: Iterator[Block], name: str, options: ReadOptions
) -> Iterator[Document | Skipped]:
    number = 0
    try:
        for number, line in enumerate(split_lines(blocks), start=1):
            place = f"{name}:{number}"
            if line is None:
                yield Skipped(place, LONG_RECORD)
            elif line := line.lstrip("\ufeff").strip():
                try:
                    yield to_document(_parse(line), name, place, options)
                except Unreadable as problem:
                    yield Skipped(place, str(problem))
    except Unreadable as problem:
        yield Skipped(f"{name}:{number + 1}", str(problem))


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
