"""A labelled case, and the two formats that list cases: JSON lines and RRR."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ppstream.errors import InputError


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

    @property
    def words(self) -> tuple[str, str, str, str]:
        return self.verb, self.noun, self.preposition, self.object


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


def parse_rrr(lines: Iterable[tuple[str, str]]) -> Iterator[Case]:
    """Ratnaparkhi, Reynar and Roukos (1994): `48000 prepare dinner for family V`"""
    for place, line in lines:
        fields = line.split()
        if len(fields) != 6 or fields[5] not in ("N", "V"):
            raise InputError(
                f"{place}: expected a case in JSON, CoNLL-U, TIGER XML, "
                "or an RRR line: ID VERB NOUN PREP OBJECT, then N or V."
            )
        id, verb, noun, preposition, object, label = fields
        yield Case(id, verb, noun, preposition, object, "noun" if label == "N" else "verb")
