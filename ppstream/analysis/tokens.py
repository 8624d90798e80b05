"""SoMaJo's tokens, paid for once per distinct chunk of text between white space."""

import re
from functools import cache, lru_cache
from typing import Any

from ppstream.analysis.wordlists import package_folder

# SoMaJo's time is quadratic in a chunk's length. A longer chunk is one opaque token.
MAX_CHUNK = 200

_LETTERS = r"[^\W\d_²³¹½¼¾]+"
_EDGES = re.compile(r'(["(\[]*)(.*?)(["),;:!?\]]*)').fullmatch
_PLAIN_NUMBER = re.compile(r"-?(?:\d{1,9}|\d{1,3}(?:\.\d{3})+)(?:,\d+)?").fullmatch
_DIGITS = re.compile(r"\d").sub
_NUMBER_PAIR = re.compile(r"\d+[-–/:]\d+").fullmatch
_WORD_PAIR = re.compile(r"([^\W\d_]{4,})(/)((?!in|en)[^\W\d_]{4,})").fullmatch
_ORDINAL = re.compile(r"(?:\d{1,3}|[MDCLXVI]+)\.").fullmatch
_YEAR_STOP = re.compile(r"([12]\d{3})(\.)").fullmatch
_PUNCTUATION = re.compile(r"[!?]+|.").findall
_GENDER_MARK = re.compile(rf"{_LETTERS}(?:[*:_]|/-?)in(?:nen)?|{_LETTERS}\(in(?:nen)?\)").match


class Tokenizer:
    def __init__(self, somajo_language: str) -> None:
        self._language = somajo_language
        self._german = german = somajo_language.startswith("de")
        self._is_plain_word = re.compile(
            # SoMaJo splits English hyphens and contractions by its own lists.
            rf"(?:\d+(?:er)?-)?{_LETTERS}(?:-{_LETTERS})*-?|-{_LETTERS}|[-–§%]"
            rf"|[A-Z][A-Za-z]*-?\d+(?:-{_LETTERS})*|{_LETTERS}'{_LETTERS}"
            if german
            else rf"(?!(?i:cannot|gonna|wanna|gotta|\w+nt)$){_LETTERS}"
        ).fullmatch
        self._abbreviations = _somajo_abbreviations(somajo_language[:2])
        self._split_odd = lru_cache(maxsize=100_000)(self._ask_somajo)

    def is_plain(self, chunk: str) -> bool:
        """Whether a chunk is surely one token."""
        return chunk.isalpha() and (self._german or bool(self._is_plain_word(chunk)))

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
        if closing.startswith(")") and core.endswith(("(in", "(innen")):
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
            if year := _YEAR_STOP(core):
                return list(year.groups())
        if (marked := _GENDER_MARK(core)) and core[marked.end() :] in ("", "."):
            return [marked[0], *core[marked.end() :]]
        if self._german and (words := _WORD_PAIR(core)):
            return list(words.groups())
        if _NUMBER_PAIR(core):  # 1922-1994 splits as 1111-1111 does
            return _cut_like(core, self._split_odd(_DIGITS("1", core)))
        return list(self._split_odd(core))

    def _may_be_abbreviation(self, dotted: str) -> bool:
        last = dotted.rpartition("-")[2]
        lower = last.lower()
        return (
            len(last) <= 2
            or lower in self._abbreviations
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
