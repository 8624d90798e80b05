"""A labelled case, and the formats that list cases: JSON lines, marked sentences and RRR."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ppstream.errors import InputError

MARK = re.compile(r"(\w+)\{([^{}]*)\}")  # a preposition with its head: aus{Schal}
_WORD_FIELDS = ("verb", "noun", "preposition", "object", "attachment", "text")


class Case(NamedTuple):
    id: str
    verb: str
    noun: str
    preposition: str
    object: str
    attachment: str  # "noun" or "verb"; with a head, it may be "other", or empty if unknown
    text: str = ""  # the sentence, if known
    start: int = -1  # of the preposition in `text`
    head: int = -1  # offset of the word that the PP attaches to, if known
    names_head: bool = False  # only that word is right, and not any of its kind

    @property
    def words(self) -> tuple[str, str, str, str]:
        return self.verb, self.noun, self.preposition, self.object

    @property
    def has_four_words(self) -> bool:
        return bool(self.verb and self.noun) and self.attachment in ("noun", "verb")


def parse_case_file(lines: Iterable[tuple[str, str]]) -> Iterator[Case]:
    """One JSON object a line, from (place, line) pairs."""
    for place, line in lines:
        try:
            record = json.loads(line)
            words: dict[str, Any] = {name: record.get(name) or "" for name in _WORD_FIELDS}
        except (ValueError, AttributeError, RecursionError):
            raise InputError(f"{place}: a case is a JSON object on one line.") from None
        try:
            yield _located(Case(str(record.get("id", place)), **words), record)
        except InputError as error:
            raise InputError(f"{place}: {error}") from None


def _located(case: Case, record: dict[str, Any]) -> Case:
    """`start` may be left out, and `head` may be a word."""
    start, head = record.get("start", -1), record.get("head", -1)
    if not all(isinstance(field, str) for field in case[1:7]) or type(start) is not int:
        raise InputError("start must be a whole number, and the words strings.")
    if type(head) not in (int, str):
        raise InputError("head must be a word of the text, or its offset.")
    has_head = bool(case.text) and head != -1
    has_rivals = bool(case.text) or {"verb", "noun"} <= record.keys()
    if not (case.preposition and has_rivals and (case.attachment or has_head)):
        raise InputError(
            "a case has verb, noun, preposition and attachment; or text, preposition and head."
        )
    if case.attachment not in ("noun", "verb") and not has_head:
        raise InputError(f"attachment must be noun or verb, not {case.attachment!r}.")
    if not case.text:
        return case
    if start < 0:
        start = _find_preposition(case)
    elif not case.text.startswith(case.preposition, start):
        raise InputError(
            f"start must be the offset of {case.preposition!r} in text, in characters. "
            "It may be left out."
        )
    if isinstance(head, str):
        return case._replace(start=start, head=_nearest(head, case.text, start), names_head=True)
    return case._replace(start=start, head=head)


def _find_preposition(case: Case) -> int:
    """Of several, the one after the noun or the last before the object."""
    starts, text = _occurrences(case.preposition, case.text), case.text
    if len(starts) > 1 and case.object:
        before = [[at for at in starts if at < end] for end in _occurrences(case.object, text)]
        starts = sorted({each[-1] for each in before if each})
    if len(starts) > 1 and case.noun:
        starts = [at for at in starts if text[:at].rstrip().endswith(case.noun)] or starts
    if len(starts) != 1:
        raise InputError(
            f"it is unclear which {case.preposition!r} is meant. Give its noun as object, or start."
        )
    return starts[0]


def parse_marked(lines: Iterable[tuple[str, str]]) -> Iterator[Case]:
    """Sentences such as: Oma strickt einen Schal aus{Schal} Wolle. A line with # is a comment."""
    for place, line in lines:
        if line.startswith("#"):
            continue
        text = MARK.sub(r"\1", line)
        try:
            if text == line or "{" in text or "}" in text:
                raise InputError("put the head directly after its preposition: aus{Schal} Wolle")
            for mark in MARK.finditer(line):
                start = len(MARK.sub(r"\1", line[: mark.start()]))
                head = _nearest(mark[2].strip(), text, start)
                yield Case(place, "", "", mark[1], "", "", text, start, head, names_head=True)
        except InputError as error:
            raise InputError(f"{place}: {error}") from None


def _occurrences(word: str, text: str) -> list[int]:
    pattern = rf"(?<!\w){re.escape(word)}(?!\w)"
    found = list(re.finditer(pattern, text)) or list(re.finditer(pattern, text, re.IGNORECASE))
    if not word or not found:
        raise InputError(f"the text has no word {word!r}. Write it as it stands there.")
    return [match.start() for match in found]


def _nearest(word: str, text: str, start: int) -> int:
    return min(_occurrences(word, text), key=lambda at: abs(at - start))


def parse_rrr(lines: Iterable[tuple[str, str]]) -> Iterator[Case]:
    """Ratnaparkhi, Reynar and Roukos (1994): `48000 prepare dinner for family V`"""
    for place, line in lines:
        fields = line.split()
        if len(fields) != 6 or fields[5] not in ("N", "V"):
            raise InputError(
                f"{place}: expected a case in JSON, a sentence marked like mit{{kauft}}, "
                "CoNLL-U, TIGER XML, or an RRR line: ID VERB NOUN PREP OBJECT, then N or V."
            )
        id, verb, noun, preposition, object, label = fields
        yield Case(id, verb, noun, preposition, object, "noun" if label == "N" else "verb")
