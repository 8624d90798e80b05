"""Telling an input's format from its opening, and refusing what is not text at all."""

import itertools
import re
from collections.abc import Iterator

from ppstream.reading.documents import Block, Unreadable

OPENING_LINES = 10
OPENING_CHARS = 1024 * 1024

_BINARY = "binary data, not text; extract the text first, or pass --encoding"
_MARKUP = "HTML or XML, not text; extract the text first, for example with trafilatura"
_JSON = "JSON, not JSON Lines; write one object a line, for example with jq -c"
_SIGNATURES = {
    r"\s*%PDF-\d": "PDF, not text; extract the text first, for example with pdftotext",
    r"PK\x03\x04": "zip or Office file, not text; unpack it, or save it as plain text",
    r"\{\\rtf|.{1,2}\x11.{1,3}\x1a": "Office file, not text; save it as plain text",
    r"(?s).{200,257}\0ustar": "tar archive, not text; unpack it",
}

_LINE = re.compile(r"[^\s\ufeff][^\r\n]*")
_CONTROL = re.compile(r"[\0-\x08\x0e-\x19\x1c\x1d]")  # without those that editors leave behind
_MARKUP_START = re.compile(
    r"<(?:!doctype|!--|\?xml|(?:html|head|body|meta|title|script|div|span|p|a|h[1-6]|ul|table"
    r"|main|header|article|section|figure|img|rss|feed|doc|text|corpus)(?:[\s>]|$))",
    re.IGNORECASE,
)
_HTML_PAGE = re.compile(r"<(?:!doctype html|html[\s>])", re.IGNORECASE)
_JSON_START = re.compile(r'[\[{]\s*$|\[\s*(?:\[*\{|\[+"|\]\s*$|"[^"]*"\s*(?:,|\]\s*$))')
_RECORD_START = re.compile(r"""\{\s*(?:["']|\}$)""")


class OtherFormat(Exception):
    """The input is not prose but in a format that has a reader."""

    def __init__(self, format: str, blocks: Iterator[Block]) -> None:
        self.format = format
        self.blocks = blocks  # from the start of the input


def while_prose(blocks: Iterator[Block]) -> Iterator[Block]:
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
        is_all = is_all or len(lines) == OPENING_LINES
        _refuse_known_signatures(opening)
        if _are_records(lines):
            raise OtherFormat("jsonl", itertools.chain([Block(opening)], blocks))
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
    if _is_binary(opening) and not _are_records(_first_lines(opening, with_unfinished=True)):
        raise Unreadable(_BINARY)
    yield Block(opening)
    yield from blocks


def _first_lines(opening: str, with_unfinished: bool) -> list[str]:
    matches = itertools.islice(_LINE.finditer(opening), OPENING_LINES)
    return [line[0].rstrip() for line in matches if with_unfinished or line.end() < len(opening)]


def _refuse_known_signatures(opening: str) -> None:
    for signature, reason in _SIGNATURES.items():
        if re.match(signature, opening):
            raise Unreadable(reason)


def _are_records(lines: list[str]) -> bool:
    """Whether JSON objects, even cut ones, make up half of the lines at any point."""
    are_objects = (
        bool(_RECORD_START.match(line) or line.endswith('"}')) and not line.endswith("},")
        for line in lines
    )
    counts = itertools.accumulate(are_objects, initial=0)
    return any(count and 2 * count >= seen for seen, count in enumerate(counts))


def _look_like_prose(lines: list[str]) -> bool:
    return any(not _CONTROL.search(line) for line in lines) and not _JSON_START.match(lines[0])


def _objection(opening: str, lines: list[str]) -> str | None:
    if _is_binary(opening):
        return _BINARY
    if lines and (_MARKUP_START.match(lines[0]) or any(map(_HTML_PAGE.match, lines))):
        return _MARKUP
    if lines and (_JSON_START.match(lines[0]) or _RECORD_START.match(lines[0])):
        return _JSON
    return None


def _is_binary(opening: str) -> bool:
    """One byte in twelve of random data is a control code; a few damaged bytes are far fewer."""
    sample = opening[:4096]
    return len(_CONTROL.findall(sample)) > max(2, len(sample) // 40)
