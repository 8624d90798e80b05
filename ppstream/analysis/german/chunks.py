"""NP and PP chunks, as patterns over the word codes that `words.py` lists."""

import re
from functools import cache
from typing import Final

from ppstream.analysis.german import prepositions
from ppstream.analysis.german.case import agree
from ppstream.analysis.german.names import Names
from ppstream.analysis.german.segments import without_names
from ppstream.analysis.structure import (
    ADVERB,
    DATE,
    NUMBER,
    PRONOMINAL_ADVERB,
    PRONOUN,
    RECIPROCAL,
    Keys,
    Phrase,
    PhraseForm,
    Word,
)

_MODIFIERS = r"""(?:
    [BJ]*+ (?: [ACg] | Y(?=A*[Nn]) )         # sehr alte; drei; Merkels; 2000 neue Stellen
    (?: [,&\-]&?(?=[BJ]*A) | [&\-](?=C) )?     # alte und neue; drei bis vier
  | U [,&]? [DPQ]?                           # Ein- und die Ausfuhr
  | [BJ]*+ [YM] (?=[BJ]*+A)                  # das 1990 gebaute Haus; aufeinander folgende Tage
)*"""
_HEAD = r"""(?:
    n* N (?: E+ | C(?![NntACJ]) )?           # Millionen Euro; Kanzlerin Merkel; Platz 3
  | t{1,2} Y?                                # Ende Mai 2020
  | n+ t?                                    # drei Millionen; Millionen Jahre
  | E+ (?: C(?![NntACJ]) )?                  # Angela Merkel; Schalke 04
)"""
_NP = rf"D{{0,2}} {_MODIFIERS} {_HEAD}"  # all die alten Häuser
_PPS = rf"""
    (?: [PQ]{{1,2}} (?: {_NP} | [pYsBCJ] ) [OZ]? | [RM] )   # von der Regierung; von ihm; dafür
    (?: (?: [PQ&]? {_NP} | [PQ][YC] ) [OZ]? ){{0,3}}       # ... des Landes im Mai
"""
_FULL_NP = rf"""
    (?: (?: [Dy]{{1,2}} | (?<=Q) | (?<=P)C )     # die; im; mit zwei
        (?: (?:[AC],?)? [BJ]* [ps]? [BJ]*        # neue, ihm erst
            (?P<inner> {_PPS} | [ps]             # von der Regierung
              | C n? [Nt] | K {_NP} )            # 100 Meter; als Favorit
            (?=[BJ]*z?A) [BJ]* z?                # rasch zu
          | [BJ]* z (?=A)                        # zu
        )?
    )?
    {_MODIFIERS}                                 # beschließende
    (?P<head> {_HEAD} )                          # Reform
"""
_WITHOUT_NOUN = r"""
    [Dy]? [BJ]*? (?: [CY] (?:[&\-][CY])? | A+ )   # rund 100; 1914 bis 1918; die neuen
  | [psrwD]                                       # ihm; sich; dem
"""
_OPENER = r"""
    (?P<preposition> [PQ] (?:&[PQ])? | K )   # mit; mit oder ohne; als
    (?P<second> (?<=P) b? [PQ] )?            # bis zu; bis hin zu
    b*                                       # mit nur
"""
_PARTS = rf"""
    (?: {_OPENER} )?
    (?: {_FULL_NP} | {_WITHOUT_NOUN} | [BJxb] )   # the last: seit gestern
    (?P<tail> [OZ] )?                             # der Polizei zufolge; von Anfang an
"""
_PIECE = rf"""
    [^PQKDyANntECYUpsrwg]                    # a word that starts no chunk
  | [PQ]?+ D?+ A*+ N (?![ECOZ])              # in der alten Stadt: the commonest, for speed
  | (?: {_OPENER} (?: {_FULL_NP} | {_WITHOUT_NOUN} | [BJxb] ) | {_FULL_NP} | {_WITHOUT_NOUN} ) [OZ]?
  | .
"""
_MAX_SHAPES: Final = 20_000  # a few thousand cover nearly all text


@cache
def _pieces() -> re.Pattern[str]:
    """It is slow to compile, and most queries have no need of it."""
    return re.compile(without_names(_PIECE), re.VERBOSE)


class _Shape:
    """The parts of a chunk, by their offsets."""

    def __init__(self, codes: str) -> None:
        parts = re.fullmatch(_PARTS, codes, re.VERBOSE)
        self.is_chunk = parts is not None and codes not in "BJxb"
        self.is_skipped = codes in "BJxb"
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
        pieces: list[str] = _pieces().findall(codes, start, end)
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
            inner = range(start + shape.inner, start + shape.inner_end)
            phrase = self._nominal(words, codes, start, start + shape.head, end, inner)
            if inner:
                phrase.inner = self.chunk(words, codes, inner.start, inner.stop)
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
            phrases.append(self._nominal(words, codes, end, end, start + shape.size, range(0)))

    def _nominal(
        self, words: list[Word], codes: str, start: int, head: int, end: int, inner: range
    ) -> Phrase:
        while codes[head] == "n" and head + 1 < end:  # drei Millionen Euro
            head += 1
        cells = agree(words, codes, start, head, inner)
        noun = words[head]
        phrase = Phrase("N", start, end, head, noun.keys, True)
        phrase.cells = cells
        if codes[head] == "E":
            phrase.head = end - 1 - (codes[end - 1] == "C")
            before = words[head - 1] if head else None
            phrase.keys = self._names.keys(words[head : phrase.head + 1], before)
        elif head + 1 < end:
            if codes[head + 1] == "E":  # Kanzlerin Angela Merkel
                phrase.apposition = self._names.keys(words[head + 1 : end], noun)
            elif codes[head + 1] == "t":  # Ende Mai
                phrase.apposition = words[head + 1].keys
        elif noun.role in ("organisation", "place") and head > 1 and codes[head - 1] == "A":
            adjective = words[head - 1]
            if adjective.text.istitle() and not adjective.text.endswith("er"):  # not Berliner
                phrase.keys = self._names.institution(adjective, noun, cells)
        return phrase


def _single_word(word: Word, at: int) -> Phrase:
    form: PhraseForm
    if word.code == "R":
        keys, form = (PRONOMINAL_ADVERB,), "pronominal adverb"
    elif word.code == "M":
        keys, form = (RECIPROCAL,), "reciprocal"
    else:  # A preposition with no object in reach is not a PP.
        return Phrase("x" if word.code in "PQ" else word.code, at, at + 1, at)
    return Phrase("P", at, at + 1, at, keys, False, word.lemma, form)


def _without_noun(words: list[Word], codes: str, start: int, end: int) -> Phrase:
    """A phrase whose head is a pronoun, a number, an adjective or an adverb (slide 5)."""
    code = codes[end - 1]
    keys: Keys = (PRONOUN,)
    if code in "CY":
        keys = words[end - 1].keys
    elif code in "ABJxb":
        ordinal = words[end - 1].text[0].isdigit()
        keys = (DATE if ordinal and codes[start] == "Q" else NUMBER if ordinal else ADVERB,)
    phrase = Phrase(code if code in "srw" else "N", start, end, end - 1, keys)
    phrase.cells = agree(words, codes, start, end - 1, range(0))
    return phrase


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
        "P", start, first.end, first.head, first.keys, first.is_open, word.lemma, "conjunct"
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
    phrase.is_open = False
