"""NP and PP chunks, as patterns over the word codes that `words.py` lists."""

import re
from typing import Final

from ppstream.analysis.german import prepositions
from ppstream.analysis.german.names import Names
from ppstream.analysis.structure import (
    ADVERB,
    DATE,
    NUMBER,
    PRONOMINAL_ADVERB,
    PRONOUN,
    RECIPROCAL,
    Keys,
    Phrase,
    Word,
)

_MODIFIERS = r"(?:[BJ]*+(?:[AC]|Y(?=A*[Nn]))(?:[,&](?=[BJ]*A)|[&\-](?=C))?|U[,&]?[DPQ]?|Y(?=A))*"
_HEAD = r"(?:n*N(?:E+|C(?![NntACJ]))?|t{1,2}Y?|n+|E+(?:C(?![NntACJ]))?)"
_NP = rf"D{{0,2}}{_MODIFIERS}{_HEAD}"
_PPS = rf"(?:[PQ](?:{_NP}|[pYs])|[RM])(?:[PQ]?{_NP}|[PQ]Y){{0,3}}"
# An attribute can have PPs of its own: die [von der Regierung] geplante Reform.
_FULL_NP = (
    rf"(?:[Dy]{{1,2}}(?:(?:A,?)?[BJ]*(?P<inner>{_PPS})(?=[BJ]*z?A)[BJ]*z?)?)?"
    rf"{_MODIFIERS}(?P<head>{_HEAD})"
)
_WITHOUT_NOUN = r"[Dy]?[BJ]*?(?:[CY](?:[&\-][CY])?|A+)|[psrwD]"
# Conjoined (mit oder ohne) and double (bis zu) prepositions share one noun.
_OPENER = r"(?P<preposition>[PQ](?:&[PQ])?|K)(?P<second>[PQ])?B{0,2}?"
_PARTS = re.compile(rf"(?:{_OPENER})?(?:{_FULL_NP}|{_WITHOUT_NOUN}|[BJx])(?P<tail>[OZ])?").fullmatch
_PIECES = re.compile(
    re.sub(
        r"\?P<\w+>",
        "?:",
        r"[^PQKDyANntECYUpsrw]|[PQ]?+D?+A*+N(?![ECOZ])"  # the commonest, for speed
        rf"|(?:{_OPENER}(?:{_FULL_NP}|{_WITHOUT_NOUN}|[BJx])|{_FULL_NP}|{_WITHOUT_NOUN})[OZ]?|.",
    )
).findall
_MAX_SHAPES: Final = 20_000


class _Shape:
    """The parts of a chunk, by their offsets. A few thousand code strings cover nearly all."""

    def __init__(self, codes: str) -> None:
        parts = _PARTS(codes)
        self.is_chunk = parts is not None and codes not in "BJx"
        self.is_skipped = codes in "BJx"
        self.size = len(codes)
        self.head = parts.start("head") if parts else -1
        self.inner = parts.start("inner") if parts else -1
        self.inner_end = parts.end("inner") if parts else -1
        self.prepositions = len(parts["preposition"] or "") if parts else 0
        self.is_double = bool(parts and parts["second"])
        self.tail = 1 if parts and parts["tail"] else 0


