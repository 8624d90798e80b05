"""Analyses a text, and finds each word again in the text as it came."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ppstream.analysis.cleaning import clean_with_offsets
from ppstream.analysis.language import load_language
from ppstream.analysis.segmenting import MAX_SENTENCE, load_segmenter
from ppstream.analysis.structure import Analysis
from ppstream.errors import InputError

_GAP = re.compile(r"[\s\"']*").match


class Located(NamedTuple):
    analysis: Analysis
    starts: list[int]  # of each word
    ends: list[int]


def analyse_text(text: str, language: str) -> Iterator[Located]:
    cleaned, offsets = clean_with_offsets(text)
    analyse, position = load_language(language).analyse, 0
    for sentence in load_segmenter(language).split(cleaned):
        if len(sentence) > MAX_SENTENCE:
            raise InputError(f"sentence of over {MAX_SENTENCE:,} characters")
        try:
            analysis, starts, ends = analyse(sentence), [], []
        except Exception as error:  # as in ingest, no sentence may end a run
            raise InputError(f"the analysis failed on {sentence[:60]!r}") from error
        for word in analysis.words:
            start = position + cleaned.startswith(" ", position)
            if cleaned.startswith(word.text, start):
                position = start + len(word.text)
            else:
                start, position = _search(cleaned, word.text, position)
            starts.append(offsets[start])
            ends.append(offsets[position])
        yield Located(analysis, starts, ends)


def _search(text: str, word: str, position: int) -> tuple[int, int]:
    """Past quotation marks and line breaks; the word itself may be broken across lines."""
    gap = _GAP(text, position)
    start = gap.end() if gap else position
    if text.startswith(word, start):
        return start, start + len(word)
    found = re.compile(r"-?\s*".join(map(re.escape, word))).search(text, position)
    return found.span() if found else (start, start)
