"""Unicode's composed form (NFC), in linear time.

`unicodedata` sorts the marks on a letter in quadratic time. So a long run of marks is parted by
a joiner, as in the stream-safe format of UAX 15, whose limit of 30 no language comes near.
"""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from unicodedata import combining, normalize

Edit = tuple[int, int, str]  # a span, and what takes its place

_JOINER = "\u034f"
_MARK_OR_SYMBOL = r"[^\0-\u02ff\w]"  # `re` has no class for marks
# One leading character class lets the regex engine skip plain text quickly.
_LONG_RUN = re.compile(f"{_MARK_OR_SYMBOL}{_MARK_OR_SYMBOL}{{30,}}")
_MOST_MARKS = 30
_NOT_ASCII = re.compile(r"[\0-\x7f]?[^\0-\x7f]+")  # with the letter that a mark may belong to

_composed = partial(normalize, "NFC")


def compose(text: str) -> str:
    return _composed(_LONG_RUN.sub(_parted, text))


def joiners(text: str) -> Iterator[Edit]:
    """The first step of `compose`, for a caller who keeps track of offsets."""
    for run in _LONG_RUN.finditer(text):
        marks = 0
        for at, character in enumerate(run[0], run.start()):
            marks = marks + 1 if _is_mark(character) else 0
            if marks > _MOST_MARKS:
                yield at, at, _JOINER
                marks = 1


def compositions(text: str) -> Iterator[Edit]:
    """The second step: an edit for each letter that changes, with its marks."""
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
    cuts = [0, *(at for at, _, _ in joiners(text)), len(text)]
    return _JOINER.join(text[start:end] for start, end in pairwise(cuts))


def _is_mark(character: str) -> bool:
    """Some Tibetan vowels are marks only once they are decomposed."""
    return combining(normalize("NFD", character)[0]) > 0


def _stands_apart(before: str, character: str) -> bool:
    """Hangul's letters and some Indic vowels compose too, though they are not sorted."""
    return not _is_mark(character) and (
        _composed(before + character) == _composed(before) + _composed(character)
    )