class Chunker:
    def __init__(self, names: Names) -> None:
        self._names = names
        self._shapes: dict[str, _Shape] = {}

    def chunk(self, words: list[Word], codes: str, start: int, end: int) -> list[Phrase]:
        phrases: list[Phrase] = []
        pieces: list[str] = _PIECES(codes, start, end)
        for piece in pieces:
            shape = self._shapes.get(piece)
            if shape is None:
                shape = _Shape(piece)
                if len(self._shapes) < _MAX_SHAPES:
                    self._shapes[piece] = shape
            if shape.is_chunk:
                self._add_chunk(phrases, words, codes, start, shape)
            elif not shape.is_skipped:
                phrases.append(_single_word(words[start], start))
            start += shape.size
        return phrases

    def _add_chunk(
        self, phrases: list[Phrase], words: list[Word], codes: str, start: int, shape: _Shape
    ) -> None:
        end = start + shape.size - shape.tail
        if shape.head >= 0 and codes[start + shape.head] == "E" and not shape.tail:
            end = self._names.ends_at(words, start + shape.head, end)
        if shape.head >= 0:
            phrase = self._nominal(words, codes, start, start + shape.head, end)
            if shape.inner >= 0:
                phrase.inner = self.chunk(
                    words, codes, start + shape.inner, start + shape.inner_end
                )
        elif words[start].lower == "am" and words[end - 1].lower.endswith("sten"):
            return  # "am besten" is a superlative
        else:
            phrase = _without_noun(words, codes, start, end)
        phrases.append(phrase)
        if shape.prepositions:
            _add_preposition(phrase, words[start], shape.is_double)
        if shape.prepositions > 1:
            phrases.append(_conjoin(phrase, words[start + 2]))
        if shape.tail:
            _add_tail(phrases, words[end])
        elif end < start + shape.size:
            phrases.append(self._nominal(words, codes, end, end, start + shape.size))

    def _nominal(self, words: list[Word], codes: str, start: int, head: int, end: int) -> Phrase:
        if codes[head] == "E":
            name_end = end - (codes[end - 1] == "C")
            keys = self._names.keys(words[head:name_end], words[head - 1] if head else None)
            return Phrase("N", start, end, name_end - 1, keys, keys)
        while codes[head] == "n" and head + 1 < end:  # drei Millionen Euro
            head += 1
        noun = words[head]
        keys = last_keys = noun.keys
        if head + 1 < end:
            if codes[head + 1] == "E":  # Kanzlerin Angela Merkel
                last_keys = self._names.keys(words[head + 1 : end], noun)
            elif codes[head + 1] == "t":  # Ende Mai
                last_keys = words[head + 1].keys
        elif noun.role in ("organisation", "place") and head > 1 and codes[head - 1] == "A":
            adjective = words[head - 1]
            if adjective.text.istitle() and not adjective.text.endswith("er"):  # not Berliner
                keys = last_keys = self._names.institution(adjective, noun)
        return Phrase("N", start, end, head, keys, last_keys)


def _single_word(word: Word, at: int) -> Phrase:
    if word.code == "R":
        keys, form = (PRONOMINAL_ADVERB,), "pronominal adverb"
    elif word.code == "M":
        keys, form = (RECIPROCAL,), "reciprocal"
    else:  # A preposition with no object in reach is not a PP.
        return Phrase("x" if word.code in "PQ" else word.code, at, at + 1, at)
    return Phrase("P", at, at + 1, at, keys, (), word.lemma, form)


def _without_noun(words: list[Word], codes: str, start: int, end: int) -> Phrase:
    """A phrase whose head is a pronoun, a number, an adjective or an adverb (slide 5)."""
    code = codes[end - 1]
    keys: Keys = (PRONOUN,)
    if code in "CY":
        keys = words[end - 1].keys
    elif code in "ABJx":
        ordinal = words[end - 1].text[0].isdigit()
        keys = (DATE if ordinal and codes[start] == "Q" else NUMBER if ordinal else ADVERB,)
    return Phrase(code if code in "srw" else "N", start, end, end - 1, keys)


def _add_preposition(phrase: Phrase, word: Word, double: bool) -> None:
    phrase.code, phrase.preposition = "P", word.lemma
    if word.code == "K":
        phrase.form = "comparative"
    elif double:
        phrase.form = "double"
    elif word.code == "Q":
        phrase.form = "contracted"
    else:
        phrase.form = "primary" if word.lemma in prepositions.PRIMARY else "secondary"


def _conjoin(first: Phrase, word: Word) -> Phrase:
    """The second PP of "mit oder ohne Hardware"."""
    first.form = "conjoined"
    start = first.start + 2
    return Phrase(
        "P", start, first.end, first.head, first.keys, first.last_keys, word.lemma, "conjunct"
    )


def _add_tail(phrases: list[Phrase], word: Word) -> None:
    """A postposition or the end of a circumposition; failing that, a verb's particle."""
    phrase = phrases[-1]
    if not phrase.preposition and word.lower in prepositions.POSTPOSITIONS:
        phrase.code, phrase.preposition, phrase.form = "P", word.lower, "postposition"
    elif (phrase.preposition, word.lower) in prepositions.CIRCUMPOSITIONS:
        phrase.preposition, phrase.form = f"{phrase.preposition}…{word.lower}", "circumposition"
    else:
        phrases.append(Phrase("T", phrase.end, phrase.end + 1, phrase.end))
        return
    phrase.end += 1
    phrase.last_keys = ()
