"""Text from a feed stays text, in a terminal and in a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import TextIO

_CONTROLS = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
_FORMAT_CONTROL = re.compile(rb"\xe2[\x80\x81][\xa6-\xae]").search


def safe(text: str) -> str:
    """Shows control characters instead of letting the terminal obey them."""
    return text if text.isprintable() else _CONTROLS.sub(lambda m: f"\\u{ord(m[0]):04x}", text)


def safe_json(encoded: bytes) -> bytes:
    """The escapes of `safe` are valid JSON. An encoder has dealt with the first 32 characters."""
    may_need = b"\x7f" in encoded or b"\xc2" in encoded or _FORMAT_CONTROL(encoded)
    return safe(encoded.decode()).encode() if may_need else encoded


def as_cell(value: object) -> object:
    """A spreadsheet would run a cell that starts like a formula."""
    if isinstance(value, list):
        value = ", ".join(map(str, value))
    if isinstance(value, str):
        return "'" * value.lstrip().startswith(("=", "+", "-", "@")) + safe(value)
    return value


def write_csv(file: TextIO, header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(header)
    writer.writerows(map(as_cell, row) for row in rows)
