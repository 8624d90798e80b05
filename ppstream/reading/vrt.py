"""Vertical text: a token a line (word, tag, lemma), between XML tags on lines of their own."""

import html
import re
from collections.abc import Iterable, Iterator

from ppstream.reading.documents import (
    LONG_SENTENCE,
    MAX_SENTENCE_CHARS,
    Block,
    Document,
    ReadOptions,
    Skipped,
    TaggedSentence,
)
from ppstream.reading.lines import Line, line_batches
from ppstream.reading.tagged import Found, bundle

_TAG = re.compile(r"<(/?)([A-Za-z?!][^\s/>]*)((?:\s.*|/)?)>")
_ATTRIBUTE = re.compile(r"""\s([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")
_ENTITY = re.compile(r"&#?\w{1,8};")  # html.unescape alone would also change "H&M&notar"
_TEXTS = frozenset(["text", "doc", "article"])
_BOUNDARIES = _TEXTS | {"s", "sentence", "p", "head", "title", "corpus"}
_MISSING = frozenset(["_", "<unknown>"])
_CLOSING = frozenset([*".,;:!?)]}“‘", "..."])
_OPENING = frozenset("([{„‚")
_PAIRED = frozenset('"»«')  # which side they are on differs by country


def read_vrt(
    blocks: Iterator[Block], name: str, options: ReadOptions
) -> Iterator[Document | Skipped]:
    parser = _Parser()
    for batch in line_batches(blocks, name):
        yield from bundle(parser.feed(batch), name, options)
    yield from bundle(parser.end_sentence(), name, options)


class _Parser:
    def __init__(self) -> None:
        self._fields: dict[str, str] = {}
        self._is_marked = False  # inside <s>; elsewhere the tags say where a sentence ends
        self._place = ""
        self._tokens: list[tuple[str, str, str]] = []
        self._size = 0
        self._is_spoiled = False

    def feed(self, lines: Iterable[Line | Skipped]) -> Iterator[Found | Skipped]:
        for item in lines:
            if isinstance(item, Skipped):
                yield from self._spoil(item)
                continue
            place, line = item[0], item[1].strip()
            if line.startswith("<") and (tag := _TAG.fullmatch(line)):
                yield from self._mark(bool(tag[1]), tag[2].lower(), tag[3])
            elif line:
                yield from self._add(place, line)
            elif not self._is_marked:
                yield from self.end_sentence()

    def end_sentence(self) -> Iterator[Found]:
        if self._tokens and not self._is_spoiled:
            text = _spell(form for form, _, _ in self._tokens)
            yield Found(TaggedSentence(text, tuple(self._tokens)), self._place, self._fields)
        self._tokens, self._size, self._is_spoiled = [], 0, False

    def _mark(self, closes: bool, element: str, attributes: str) -> Iterator[Found]:
        if element in _BOUNDARIES:
            yield from self.end_sentence()
            self._is_marked = element in ("s", "sentence") and not closes
        if element in _TEXTS:
            pairs = _ATTRIBUTE.findall(attributes)
            self._fields = {key: _unescape("".join(value)) for key, *value in pairs}

    def _add(self, place: str, line: str) -> Iterator[Found | Skipped]:
        form, tag, lemma, *_ = *_unescape(line).split("\t"), "", ""
        self._size += len(form) + 1
        if not tag and (form.count(" ") > 2 or _TAG.match(line)):
            yield from self._spoil(Skipped(place, "not a token line of word, tab, tag, tab, lemma"))
        elif self._size > 2 * MAX_SENTENCE_CHARS:  # the exact limit needs the sentence's spacing
            yield from self._spoil(Skipped(self._place if self._tokens else place, LONG_SENTENCE))
        elif not self._is_spoiled:
            self._place = self._place if self._tokens else place
            self._tokens.append((form, _given(tag), _given(lemma)))
        if not self._is_marked and (tag in ("$.", "SENT") or form == ".") and form not in ":;":
            yield from self.end_sentence()

    def _spoil(self, problem: Skipped) -> Iterator[Skipped]:
        if not self._is_spoiled:
            self._is_spoiled = True
            yield problem


def _given(column: str) -> str:
    return "" if column in _MISSING else column.strip()


def _unescape(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def _spell(forms: Iterable[str]) -> str:
    """The tokens with the usual spacing around punctuation."""
    parts = []
    is_glued, in_quotation = True, False
    for form in forms:
        opens, closes = form in _OPENING, form in _CLOSING
        if form in _PAIRED:
            opens, closes = not in_quotation, in_quotation
        if form in _PAIRED or form in ("„", "“"):
            in_quotation = opens
        parts.append(form if is_glued or closes else " " + form)
        is_glued = opens
    return "".join(parts)
