"""Finds words again in a text that is not spelt quite as their sentence is."""

import re
from typing import Final

from librt.vecs import vec
from mypy_extensions import i32

from ppstream.analysis.cleaning import Cleaned
from ppstream.analysis.structure import Analysis

_GAP: Final = re.compile(r"[\s\"']*").match


def place(analysis: Analysis, sentence: str, text: str, position: int) -> int:
    """Makes the offsets count in a text in which the sentence comes next. Returns its end."""
    start = position
    while start < len(text) and text[start].isspace():
        start += 1
    if text.find(sentence, start, start + len(sentence)) < 0:  # its lines were wrapped
        if not analysis.tokens:
            return skip(sentence, text, position)
        dateline = sentence[: analysis.spans[0]]
        credit = sentence[analysis.spans[len(analysis.spans) - 1] :]
        end = locate(analysis, analysis.tokens, text, skip(dateline, text, position))
        return skip(credit, text, end)
    _shift(analysis, start)
    return start + len(sentence)


def among_credits(analysis: Analysis, bare: str, sentence: str, start: int) -> None:
    """Makes the offsets count in the sentence with its dateline and credits."""
    _shift(analysis, start)
    if not sentence.startswith(bare, start):  # a credit stands before the full stop
        spans, last = analysis.spans, len(analysis.spans) - 1
        stop = sentence.rindex(".")
        if spans[last] - spans[last - 1] == 1:
            spans[last - 1] = i32(stop)
        spans[last] = i32(stop + 1)


def _shift(analysis: Analysis, by: int) -> None:
    for at in range(len(analysis.spans)):
        analysis.spans[at] += i32(by)


def locate(analysis: Analysis, tokens: int, text: str, position: int) -> int:
    """The same word by word"""
    analysis.spans = vec[i32]([0] * (2 * tokens))
    for token, at in sorted([(token, at) for at, token in enumerate(analysis.positions)]):
        start, position = _search(text, analysis.words[at].text, position)
        analysis.spans[2 * token], analysis.spans[2 * token + 1] = i32(start), i32(position)
    return position


def skip(sentence: str, text: str, position: int) -> int:
    """The same without an analysis. Unwrapping changes only white space and hyphens."""
    remaining = len(sentence) - sentence.count(" ") - sentence.count("-")
    while remaining and position < len(text):
        remaining -= not (text[position].isspace() or text[position] == "-")
        position += 1
    return position


def as_it_came(analysis: Analysis, cleaned: Cleaned) -> None:
    """Makes offsets in the clean text count in the text before it was cleaned."""
    spans, (_, starts, ends) = analysis.spans, cleaned
    for at in range(0, len(spans), 2):
        start, end = int(spans[at]), int(spans[at + 1])
        spans[at + 1] = ends[max(end, 1) - 1]
        spans[at] = starts[start] if start < end else spans[at + 1]


def _search(text: str, word: str, position: int) -> tuple[int, int]:
    """Past quotation marks and line breaks; the word itself may be broken across lines."""
    start = text.find(word, position, position + len(word) + 1)
    if start != position and (start < 0 or text[position] != " "):
        gap = _GAP(text, position)
        start = gap.end() if gap else position
        if not text.startswith(word, start):
            found = re.compile(r"-?\s*".join(map(re.escape, word))).search(text, position)
            return found.span() if found else (start, start)
    return start, start + len(word)
