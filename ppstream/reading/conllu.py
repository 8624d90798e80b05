"""CoNLL-U: a parser that loses no line, and a reader of tagged sentences on top of it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ppstream.reading.documents import (
    LONG_SENTENCE,
    MAX_RECORD_CHARS,
    MAX_SENTENCE_CHARS,
    Block,
    Document,
    ReadOptions,
    Skipped,
    TaggedSentence,
)
from ppstream.reading.lines import line_batches
from ppstream.reading.records import DATE_FIELDS, SOURCE_FIELDS
from ppstream.reading.tagged import Found, bundle

_RANGE = re.compile(r"([0-9]{1,5})-([0-9]{1,5})")
_EMPTY_NODE = re.compile(r"[0-9]+\.[0-9]+")
_BAD_IDS = "CoNLL-U word ids are not 1, 2, 3 and so on; end each sentence with a blank line"


class ConlluWord(NamedTuple):
    """A syntactic word. A column that holds only "_" is "" here."""

    id: int
    form: str
    lemma: str
    upos: str
    xpos: str
    head: int | None
    deprel: str
    misc: str
    line: int  # index into the sentence's lines


class Multiword(NamedTuple):
    """One written token for several words: "im" for in + dem."""

    last: int  # the id of its last word
    form: str
    misc: str


class SkippedSentence(Skipped):
    """A bad sentence, with its lines for a caller that writes them back."""

    lines: Sequence[str] = ()
    newline = "\n"


@dataclass
class ConlluSentence:
    """Has no words if its lines belong to no sentence: stray blank lines or comments."""

    place: str = ""
    lines: list[str] = field(default_factory=list)  # with comments and the closing blank line
    words: list[ConlluWord] = field(default_factory=list)
    multiwords: dict[int, Multiword] = field(default_factory=dict)  # by their first word's id
    newline: str = "\n"  # as the file has it

    def tagged(self) -> tuple[TaggedSentence, tuple[int, ...]]:
        """The sentence in written tokens, and the id of each token's first word."""
        tokens, ids, spelling = [], [], []
        covered = 0
        for word in self.words:
            if word.id <= covered:
                continue
            form, tag, misc = word.form, word.xpos or word.upos, word.misc
            if multiword := self.multiwords.get(word.id):
                covered, form, misc = multiword
                if word.upos == "ADP" or word.xpos.startswith("APPR"):
                    tag = "APPRART"
            tokens.append((form, tag, word.lemma))
            ids.append(word.id)
            spelling.append(form if "SpaceAfter=No" in misc else form + " ")
        text = comments(self.lines).get("text") or "".join(spelling).rstrip()
        return TaggedSentence(text, tuple(tokens)), tuple(ids)


def comments(lines: Iterable[str]) -> dict[str, str]:
    """The `# key = value` lines. Any other comment is a key with an empty value."""
    pairs = (line[1:].partition("=") for line in lines if line.startswith("#"))
    return {key.strip().lower(): value.strip() for key, _, value in pairs}


def parse_conllu(
    lines: Iterable[tuple[str, str] | Skipped],
) -> Iterator[ConlluSentence | SkippedSentence]:
    """Sentences from (place, line) pairs. The results' `lines`, chained, are the input's lines.

    A `Skipped` among the lines, as `read_lines` gives for a damaged one, spoils its sentence.
    """
    parser = _Parser()
    yield from parser.feed(lines)
    yield from parser.finish()


def read_conllu(
    blocks: Iterator[Block], name: str, options: ReadOptions
) -> Iterator[Document | Skipped]:
    if options.trees:
        yield from _read_trees(blocks, name)
        return
    parser = _Parser()
    fields: dict[str, str] = {}
    for batch in line_batches(blocks, name):
        yield from bundle(_with_fields(parser.feed(batch), fields, options), name, options)
    yield from bundle(_with_fields(parser.finish(), fields, options), name, options)


