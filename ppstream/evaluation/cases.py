"""Labelled attachment cases, and the case file format."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ppstream.errors import InputError
from ppstream.reading import Input, Skipped, read_lines


class Case(NamedTuple):
    id: str
    verb: str
    noun: str
    preposition: str
    object: str
    attachment: str  # "noun" or "verb"
    text: str = ""  # the sentence, if known
    start: int = -1  # of the preposition in `text`
    head: int = -1  # offset of the noun that the PP attaches to, if known


def parse_case_file(lines: Iterable[tuple[str, str]]) -> Iterator[Case]:
    """One JSON object a line, from (place, line) pairs."""
    for place, line in lines:
        try:
            record = json.loads(line)
            fields: dict[str, Any] = {"id": place, "object": "", **record}
            fields["text"] = fields.get("text") or ""
            case = Case(**{name: fields[name] for name in Case._fields if name in fields})
        except (ValueError, TypeError, RecursionError):
            raise InputError(
                f"{place}: a case is a JSON object with verb, noun, preposition and attachment."
            ) from None
        if not all(isinstance(field, str) for field in case[1:-2]) or {
            type(n) for n in case[-2:]
        } != {int}:
            raise InputError(f"{place}: start must be a whole number, and the words strings.")
        if case.attachment not in ("noun", "verb"):
            raise InputError(f"{place}: attachment must be noun or verb, not {case.attachment!r}.")
        if case.text and not case.text.startswith(case.preposition, case.start):
            raise InputError(
                f"{place}: start must be the offset of {case.preposition!r} in text, in characters."
            )
        yield case


def read_cases(files: Iterable[Input]) -> list[Case]:
    cases = [case for file in files for case in parse_case_file(_sound_lines(file))]
    if not cases:
        raise InputError("There are no cases in this input.")
    return cases


def _sound_lines(file: Input) -> Iterator[tuple[str, str]]:
    for line in read_lines(file):
        if isinstance(line, Skipped):
            raise InputError(f"{line.place}: {line.reason}")
        if line[1].strip():
            yield line
