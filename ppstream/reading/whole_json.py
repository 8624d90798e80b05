"""Whole-file JSON, streamed through ijson.

ijson knows no line numbers and stops at the first error. So it is fed in pieces that each start
at a brace, and after an error a new parser takes over where the next record begins.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from ppstream.reading.damage import UNDECODABLE
from ppstream.reading.documents import (
    LONG_RECORD,
    MAX_RECORD_CHARS,
    Block,
    Document,
    ReadOptions,
    Skipped,
    Unreadable,
)
from ppstream.reading.json_records import DAMAGED, Records
from ppstream.reading.lines import with_lf

_INVALID = "not valid JSON"
_MAX_OPENINGS = 100
_MAX_REMAINS = 50  # objects; more than these are hardly the rest of one bad record
# A brace and the first key, with its indentation: the records of a file nearly all open alike.
_OPENING = re.compile(r'\{\s*"[^"]{1,100}"')
_LIST_KEY = re.compile(r'"([^"\\]*)"\s*:\s*\[\s*$')
# An opening, an escape or a number that the next block may complete.
_UNFINISHED = re.compile(r'(?:\{\s*(?:"[^"]*)?|[\\\w]+)\Z')
_MAX_UNFINISHED = 200
# ijson turns half a surrogate pair into another character, and crashes on thousands of digits.
_HALF_PAIR = re.compile(r"\\u[dD][89abAB]\w\w(?!\\u[dD][c-fC-F])")
_ENDLESS_NUMBER = re.compile(r"[0-9][0-9]{199,}")


def read_json(
    blocks: Iterator[Block], name: str, options: ReadOptions
) -> Iterator[Document | Skipped]:
    parser = _Parser(Records(name, options))
    line = 1
    try:
        for piece in _pieces(with_lf(blocks)):
            yield from parser.feed(piece, f"{name}:{line}")
            line += piece.count("\n")
    except Unreadable as problem:
        yield Skipped(f"{name}:{line}", str(problem))
    else:
        yield from parser.finish(f"{name}:{line}")


def _pieces(blocks: Iterator[Block]) -> Iterator[str]:
    held = ""
    for block in blocks:
        text = held + block.text
        unfinished = _UNFINISHED.search(text, max(0, len(text) - _MAX_UNFINISHED))
        end = unfinished.start() if unfinished else len(text)
        text, held = text[:end], text[end:]
        text = _HALF_PAIR.sub(DAMAGED, text.replace(UNDECODABLE, DAMAGED))
        first, *others = _ENDLESS_NUMBER.sub(DAMAGED, text).split("{")
        yield first
        yield from ("{" + other for other in others)
    yield held


class _Parser:
    def __init__(self, records: Records) -> None:
        self._records = records
        self._openings: dict[str, str] = {}  # how records have opened, and in which context
        self._events: Any = None
        self._parser: Any = None  # None while looking for the next record
        self._size = 0  # since the last record ended
        self._before = ""  # the end of the last piece
        self._passed_over = 0  # objects since the last error
        self._has_begun = False
        self._start("")

    def feed(self, piece: str, place: str) -> Iterator[Document | Skipped]:
        opening = match[0] if (match := _OPENING.match(piece)) else ""
        self._has_begun = self._has_begun or bool(piece.strip())
        may_resume = self._parser is None
        if not may_resume:
            context, begun = self._records.context, self._records.begun
            if opening and context is not None and len(self._openings) < _MAX_OPENINGS:
                self._openings.setdefault(opening, context)
            yield from self._parse(piece, place)
            # A record that was cut short may only fail at the opening of the next one.
            may_resume = self._parser is None and self._records.begun == begun
        if may_resume and opening in self._openings:
            self._start(self._openings[opening])
            yield from self._parse(piece, place)
        self._passed_over = self._passed_over + bool(opening) if self._parser is None else 0
        self._before = (self._before + piece)[-_MAX_UNFINISHED:]

    def finish(self, place: str) -> Iterator[Skipped]:
        import ijson  # type: ignore[import-untyped, unused-ignore]

        try:
            if self._parser is not None and self._has_begun:
                self._parser.close()
        except ijson.JSONError:
            yield Skipped(self._records.place(place), "JSON breaks off; fetch the file again")
        if self._parser is None and self._passed_over > _MAX_REMAINS:
            yield Skipped(place, "JSON after an error was passed over up to here; repair the file")

    def _start(self, context: str) -> None:
        import ijson

        self._events = ijson.sendable_list()
        self._parser = ijson.basic_parse_coro(self._events, multiple_values=True)
        self._size = 0
        self._records.restart()
        if context == "{":
            key = match[1] if (match := _LIST_KEY.search(self._before)) else self._records.key
            context += json.dumps(key) + ":["
        if context:
            self._parser.send(context.encode())

    def _parse(self, piece: str, place: str) -> Iterator[Document | Skipped]:
        import ijson

        reason = None
        finished = self._records.finished
        try:
            if piece:  # an empty one would mean the end
                self._parser.send(piece.encode())
        except (ijson.JSONError, ValueError, ArithmeticError):
            reason = _INVALID
        try:
            for event, value in self._events:
                yield from self._records.take(event, value, place)
        except Unreadable as problem:
            reason = str(problem)
        self._events.clear()
        self._size = self._size + len(piece) if finished == self._records.finished else 0
        if reason or self._size > MAX_RECORD_CHARS:
            self._parser = None
            yield Skipped(self._records.place(place), reason or LONG_RECORD)
