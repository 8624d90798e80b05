"""Telling an input's format from its opening, and refusing what is not text at all."""

import itertools
import re
from collections.abc import Iterator

from ppstream.reading import shapes
from ppstream.reading.documents import Block, Unreadable
from ppstream.reading.headers import is_table, may_be_header
from ppstream.reading.markup import is_markup

OPENING_LINES = 10  # not counting comments and tags, which CoNLL-U and VRT may have many of
_MAX_OPENING_LINES = 200
OPENING_CHARS = 1024 * 1024

_BINARY = "binary data, not text; extract the text first, or pass --encoding"
_MARKUP = "HTML or XML, not text; extract the text first, for example with trafilatura"
_JSON = "JSON after other text; remove what comes before it"
_TABLE = "table without a text column; name one in a header row, or with --text-field"
_SIGNATURES = {
    r"\s*%PDF-\d": "PDF, not text; extract the text first, for example with pdftotext",
    r"PK\x03\x04": "zip or Office file, not text; unpack it, or save it as plain text",
    r"\{\\rtf|.{1,2}\x11.{1,3}\x1a": "Office file, not text; save it as plain text",
    r"(?s).{200,257}\0ustar": "tar archive, not text; unpack it",
}

_LINE = re.compile(r"[^\s\ufeff][^\r\n]*")
_CONTROL = re.compile(r"[\0-\x08\x0e-\x19\x1c\x1d]")  # without those that editors leave behind
_HTML_PAGE = re.compile(r"<(?:!doctype html|html[\s>])", re.IGNORECASE)


class OtherFormat(Exception):
    """The input is not prose but in a format that has a reader."""

    def __init__(self, format: str, blocks: Iterator[Block]) -> None:
        self.format = format
        self.blocks = blocks  # from the start of the input


def while_prose(blocks: Iterator[Block], text_field: str | None) -> Iterator[Block]:
    """Pass the blocks on, or raise `OtherFormat` or `Unreadable`.

    A live feed cannot wait for a whole opening. So lines that look like prose pass at once, and
    the verdict is reviewed as more arrive.
    """
    opening = ""
    passed = 0
    for block in itertools.chain(blocks, [None]):
        text, more_arrived = block or Block("")
        opening += text
        is_all = block is None or len(opening) >= OPENING_CHARS
        if not (is_all or "\n" in text or "\r" in text):
            continue
        lines = _first_lines(opening, with_unfinished=is_all)
        is_all = is_all or _are_enough(lines)
        _refuse_known_signatures(opening)
        if format := shapes.format_of(lines, text_field, is_all):
            raise OtherFormat(format, itertools.chain([Block(opening)], blocks))
        if is_all or _look_like_prose(lines):
            if reason := _objection(opening, lines):
                raise Unreadable(reason)
            yield Block(opening[passed:], more_arrived)
            passed = len(opening)
        if is_all:
            break
    yield from blocks


def unless_binary(blocks: Iterator[Block]) -> Iterator[Block]:
    """For a format that the user named. Waits for no more than the first line."""
    opening = ""
    for block in blocks:
        opening += block.text
        if "\n" in block.text or len(opening) >= OPENING_CHARS:
            break
    _refuse_known_signatures(opening)
    if _is_binary(opening) and not shapes.are_json_lines(
        _first_lines(opening, with_unfinished=True)
    ):
        raise Unreadable(_BINARY)
    yield Block(opening)
    yield from blocks


def _first_lines(opening: str, with_unfinished: bool) -> list[str]:
    lines: list[str] = []
    for line in _LINE.finditer(opening):
        if _are_enough(lines) or not (with_unfinished or line.end() < len(opening)):
            break
        lines.append(line[0].rstrip(" "))
    return lines


def _are_enough(lines: list[str]) -> bool:
    telling = sum(line[0] not in "#<" for line in lines)
    return telling >= OPENING_LINES or len(lines) >= _MAX_OPENING_LINES


def _refuse_known_signatures(opening: str) -> None:
    for signature, reason in _SIGNATURES.items():
        if re.match(signature, opening):
            raise Unreadable(reason)


def _look_like_prose(lines: list[str]) -> bool:
    """False while the lines so far may as well be the start of something else."""
    return (
        any(not _CONTROL.search(line) for line in lines)
        and not shapes.may_open_a_format(lines)
        and not may_be_header(lines[-1])
    )


def _objection(opening: str, lines: list[str]) -> str | None:
    if _is_binary(opening):
        return _BINARY
    if lines and (is_markup(lines[0]) or any(map(_HTML_PAGE.match, lines))):
        return _MARKUP
    if shapes.hold_json(lines):
        return _JSON
    if is_table(lines):
        return _TABLE
    return None


def _is_binary(opening: str) -> bool:
    """One byte in twelve of random data is a control code; a few damaged bytes are far fewer."""
    sample = opening[:4096]
    return len(_CONTROL.findall(sample)) > max(2, len(sample) // 40)
