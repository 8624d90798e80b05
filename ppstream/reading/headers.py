"""Finding a table's header row, and telling tables from prose that has commas."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ppstream.reading.records import DATE_FIELDS, SOURCE_FIELDS, TEXT_FIELDS

DELIMITERS = "\t;,|"

_USUAL_NAMES = frozenset([*TEXT_FIELDS, *DATE_FIELDS, *SOURCE_FIELDS, "id", "title", "titel"])
_MAX_HEADER_CHARS = 10_000
_NAME = re.compile(r"[^\W\d][\w.:()/%-]*(?: [\w()/%-]+){0,2}(?<![.:])")
_DATUM = re.compile(r"-?\d[\d.,:/T Z+-]*(?<![.,])|https?://\S+|[\w+-]*\d")  # or an id
# Prose puts a space after a comma or semicolon, except inside a number.
_TIGHT = {mark: re.compile(rf"{mark}(?:(?<!\d{mark})\S|[^\s\d])") for mark in ";,"}
_TIGHT |= {"|": re.compile(r"\|\S"), "\t": re.compile("\t")}


class Header(NamedTuple):
    delimiter: str
    names: list[str]


def parse_header(line: str, text_field: str | None, delimiters: str) -> Header | None:
    """The header that this line is, if it names a text column."""
    if len(line) > _MAX_HEADER_CHARS:
        return None
    wanted = {text_field.lower()} if text_field else set(TEXT_FIELDS)
    for delimiter in delimiters:
        names = _cells(line, delimiter)
        if wanted.intersection(map(str.lower, names)) and (
            len(names) > 1 or delimiter == delimiters[-1]
        ):
            return Header(delimiter if len(names) > 1 or delimiters == "\t" else ",", names)
    return None


def find_header(lines: list[str], text_field: str | None) -> Header | None:
    """A header among an input's first lines, if they cannot well be prose."""
    for index, line in enumerate(lines):
        header = parse_header(line, text_field, DELIMITERS)
        if header is None:
            continue
        rows = list(_rows(lines[index + 1 :], header.delimiter))
        # The last row may go on in a quoted cell, beyond the lines at hand.
        fitting = sum(len(row) == len(header.names) for row in rows)
        is_open = sum(line.count('"') for line in lines[index + 1 :]) % 2
        fits = bool(rows) and 2 * (fitting + is_open) >= len(rows)
        if len(header.names) == 1:  # "Inhalt" alone is a heading
            is_sure = index == 0 and (line.islower() or line[0] == '"' or bool(text_field))
            is_sure = is_sure and fits and any(line[0] == '"' for line in lines[1:])
        elif _TIGHT[header.delimiter].search(line):
            is_sure = fits or (index == 0 and all(map(_is_name, filter(None, header.names))))
        else:  # "Bild, Text, Ton" is prose, and "id, text" is not
            known = _USUAL_NAMES.intersection(map(str.lower, header.names))
            is_sure = fits and len(known) > 1 and all(map(_is_name, header.names))
        if is_sure:
            return header
    return None


def may_be_header(line: str) -> bool:
    """Whether only the lines to come can tell this one from prose."""
    return len(line) <= _MAX_HEADER_CHARS and (
        line.strip('"') in TEXT_FIELDS
        or any(_are_names(line, delimiter) for delimiter in DELIMITERS)
    )


def may_be_row(line: str) -> bool:
    return any(pattern.search(line) for pattern in _TIGHT.values()) or (
        "," in line and bool(_DATUM.fullmatch(line))
    )


def is_table(lines: list[str]) -> bool:
    """Whether the lines, perhaps after a title, are rows of one width."""
    lines = [line[:_MAX_HEADER_CHARS] for line in lines]
    return any(
        _is_table(lines[start:], delimiter, min_rows=3 if start else 2)
        for delimiter in DELIMITERS
        for start in range(min(4, len(lines)))
    )


def _is_table(lines: list[str], delimiter: str, min_rows: int) -> bool:
    rows = list(_rows(lines, delimiter))
    width = len(rows[0]) if rows else 0
    even = [row for row in rows if len(row) == width]
    is_open = sum(line.count('"') for line in lines) % 2
    if width < 2 or len(even) + is_open < max(min_rows, 0.7 * len(rows)):
        return False
    if _are_names(lines[0], delimiter) or (delimiter == "\t" and width > 2):
        return True
    has_data = [all(map(_DATUM.fullmatch, column)) for column in zip(*even, strict=True)]
    is_tight = _TIGHT[delimiter].search(lines[0])
    return len(even) > 1 and (all(has_data) or (any(has_data) and bool(is_tight)))


def _are_names(line: str, delimiter: str) -> bool:
    names = list(filter(None, _cells(line, delimiter)))
    return len(names) > 1 and bool(_TIGHT[delimiter].search(line)) and all(map(_is_name, names))


def _is_name(cell: str) -> bool:
    return bool(_NAME.fullmatch(cell))


def _cells(line: str, delimiter: str) -> list[str]:
    return [cell.strip() for cell in next(_rows([line], delimiter), [])]


def _rows(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    try:
        yield from csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    except csv.Error:  # a cell over the module's limit: the rows so far must do
        return
