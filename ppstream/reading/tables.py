"""CSV and TSV with a header row: one `Document` or one `Skipped` for each row that is not empty."""

import csv
from collections import deque
from collections.abc import Iterator

from ppstream.reading.damage import UNDECODABLE, UNDECODABLE_REASON
from ppstream.reading.documents import (
    LONG_RECORD,
    MAX_RECORD_CHARS,
    Block,
    Document,
    ReadOptions,
    Skipped,
    Unreadable,
)
from ppstream.reading.headers import DELIMITERS, Header, parse_header
from ppstream.reading.lines import split_lines, with_lf
from ppstream.reading.records import to_document

_MAX_TITLE_ROWS = 200
_BAD_QUOTES = "unbalanced quotation marks in a row; double those inside a cell"
_BAD_WIDTH = "row does not fit the header; quote cells that hold the delimiter or a line break"


def read_csv(
    blocks: Iterator[Block], name: str, options: ReadOptions, delimiters: str = DELIMITERS
) -> Iterator[Document | Skipped]:
    # The module has one limit for the whole process, and its default is below a long article.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARS))
    lines = _Lines(split_lines(with_lf(blocks)))
    header = None
    above = []
    while not header and lines.count < _MAX_TITLE_ROWS:
        lines.start_row()
        try:
            line = next(lines).rstrip("\n")
        except (StopIteration, Unreadable):
            break
        header = parse_header(line, options.text_field, delimiters)
        if not header and line.endswith((".", "!", "?")):  # more than a title, so say it is lost
            above.append(Skipped(f"{name}:{lines.count}", "text above a table's header row"))
    if header:
        yield from above
        yield from _read_rows(lines, header, name, options)
    if lines.failure:
        yield Skipped(f"{name}:{lines.count + 1}", lines.failure)
    elif lines.count and not header:
        yield Skipped(f"{name}:1", "no text column; name it in a header row, or with --text-field")


def read_tsv(
    blocks: Iterator[Block], name: str, options: ReadOptions
) -> Iterator[Document | Skipped]:
    return read_csv(blocks, name, options, "\t")


class _Lines:
    """Feeds `csv.reader`, holds a row to its limit, and takes back lines that a row swallowed."""

    def __init__(self, lines: Iterator[str | None]) -> None:
        self.count = 0  # the number of the last line given
        self.row: list[str] = []
        self.failure: str | None = None  # why the input broke off
        self.reread_until = 0
        self._lines = lines
        self._returned: deque[str] = deque()
        self._size = 0

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        try:
            line = self._returned.popleft() if self._returned else next(self._lines)
        except Unreadable as problem:
            self.failure = str(problem)
            raise StopIteration from None
        self.count += 1
        self.row.append(line or "")
        self._size += len(line or "") + 1
        if line is None or self._size > MAX_RECORD_CHARS:
            raise Unreadable(LONG_RECORD)
        return line + "\n"

    def start_row(self) -> None:
        self.row, self._size = [], 0

    def reread(self) -> None:
        """An unclosed quotation mark swallows the rows after it, so go on from its second line."""
        swallowed = self.row[1:]
        if self.count - len(swallowed) >= self.reread_until:  # once only, or time would square
            self.reread_until = self.count
            self.count -= len(swallowed)
            self._returned.extendleft(reversed(swallowed))


def _read_rows(
    lines: _Lines, header: Header, name: str, options: ReadOptions
) -> Iterator[Document | Skipped]:
    rows = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    in_bad_row = False
    while True:
        lines.start_row()
        number = lines.count + 1
        place = f"{name}:{number}"
        try:
            cells = _next_cells(rows, lines, header)
            if cells is None:
                return
            if any(map(str.strip, cells)) and [cell.strip() for cell in cells] != header.names:
                if in_bad_row and len(cells) < len(header.names):
                    raise Unreadable(_BAD_WIDTH)
                yield to_document(_record(cells, header), name, place, options)
                in_bad_row = False
        except Unreadable as problem:
            if not (in_bad_row and number <= lines.reread_until):  # else the same row's remains
                yield Skipped(place, str(problem))
            in_bad_row = lines.count < lines.reread_until


def _next_cells(rows: Iterator[list[str]], lines: _Lines, header: Header) -> list[str] | None:
    try:
        return next(rows, None)
    except Unreadable:
        lines.reread()
        raise
    except csv.Error:
        lines.reread()
        # Many programs never quote in TSV, so a cell may well begin with a quotation mark.
        cells = lines.row[0].split("\t")
        if header.delimiter == "\t" and len(cells) == len(header.names):
            return cells
        raise Unreadable(_BAD_QUOTES) from None


def _record(cells: list[str], header: Header) -> dict[str, str]:
    width = len(header.names)
    if any(UNDECODABLE in cell or "\0" in cell for cell in cells):
        raise Unreadable(UNDECODABLE_REASON)
    # Spreadsheets add or drop empty cells at the end of a row.
    if len(cells) < min(2, width) or any(map(str.strip, cells[width:])):
        raise Unreadable(_BAD_WIDTH)
    return dict(zip(header.names, map(str.strip, cells), strict=False))
