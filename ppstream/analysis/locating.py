"""Analyses a text, and finds each word again in the text as it came."""

import logging
import re
from typing import Final, NamedTuple

from ppstream.analysis.cleaning import Cleaned, clean_with_offsets
from ppstream.analysis.given_tags import Tokens
from ppstream.analysis.language import Language
from ppstream.analysis.segmenting import MAX_SENTENCE, load_segmenter
from ppstream.analysis.structure import Analysis
from ppstream.errors import InputError, is_machine_failure

_GAP: Final = re.compile(r"[\s\"']*").match
_SPACE: Final = 32


class Located(NamedTuple):
    analysis: Analysis
    starts: list[int]  # of each word
    ends: list[int]


def analyse_text(text: str, language: Language) -> list[Located]:
    (located,) = analyse_texts([text], language)
    if isinstance(located, InputError):
        raise located
    return located


def analyse_texts(texts: list[str], language: Language) -> list[list[Located] | InputError]:
    """A sentence that cannot be analysed is left out with a note, unless it is a whole text."""
    cleaned, split = (
        [clean_with_offsets(text) for text in texts],
        load_segmenter(language.code).split,
    )
    sentences = [split(each.text) for each in cleaned]
    analyses = _analysed([sentence for own in sentences for sentence in own], language)
    found: list[list[Located] | InputError] = []
    start = 0
    for at, own in enumerate(sentences):
        first = analyses[start] if len(own) == 1 else None
        if isinstance(first, InputError):
            found.append(first)
        else:
            found.append(
                _locate_all(texts[at], cleaned[at], own, analyses[start : start + len(own)])
            )
        start += len(own)
    return found


def _analysed(sentences: list[str], language: Language) -> list[Analysis | InputError]:
    problem = f"sentence of over {MAX_SENTENCE:,} characters"
    if all(len(sentence) <= MAX_SENTENCE for sentence in sentences):
        try:
            return list(language.analyse_all(list(sentences)))
        except Exception as error:  # as in ingest, no sentence may end a run
            if is_machine_failure(error):
                raise
            problem = f"the analysis failed on {sentences[0][:60]!r}"
    if len(sentences) == 1:
        return [InputError(problem)]
    return [_analysed([sentence], language)[0] for sentence in sentences]


def _locate_all(
    text: str, cleaned: Cleaned, sentences: list[str], analyses: list[Analysis | InputError]
) -> list[Located]:
    found, position = [], 0
    for at, analysis in enumerate(analyses):
        if isinstance(analysis, InputError):
            logging.getLogger("ppstream").warning("skipped: %s", analysis)
            position = _skip(cleaned.text, sentences[at], position)
        else:
            located, position = _locate(analysis, cleaned.text, position)
            found.append(located if cleaned.text is text else _as_it_came(located, cleaned))
    return found


def _skip(text: str, sentence: str, position: int) -> int:
    """Past a sentence. Unwrapping changes only white space and hyphens."""
    remaining = len(sentence) - sentence.count(" ") - sentence.count("-")
    while remaining and position < len(text):
        remaining -= not (text[position].isspace() or text[position] == "-")
        position += 1
    return position


def analyse_logged(sentence: str, tokens: Tokens | None, language: Language) -> Located:
    """A sentence of the log, analysed just as it was when it was counted."""
    return locate_logged(sentence, language.analyse(tokens or sentence))


def locate_logged(sentence: str, analysis: Analysis) -> Located:
    return _locate(analysis, sentence, 0)[0]


def _locate(analysis: Analysis, text: str, position: int) -> tuple[Located, int]:
    words, in_text_order = analysis.words, [-1] * (max(analysis.positions, default=0) + 1)
    for at, place in enumerate(analysis.positions):
        in_text_order[place] = at
    starts, ends = [0] * len(words), [0] * len(words)
    for at in in_text_order:
        if at >= 0:
            written = words[at].text
            start = text.find(written, position, position + len(written) + 1)
            if start == position or (start > position and ord(text[position]) == _SPACE):
                position = start + len(written)
            else:
                start, position = _search(text, written, position)
            starts[at], ends[at] = start, position
    return Located(analysis, starts, ends), position


def _as_it_came(located: Located, cleaned: Cleaned) -> Located:
    analysis, starts, ends = located
    old_starts, old_ends = cleaned.starts, cleaned.ends
    for at, end in enumerate(ends):
        ends[at] = old_ends[max(end, 1) - 1]
        starts[at] = old_starts[starts[at]] if starts[at] < end else ends[at]
    return located


def _search(text: str, word: str, position: int) -> tuple[int, int]:
    """Past quotation marks and line breaks; the word itself may be broken across lines."""
    gap = _GAP(text, position)
    start = gap.end() if gap else position
    if text.startswith(word, start):
        return start, start + len(word)
    found = re.compile(r"-?\s*".join(map(re.escape, word))).search(text, position)
    return found.span() if found else (start, start)
