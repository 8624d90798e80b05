"""One spelling for each character and no markup, so that the same text has one fingerprint."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import partial
from itertools import chain, pairwise
from typing import NamedTuple
from unicodedata import combining, normalize

from ppstream.analysis.markup import AFTER_CLEANING, BEFORE_CLEANING, Rule
from ppstream.analysis.scanning import Scanner

Edit = tuple[int, int, str]  # a span, and what takes its place

_INVISIBLE = (
    r"\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u061c\u200b-\u200f\u202a-\u202e"
    r"\u2060\u2066-\u2069\ufeff\ud800-\udfff"
)
_SUBSTITUTES = {
    **dict.fromkeys("„“”‟«»‹›″＂", '"'),
    **dict.fromkeys("‚‘’‛´`′", "'"),
    **dict.fromkeys("\u2010\u2011", "-"),
    **dict.fromkeys("\u2012\u2014\u2015", "–"),
    **dict.fromkeys("\x0b\x0c\x85\u2028\u2029\r", "\n"),
    "\r\n": "\n",
    "\xad\n": "-\n",  # a soft hyphen at a line end is a real break inside a word
    "\xad\r\n": "-\n",
    "``": '"',
    "''": '"',
    "ﬀ": "ff",
    "ﬁ": "fi",
    "ﬂ": "fl",
    "ﬃ": "ffi",
    "ﬄ": "ffl",
}
_IRREGULAR_START = f"[&'{''.join(key[0] for key in _SUBSTITUTES)}{_INVISIBLE}]"
_IRREGULAR = _IRREGULAR_START + (
    r"(?:(?<=&)(?:amp;)*(?:[A-Za-z]\w{1,30}|#\d{1,7}|#[xX][0-9A-Fa-f]{1,6});"
    r"|(?<=\r)\n|(?<=\xad)\r?\n|(?<=`)`|(?<=')')?"
)
_NEXT_IRREGULAR, _IRREGULAR_AT = Scanner(_IRREGULAR_START).find, re.compile(_IRREGULAR).match
_IS_INVISIBLE = re.compile(f"[{_INVISIBLE}]").match
# A word in which UTF-8 was read as Windows-1252 or Latin-1: "fÃ¼r". „IRMÃ“ is Portuguese.
_GARBLED_HINTS = ("Ã", "Â", "â€", "â‚", "â\x80", "â\x82", "ï»¿")
_GARBLED = (
    r"(?<![^ \t\r\n])(?=[^ \t\r\n]*?(?:Ã(?!(?<=[A-Z]Ã)[“”‘’«»…])|Â|â[€‚\x80\x82]|ï»¿))[^ \t\r\n]+"
)
# An apostrophe pair around words is a quotation; one inside or after a word is not.
# Typewriter text opens one with a comma.
_SINGLE_QUOTED = r"[',](?<!\w')(?<!\S,)(?=\S)((?:[^'\n]|(?<=\w)'(?=\w)){1,300}?)(?<=\S)'(?!\w)"
_WINDOW = 2000  # characters that are aligned at once, as difflib's time is quadratic

# `unicodedata` sorts the marks on a letter in quadratic time. So a long run of marks is parted by
# a joiner, as in the stream-safe format of UAX 15, whose limit of 30 no language comes near.
_JOINER, _MOST_MARKS = "\u034f", 30
_MARK_OR_SYMBOL = r"[^\0-\u02ff\w]"  # `re` has no class for marks
_LONG_RUN = re.compile(f"{_MARK_OR_SYMBOL}{_MARK_OR_SYMBOL}{{30,}}")
_NOT_ASCII = re.compile(r"[\0-\x7f]?[^\0-\x7f]+")  # with the letter that a mark may belong to
_NEXT_COMPOSABLE = Scanner(r"[^\0-\u02ff–…€]").find

_composed = partial(normalize, "NFC")


class Cleaned(NamedTuple):
    """Clean text, and where each of its characters starts and ends in the text as it came."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    @classmethod
    def unchanged(cls, text: str) -> "Cleaned":
        return cls(text, range(len(text)), range(1, len(text) + 1))


def clean(text: str) -> str:
    """Repairs garbled words, resolves entities, composes umlauts, unifies quotes, drops markup.

    Each line is cleaned by itself, so it does not matter where a stream is cut into pieces.
    """
    text = _regularised(_replace(_FIRST, text))
    if _NEXT_COMPOSABLE(text) >= 0:
        text = _composed(_LONG_RUN.sub(_parted, text))
    return _replace(_LAST, text)


def clean_with_offsets(text: str) -> Cleaned:
    cleaned = _follow([*_FIRST, Rule(("",), _IRREGULAR, _regularise)], Cleaned.unchanged(text))
    for step in _joiners, _compositions:
        cleaned = _apply(step(cleaned.text), cleaned)
    return _follow(_LAST, cleaned)


def _replace(rules: list[Rule], text: str) -> str:
    for hints, pattern, replacement in rules:
        for hint in hints:
            if hint[:1] in text and hint in text:  # one character is far quicker to find
                text = re.sub(pattern, replacement, text)
                break
    return text


