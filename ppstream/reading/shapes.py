"""What the first lines of each format look like. They come without blank lines and indentation."""

import itertools
import json
import re

from ppstream.reading.headers import find_header, may_be_row
from ppstream.reading.markup import is_tag
from ppstream.reading.records import has_text

_ARRAY_START = re.compile(
    r'\[\s*+(?:$|\[*+\s*\{|\[+"|\]\s*$|"[^"]*"\s*(?:,|\]\s*$)|[\[\d-][^A-Za-z,]*,[^A-Za-z]*\]$)'
)
_OBJECT_START = re.compile(r"""\{\s*(?:["']|\}$)""")
_MEMBER = re.compile(r'"[^"]*"\s*:')
_LIST_OF_OBJECTS = re.compile(r'"\s*:\s*\[\s*\{')
_CONLLU_WORD = re.compile(r"[0-9]+(?:[-.][0-9]+)?(?:\t[^\t]+){5}\t(?:[0-9]+|_)(?:\t[^\t]+){3}\s*")
_TAGGED_TOKEN = re.compile(r"\d*+\S++\t(?:[A-Z]{2}[A-Z.$]*|\$[.,(])(?:\t\S+)?\s*")
_TOKEN = re.compile(r"[^\s<][^\s]*(?:\t.*)?|<\t.*")
_SENTENCE_TAG = re.compile(r"<s[ >]")
_LEIPZIG_LINE = re.compile(r"[0-9]+\t(?=[^\t]*[^\W\d])[^\t ]* [^\t]*+\s*")


def format_of(lines: list[str], text_field: str | None, is_all: bool) -> str | None:
    """The format that these lines are in. Unless `is_all`, more lines may yet give one."""
    if not lines:
        return None
    if _is_whole_json(lines, text_field, is_all):
        return "json"
    if are_json_lines(lines):
        return "jsonl"
    if _mostly(_CONLLU_WORD, [line for line in lines if line[0] != "#"]):
        return "conllu"
    if _is_vertical(lines):
        return "vrt"
    if header := find_header(lines, text_field):
        return "tsv" if header.delimiter == "\t" else "csv"
    if _mostly(_LEIPZIG_LINE, lines):
        return "leipzig"
    return None


def may_open_a_format(lines: list[str]) -> bool:
    """Whether the lines are no more than comments, tags and brackets, or too few rows to tell."""
    if len(lines) < 3 and all(map(may_be_row, lines)):
        return True
    return all(line[0] == "#" or is_tag(line) or line in ("[", "{") for line in lines)


def are_json_lines(lines: list[str]) -> bool:
    """Whether JSON objects, even cut ones, make up half of the lines at any point."""
    are_objects = (
        bool(_OBJECT_START.match(line) or line.endswith('"}')) and not line.endswith("},")
        for line in lines
    )
    counts = itertools.accumulate(are_objects, initial=0)
    return any(count and 2 * count >= seen for seen, count in enumerate(counts))


def hold_json(lines: list[str]) -> bool:
    """Whether pretty-printed JSON starts at any of the lines."""
    return any(line == "{" and _MEMBER.match(after) for line, after in itertools.pairwise(lines))


def _is_whole_json(lines: list[str], text_field: str | None, is_all: bool) -> bool:
    first, *rest = (line.rstrip() for line in lines)
    if first == "{":  # or a cut record at the top of JSON Lines
        return not rest[0].startswith("{") if rest else is_all
    if _ARRAY_START.match(first):
        return True
    if not _OBJECT_START.match(first):
        return False
    try:
        is_list = _LIST_OF_OBJECTS.search(first)
        return not has_text(json.loads(first), text_field) and bool(is_list)
    except (ValueError, RecursionError):  # cut, or the rest is still to come
        if rest and _OBJECT_START.match(rest[0]):
            return first.endswith(("[", "},"))
        return first.endswith((",", "[", "{")) or bool(is_list)


def _is_vertical(lines: list[str]) -> bool:
    tokens = [line for line in lines if not is_tag(line.rstrip())]
    if not is_tag(lines[0].rstrip()):
        return len(tokens) > 2 and _mostly(_TAGGED_TOKEN, tokens) and not find_header(lines, None)
    has_structure = any("\t" in line for line in tokens) or any(map(_SENTENCE_TAG.match, lines))
    return has_structure and _mostly(_TOKEN, tokens)


def _mostly(pattern: re.Pattern[str], lines: list[str]) -> bool:
    """A bad line or two must not hide a format."""
    matching = sum(bool(pattern.fullmatch(line)) for line in lines)
    return matching > 0 and 2 * matching >= len(lines)