def _read_trees(blocks: Iterator[Block], name: str) -> Iterator[Document | Skipped]:
    newline = "\n"

    def noting_newline() -> Iterator[Block]:
        nonlocal newline
        for block in blocks:
            newline = "\r\n" if "\r\n" in block.text else newline
            yield block

    for tree in parse_conllu(
        line for batch in line_batches(noting_newline(), name) for line in batch
    ):
        tree.newline = newline
        yield tree if isinstance(tree, Skipped) else Document("", name, tree.place, tree=tree)


def _with_fields(
    sentences: Iterable[ConlluSentence | SkippedSentence],
    fields: dict[str, str],
    options: ReadOptions,
) -> Iterator[Found | Skipped]:
    """Keeps `fields` current: a date or source holds until the next one, or a new document."""
    wanted = {*DATE_FIELDS, *SOURCE_FIELDS}
    wanted.update(name.lower() for name in (options.date_field, options.source_field) if name)
    for sentence in sentences:
        own = comments(sentence.lines)
        if "newdoc" in own or "newdoc id" in own:
            fields.clear()
            fields["url"] = own.get("newdoc id", "")  # the source, unless one is given
        for key, value in own.items():
            if (name := key.removeprefix("newdoc ").removeprefix("meta::")) in wanted:
                fields[name] = value
        if isinstance(sentence, Skipped):
            yield Skipped(*sentence)
        elif sentence.words:
            yield Found(sentence.tagged()[0], sentence.place, dict(fields))


class _Parser:
    """Is handed its lines, so that a reader can act between two arrivals."""

    def __init__(self) -> None:
        self._sentence = ConlluSentence()
        self._problem: Skipped | None = None
        self._size = 0
        self._is_refused = False  # as too long: its remaining lines only pass through

    def feed(
        self, lines: Iterable[tuple[str, str] | Skipped]
    ) -> Iterator[ConlluSentence | SkippedSentence]:
        for item in lines:
            if isinstance(item, Skipped):
                self._problem = self._problem or item
                continue
            place, line = item
            sentence = self._sentence
            sentence.place = sentence.place or place
            sentence.lines.append(line)
            self._size += len(line)
            if not line or line.isspace():
                yield from self.finish()
                self._is_refused = False
            elif len(sentence.lines) > MAX_SENTENCE_CHARS or self._size > MAX_RECORD_CHARS:
                self._problem = Skipped(sentence.place, LONG_SENTENCE)
                yield from self.finish()
                self._is_refused = True
            elif line[0] == "#" or self._problem or self._is_refused:
                continue
            elif reason := _add_word(sentence, line):
                self._problem = Skipped(place, reason)

    def finish(self) -> Iterator[ConlluSentence | SkippedSentence]:
        sentence, problem = self._sentence, self._problem
        self._sentence, self._problem, self._size = ConlluSentence(), None, 0
        if any(token.last > len(sentence.words) for token in sentence.multiwords.values()):
            problem = problem or Skipped(sentence.place, "a multiword token lacks its words")
        if problem and not self._is_refused:
            skipped = SkippedSentence(*problem)
            skipped.lines = sentence.lines
            yield skipped
        elif sentence.lines:
            yield sentence


def _add_word(sentence: ConlluSentence, line: str) -> str | None:
    """Returns what is wrong with the line, if anything."""
    columns = line.rstrip().split("\t")
    if len(columns) != 10 or not columns[1].strip():
        return "not a CoNLL-U line of ten columns with tabs between them"
    id, form = columns[:2]
    lemma, upos, xpos, _, head, deprel, _, misc = ["" if c == "_" else c for c in columns[2:]]
    expected = len(sentence.words) + 1
    if id == str(expected):
        if head and not (head.isdecimal() and len(head) <= 5):
            return "the CoNLL-U head is not a word id"
        index, governor = len(sentence.lines) - 1, int(head) if head else None
        sentence.words.append(
            ConlluWord(expected, form, lemma, upos, xpos, governor, deprel, misc, index)
        )
    elif (span := _RANGE.fullmatch(id)) and expected == int(span[1]) <= int(span[2]):
        sentence.multiwords[expected] = Multiword(int(span[2]), form, misc)
    elif not _EMPTY_NODE.fullmatch(id):
        return _BAD_IDS
    return None