def _follow(rules: list[Rule], cleaned: Cleaned) -> Cleaned:
    """As `_replace`, with the offsets."""
    for rule in rules:
        if any(hint in cleaned.text for hint in rule.hints):
            cleaned = _apply(_edits(rule, cleaned.text), cleaned)
    return cleaned


def _edits(rule: Rule, text: str) -> Iterator[Edit]:
    replacement = rule.replacement
    for match in re.finditer(rule.pattern, text):
        new = match.expand(replacement) if isinstance(replacement, str) else replacement(match)
        if new != match[0]:
            for start, end, piece in _differences(match[0], new):
                yield match.start() + start, match.start() + end, piece


def _apply(edits: Iterable[Edit], before: Cleaned) -> Cleaned:
    text, starts, ends = before
    pieces: list[tuple[str, Sequence[int], Sequence[int]]] = []
    done = 0
    for start, end, piece in edits:
        pieces.append((text[done:start], starts[done:start], ends[done:start]))
        first, last = starts[min(start, len(text) - 1)], ends[max(end, 1) - 1]
        pieces.append((piece, [first] * len(piece), [last] * len(piece)))
        done = end
    if not pieces:
        return before
    texts, all_starts, all_ends = zip(
        *pieces, (text[done:], starts[done:], ends[done:]), strict=True
    )
    return Cleaned("".join(texts), [*chain(*all_starts)], [*chain(*all_ends)])


def _differences(old: str, new: str) -> list[Edit]:
    """The spans of `old` that must change to give `new`, each with what takes its place."""
    if len(new.strip()) <= 1:
        return [(0, len(old), new)]
    if (at := old.find(kept := new.strip("\n"))) >= 0:  # markup around some text
        head, _, tail = new.partition(kept)
        return [(0, at, head), (at + len(kept), len(old), tail)]
    return list(_aligned(old, new))


def _aligned(old: str, new: str) -> Iterator[Edit]:
    at_old = at_new = 0
    while at_old < len(old) or at_new < len(new):
        before, after = old[at_old : at_old + _WINDOW], new[at_new : at_new + _WINDOW]
        steps = SequenceMatcher(None, before, after).get_opcodes()
        if len(steps) > 1 and steps[-1][0] != "equal" and _WINDOW in (len(before), len(after)):
            steps.pop()  # it may go on in the next window
        for kind, start, end, i, j in steps:
            if kind != "equal":
                yield at_old + start, at_old + end, after[i:j]
        at_old, at_new = at_old + steps[-1][2], at_new + steps[-1][4]


def _repair(match: re.Match[str]) -> str:
    import ftfy

    return ftfy.fix_encoding(match[0])


def _regularise(match: re.Match[str]) -> str:
    found = match[0]
    if found[0] == "&" and len(found) > 1:
        # Feeds often escape twice: &amp;uuml;
        resolved = html.unescape(re.sub("^&(?:amp;)+(?=.)", "&", found))
        return found if resolved == found else re.sub(_IRREGULAR, _regularise, resolved)
    return _SUBSTITUTES.get(found) or ("" if _IS_INVISIBLE(found) else found)


def _regularised(text: str) -> str:
    pieces, done, at = list[str](), 0, 0
    while (at := _NEXT_IRREGULAR(text, at)) >= 0:
        if match := _IRREGULAR_AT(text, at):
            pieces += text[done:at], _regularise(match)
            done = match.end()
        at = max(at + 1, done)
    return "".join([*pieces, text[done:]])


def _joiners(text: str) -> Iterator[Edit]:
    for run in _LONG_RUN.finditer(text):
        marks = 0
        for at, character in enumerate(run[0], run.start()):
            marks = marks + 1 if _is_mark(character) else 0
            if marks > _MOST_MARKS:
                yield at, at, _JOINER
                marks = 1


def _compositions(text: str) -> Iterator[Edit]:
    """An edit for each letter that changes, with its marks."""
    for run in _NOT_ASCII.finditer(text):
        if _composed(run[0]) == run[0]:
            continue
        start = run.start()
        for end in range(start + 1, run.end() + 1):
            if end == run.end() or _stands_apart(text[start:end], text[end]):
                if (new := _composed(text[start:end])) != text[start:end]:
                    yield start, end, new
                start = end


def _parted(run: re.Match[str]) -> str:
    text = run[0]
    cuts = [0, *(at for at, _, _ in _joiners(text)), len(text)]
    return _JOINER.join(text[start:end] for start, end in pairwise(cuts))


def _is_mark(character: str) -> bool:
    """Some Tibetan vowels are marks only once they are decomposed."""
    return combining(normalize("NFD", character)[0]) > 0


def _stands_apart(before: str, character: str) -> bool:
    """Hangul's letters and some Indic vowels compose too, though they are not sorted."""
    return not _is_mark(character) and (
        _composed(before + character) == _composed(before) + _composed(character)
    )


_FIRST = [*BEFORE_CLEANING, Rule(_GARBLED_HINTS, _GARBLED, _repair)]
_LAST = [*AFTER_CLEANING, Rule(("'",), _SINGLE_QUOTED, r'"\1"')]
