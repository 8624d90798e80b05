"""Running text, in pieces of whole lines. Joined with newlines, the pieces give the text back."""

import re
from collections.abc import Iterator

from ppstream.reading.damage import UNDECODABLE_REASON, find_damage
from ppstream.reading.documents import Block, Document, Ending, ReadOptions, Skipped, Unreadable
from ppstream.reading.lines import with_lf

MAX_LINE_CHARS = 1024 * 1024
PIECE_CHARS = 256 * 1024

# Abbreviations and ordinals are short or capitalised, so a stop after a long lower-case word is
# taken for a sentence's end.
_LAST_SENTENCE_END = re.compile(r".* [a-zäöüß]{6,}[.!?]( )(?=[A-ZÄÖÜ])", re.DOTALL)
_LAST_SPACE = re.compile(r".*(\s)", re.DOTALL)
_SPACE = re.compile(r"\s")
# Lines of other formats, as when files are joined with cat. Each pattern is tried only on text
# that holds its key, which is far quicker to look for.
_STRAY_LINES = [
    (key, re.compile(pattern, re.MULTILINE), reason)
    for key, pattern, reason in [
        (
            "{",
            r'^[ \t]*\[?\{ ?"[^"\n]*" ?:.*[\]}][ \t,]*$',
            "JSON record in plain text; pass --format jsonl",
        ),
        ('":', r'^[ \t]+"[a-z_-]+": (?:[\[{"].*|[\w.-]+,?)$', "JSON in plain text; read it apart"),
        ("<", r"^[ \t]*<[/!?]?[A-Za-z].*>[ \t]*$", "HTML or XML in plain text; extract the text"),
        ("#", r"^# (?:text|sent_id|newdoc id) = ", "CoNLL-U in plain text; read it apart"),
        (
            "\t",
            r"^(?:[0-9]+\t.*\t|[0-9]{3,}\t|\S+\t[A-Z$][A-Z.,(]+\t\S+$)",
            "table row in plain text; read the table apart",
        ),
    ]
]


def read_plain_text(
    blocks: Iterator[Block], name: str, options: ReadOptions
) -> Iterator[Document | Skipped]:
    pieces = _Pieces(name, options.date)
    try:
        for block in _small_blocks(with_lf(blocks)):
            yield from pieces.feed(block)
    except Unreadable as problem:  # the unfinished line breaks off anywhere, so it is dropped
        yield from pieces.close()
        yield Skipped(f"{name}:{pieces.line_number}", str(problem))
    else:
        yield from pieces.finish()


def _small_blocks(blocks: Iterator[Block]) -> Iterator[Block]:
    for text, more_arrived in blocks:
        for start in range(0, len(text), PIECE_CHARS):
            end = start + PIECE_CHARS
            yield Block(text[start:end], more_arrived or end < len(text))


def _find_cut(line: str) -> re.Match[str] | None:
    """The space at which to break an overlong line, as group 1."""
    window = MAX_LINE_CHARS // 2, MAX_LINE_CHARS  # late enough to leave the rest under the limit
    return _LAST_SENTENCE_END.match(line, *window) or _LAST_SPACE.match(line, *window)


def _objection(text: str) -> str | None:
    """Why these lines, or one of them, must not count as prose."""
    if "\0" in text:
        return UNDECODABLE_REASON
    for key, pattern, reason in _STRAY_LINES:
        if key in text and pattern.search(text):
            return reason
    return find_damage(text)


class _Pieces:
    """Cuts one input's text into documents, leaving out damaged lines."""

    def __init__(self, name: str, date: str | None) -> None:
        self.line_number = 1  # of the unfinished line
        self._name = name
        self._date = date
        self._unfinished = ""
        self._is_open = False  # the last document may be continued
        self._in_endless_word = False

    def feed(self, block: Block) -> Iterator[Document | Skipped]:
        text = self._unfinished + block.text
        # A block is at most PIECE_CHARS long, so only the first line can be over it.
        if len(text) > MAX_LINE_CHARS and text.find("\n", 0, MAX_LINE_CHARS + 1) < 0:
            if cut := _find_cut(text):
                yield from self._emit(text[: cut.start(1)], Ending.MID_LINE)
                text = text[cut.end(1) :]
            else:
                yield from self.close()
                yield Skipped(self._place(), "no white space in 500,000 characters")
                text, self._in_endless_word = text[MAX_LINE_CHARS:], True
        if self._in_endless_word:
            space = _SPACE.search(text)
            text, self._in_endless_word = (text[space.start() :], False) if space else ("", True)
        lines, newline, self._unfinished = text.rpartition("\n")
        if newline:
            has_begun = self._unfinished or block.more_arrived
            yield from self._emit(lines, Ending.MID_LINE if has_begun else Ending.LINE)
            self.line_number += lines.count("\n") + 1

    def finish(self) -> Iterator[Document | Skipped]:
        if reason := _objection(self._unfinished):
            yield from self.close()
            yield Skipped(self._place(), reason)
            self._unfinished = ""
        yield self._document(self._unfinished, Ending.CLOSED)

    def close(self) -> Iterator[Document]:
        if self._is_open:
            yield self._document("", Ending.CLOSED)

    def _emit(self, text: str, ending: Ending) -> Iterator[Document | Skipped]:
        if not _objection(text):
            yield self._document(text, ending)
            return
        lines = text.split("\n")
        start = 0  # of the run of sound lines
        for index, line in enumerate(lines):
            if reason := _objection(line):
                if start < index:
                    yield self._document("\n".join(lines[start:index]), Ending.CLOSED, start)
                yield from self.close()
                yield Skipped(self._place(index), reason)
                start = index + 1
        if start < len(lines):
            yield self._document("\n".join(lines[start:]), ending, start)

    def _document(self, text: str, ending: Ending, lines_on: int = 0) -> Document:
        self._is_open = ending is not Ending.CLOSED
        return Document(text, self._name, self._place(lines_on), self._date, ending)

    def _place(self, lines_on: int = 0) -> str:
        return f"{self._name}:{self.line_number + lines_on}"
