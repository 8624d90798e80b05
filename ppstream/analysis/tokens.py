"""SoMaJo's tokens, paid for once per distinct chunk of text between white space."""

import re
from functools import cache, lru_cache
from typing import Any

from ppstream.analysis.orthography import Orthography
from ppstream.analysis.wordlists import package_folder

# SoMaJo's time is quadratic in a chunk's length. A longer chunk is one opaque token.
MAX_CHUNK = 200

_EDGES = re.compile(r"""(["(\[]*) (.*?) (["),;:!?\]]*)     # ("Wort"),""", re.VERBOSE).fullmatch
_PLAIN_NUMBER = re.compile(
    r"""-? (?: \d{1,9} | \d{1,3} (?:\.\d{3})+ ) (?:,\d+)?   # -1.250,50""", re.VERBOSE
).fullmatch
_NUMBER_PAIR = re.compile(r"\d+ [-–/:] \d+   # 1922-1994", re.VERBOSE).fullmatch
_ORDINAL = re.compile(r"(?: \d{1,3} | [MDCLXVI]+ ) \.   # 3.; IV.", re.VERBOSE).fullmatch
_YEAR_STOP = re.compile(r"([12]\d{3}) (\.)   # 1990.", re.VERBOSE).fullmatch
_DIGITS = re.compile(r"\d").sub
_PUNCTUATION = re.compile(r"[!?]+|.").findall


class Tokenizer:
    def __init__(self, orthography: Orthography) -> None:
        self._language = orthography.somajo_model
        self._letters_are_one_token = orthography.letters_are_one_token
        self._is_plain_word = orthography.one_token.fullmatch
        self._word_pair = orthography.word_pair
        self._marked_word = orthography.marked_word
        self._no_abbreviations = orthography.no_abbreviations
        self._abbreviations = _somajo_abbreviations(self._language[:2])
        self._split_odd = lru_cache(maxsize=10_000)(self._ask_somajo)

    def is_plain(self, chunk: str) -> bool:
        """Whether a chunk is surely one token."""
        return chunk.isalpha() and (self._letters_are_one_token or bool(self._is_plain_word(chunk)))

    def is_word_and_stop(self, chunk: str) -> bool:
        """Whether a chunk is surely a word and a full stop, as at the end of most sentences."""
        if not chunk.endswith(".") or len(chunk) > MAX_CHUNK:
            return False
        word = chunk[:-1]
        return (
            self.is_plain(word)
            and bool(self._is_plain_word(word))
            and not self._may_be_abbreviation(chunk)
        )

    def split(self, chunk: str) -> list[str]:
        if self.is_plain(chunk) or len(chunk) > MAX_CHUNK:
            return [chunk]
        if self.is_word_and_stop(chunk):
            return [chunk[:-1], "."]
        edges = _EDGES(chunk)
        assert edges
        opening, core, closing = edges.groups()
        if closing.startswith(")") and self._is_marked(core + ")"):
            core, closing = core + ")", closing[1:]
        return [*opening, *self._split_core(core), *_PUNCTUATION(closing)]

    def _split_core(self, core: str) -> list[str]:
        if not core:
            return []
        if self._is_plain_word(core) or _PLAIN_NUMBER(core) or core == ".":
            return [core]
        if core[-1] == ".":
            body = core[:-1]
            if body[-1] in '")]':
                return [*self.split(body), "."]
            if self._is_plain_word(body) and not self._may_be_abbreviation(core):
                return [body, "."]
            if self._is_marked(body):
                return [body, "."]
            if year := _YEAR_STOP(core):
                return list(year.groups())
        if self._is_marked(core):
            return [core]
        if self._word_pair is not None and (words := self._word_pair.fullmatch(core)):
            return list(words.groups())
        if _NUMBER_PAIR(core):  # 1922-1994 splits as 1111-1111 does
            return _cut_like(core, self._split_odd(_DIGITS("1", core)))
        return list(self._split_odd(core))

    def _is_marked(self, core: str) -> bool:
        return self._marked_word is not None and bool(self._marked_word.fullmatch(core))

    def _may_be_abbreviation(self, dotted: str) -> bool:
        front, _, last = dotted.rpartition("-")
        if front and last[:-1].isdigit():  # Covid-19.
            return False
        lower = last.lower()
        return (
            len(last) <= 2
            or (lower in self._abbreviations and last[:-1] not in self._no_abbreviations)
            or lower.endswith("str.")
            or (last.isupper() and bool(_ORDINAL(last)))
            or not last[:-1].isalpha()
        )

    def _ask_somajo(self, core: str) -> tuple[str, ...]:
        return tuple(
            token.text for part in _somajo(self._language).tokenize_text([core]) for token in part
        )


def _cut_like(text: str, model: tuple[str, ...]) -> list[str]:
    pieces, start = [], 0
    for piece in model:
        pieces.append(text[start : start + len(piece)])
        start += len(piece)
    return pieces


@cache
def _somajo(language: str) -> Any:
    from somajo import SoMaJo  # slow to load, and a plain query never needs it

    return SoMaJo(language, split_camel_case=False, split_sentences=False)


def _somajo_abbreviations(language: str) -> frozenset[str]:
    folder = package_folder("somajo") / "data"
    return frozenset(
        line.strip().lower()
        for name in ("abbreviations", "single_token_abbreviations")
        for line in (folder / f"{name}_{language}.txt").read_text("utf-8").splitlines()
    )
