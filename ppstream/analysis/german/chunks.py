"""NP and PP chunks, as patterns over the codes of the word classes."""

import re
from functools import cache
from typing import Final, final

from mypy_extensions import mypyc_attr

from ppstream.analysis import classes as c
from ppstream.analysis.german import prepositions
from ppstream.analysis.german.attributes import opener_of
from ppstream.analysis.german.case import agree
from ppstream.analysis.german.names import Names
from ppstream.analysis.recent import Recent
from ppstream.analysis.structure import Phrase
from ppstream.analysis.words import (
    ADVERB,
    DATE,
    NUMBER,
    PRONOMINAL_ADVERB,
    PRONOUN,
    RECIPROCAL,
    Word,
    noun_lexeme,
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
_MEASURE = r"C n? [Nt] [BJ]* A"  # der [100 Meter] hohe Turm
_FULL_NP = rf"""
    (?: [Dy]{{1,2}}+ (?!{_MEASURE}) )?   # all die
    {_MODIFIERS}                        # alten
    (?P<head> {_HEAD} )                 # Häuser
"""
_WITHOUT_NOUN = r"""
    [Dy]? [BJ]*? (?: [CY] (?:[&\-][CY])? | A+ )   # rund 100; 1914 bis 1918; die neuen
  | [psrwD]                                       # ihm; sich; dem
"""
_OPENER = rf"""
    (?! Q {_MEASURE} )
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
_PREPOSITION: Final = c.PREPOSITION | c.CONTRACTED
_APART: Final = c.VERB | c.PARTICLE | c.SUBORDINATOR | c.OPENING | c.CLOSING | c.STOP
_BEFORE_INNER_COMMA: Final = c.ATTRIBUTE | c.NUMERAL | c.POSSESSOR | c.TRUNCATED
_CACHED: Final = 50_000
_PRONOUN: Final = noun_lexeme((PRONOUN,))


@cache
def _pieces() -> re.Pattern[str]:
    """It is slow to compile, and most queries have no need of it."""
    return re.compile(re.sub(r"\?P<\w+>", "?:", _PIECE), re.VERBOSE)  # no groups, for `findall`


@final
@mypyc_attr(acyclic=True)
class _Shape:
    """The parts of a chunk, by their offsets."""

    def __init__(self, codes: str) -> None:
        parts = re.fullmatch(_PARTS, codes, re.VERBOSE)
        self.is_chunk = parts is not None and codes not in "BJxb"
        self.is_skipped = codes in "BJxb"
        self.size = len(codes)
        self.head = parts.start("head") if parts else -1
        # Its determiner may stand further left: die [von ihr] geplante Reform
        self.attribute = codes.find("A", 0, max(self.head, 0)) if codes[0] in "ABJYM" else -1
        self.prepositions = len(parts["preposition"] or "") if parts else 0
        self.is_double = bool(parts and parts["second"])
        self.tail = 1 if parts and parts["tail"] else 0


@final
class Chunker:
    def __init__(self, names: Names) -> None:
        self._names = names
        self._shapes: Recent[_Shape] = Recent(_CACHED)
        self._stretches: Recent[list[_Shape]] = Recent(_CACHED)

    def chunk(self, words: list[Word], codes: str, cuts: list[int]) -> list[Phrase]:
        """No chunk reaches across a cut."""
        phrases: list[Phrase] = []
        start = 0
        for end in [*cuts, len(codes)]:
            while start < end:
                stop = _end_of_stretch(codes, start, end)
                if start == stop:
                    phrases.append(_single_word(words[start], start))
                    start += 1
                    continue
                for shape in self._shapes_in(codes[start:stop]):
                    if shape.is_chunk:
                        self._add_chunk(phrases, words, codes, start, shape)
                    elif not shape.is_skipped:
                        phrases.append(_single_word(words[start], start))
                    start += shape.size
        return phrases

    def _shapes_in(self, stretch: str) -> list[_Shape]:
        shapes = self._stretches.get(stretch)
        if shapes is None:
            pieces: list[str] = _pieces().findall(stretch)
            shapes = [self._shapes.get(piece) or self._new_shape(piece) for piece in pieces]
            self._stretches.put(stretch, shapes)
        return shapes

    def _new_shape(self, piece: str) -> _Shape:
        self._shapes.put(piece, shape := _Shape(piece))
        return shape

    def _add_chunk(
        self, phrases: list[Phrase], words: list[Word], codes: str, start: int, shape: _Shape
    ) -> None:
        end = start + shape.size - shape.tail
        head = start + shape.head
        first = (
            opener_of(phrases, words, start + shape.attribute, head) if shape.attribute >= 0 else -1
        )
        if first >= 0:
            opener = phrases[first]
            inner = [each for each in phrases[first + 1 :] if each.lexeme.size]
            del phrases[first:]
            phrase = self._nominal(words, codes, opener.start, head, end, (opener.end, start))
            phrase.inner = inner or None
            if words[opener.start].is_a(_PREPOSITION | c.COMPARATIVE):
                _add_preposition(phrase, words[opener.start], opener.form == "double")
        elif shape.head >= 0:
            phrase = self._nominal(words, codes, start, head, end, (0, 0))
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

    def _nominal(
        self, words: list[Word], codes: str, start: int, head: int, end: int, inner: tuple[int, int]
    ) -> Phrase:
        while codes[head] == "n" and head + 1 < end:  # drei Millionen Euro
            head += 1
        cells = agree(words, codes, start, head, inner)
        noun = words[head]
        phrase = Phrase(c.NP, start, end, head, noun.lexeme, True)
        phrase.cells = cells
        if codes[head] == "E":
            phrase.head = end - 1 - (codes[end - 1] == "C")
            before = words[head - 1] if head else None
            phrase.lexeme = noun_lexeme(self._names.keys(words[head : phrase.head + 1], before))
        elif head + 1 < end:
            if codes[head + 1] == "E":  # Kanzlerin Angela Merkel
                phrase.apposition = noun_lexeme(self._names.keys(words[head + 1 : end], noun))
            elif codes[head + 1] == "t":  # Ende Mai
                phrase.apposition = words[head + 1].lexeme
        elif noun.role in ("organisation", "place") and head > 1 and codes[head - 1] == "A":
            adjective = words[head - 1]
            if adjective.text.istitle() and not adjective.text.endswith("er"):  # not Berliner
                phrase.lexeme = noun_lexeme(self._names.institution(adjective, noun, cells))
        return phrase


def _end_of_stretch(codes: str, start: int, end: int) -> int:
    """No chunk reaches or looks past it. Stretches recur, so their chunks are kept."""
    before = 0
    for at in range(start, end):
        here = c.at(codes, at)
        if here & _APART or (here & c.COMMA and not before & _BEFORE_INNER_COMMA):
            return at
        if before & c.NOMINAL and here & (_PREPOSITION | c.DETERMINER):
            return at
        before = here
    return end


def _single_word(word: Word, at: int) -> Phrase:
    if word.is_a(c.PRONOMINAL_ADVERB):
        lexeme = noun_lexeme((PRONOMINAL_ADVERB,))
        return Phrase(c.PP, at, at + 1, at, lexeme, False, word.lemma, "pronominal adverb")
    if word.is_a(c.RECIPROCAL):
        lexeme = noun_lexeme((RECIPROCAL,))
        return Phrase(c.PP, at, at + 1, at, lexeme, False, word.lemma, "reciprocal")
    is_stranded = word.is_a(_PREPOSITION)  # with no object in reach, it is no PP
    return Phrase(c.OTHER if is_stranded else word.classes & ~c.TRAITS, at, at + 1, at)


def _without_noun(words: list[Word], codes: str, start: int, end: int) -> Phrase:
    """A phrase whose head is a pronoun, a number, an adjective or an adverb (slide 5)."""
    last, lexeme = c.at(codes, end - 1), _PRONOUN
    if last & c.NUMERAL:
        lexeme = words[end - 1].lexeme
    elif last & (c.ADJECTIVE | c.ADVERB | c.GRADER | c.OTHER):
        ordinal = words[end - 1].text[0].isdigit()
        key = DATE if ordinal and codes[start] == "Q" else NUMBER if ordinal else ADVERB
        lexeme = noun_lexeme((key,))
    own_class = last & (c.REFLEXIVE | c.RELATIVE | c.QUESTION_WORD)
    phrase = Phrase(own_class or c.NP, start, end, end - 1, lexeme)
    phrase.cells = agree(words, codes, start, end - 1, (0, 0))
    return phrase


def _add_preposition(phrase: Phrase, word: Word, double: bool) -> None:
    phrase.classes, phrase.preposition = c.PP, word.lemma
    if word.is_a(c.COMPARATIVE):
        phrase.form = "comparative"
    elif double:
        phrase.form = "double"
    elif word.is_a(c.CONTRACTED):
        phrase.form = "contracted"
    else:
        phrase.form = "primary" if word.lemma in prepositions.PRIMARY else "secondary"


def _conjoin(first: Phrase, word: Word) -> Phrase:
    """The second PP of "mit oder ohne Hardware"."""
    first.form = "conjoined"
    start = first.start + 2
    return Phrase(
        c.PP, start, first.end, first.head, first.lexeme, first.is_open, word.lemma, "conjunct"
    )


def _add_tail(phrases: list[Phrase], word: Word) -> None:
    """A postposition or the end of a circumposition; failing that, a verb's particle."""
    phrase = phrases[-1]
    if not phrase.preposition and word.lower in prepositions.POSTPOSITIONS:
        phrase.classes, phrase.preposition, phrase.form = c.PP, word.lower, "postposition"
    elif (phrase.preposition, word.lower) in prepositions.CIRCUMPOSITIONS:
        phrase.preposition, phrase.form = f"{phrase.preposition}…{word.lower}", "circumposition"
    else:
        phrases.append(Phrase(c.PARTICLE, phrase.end, phrase.end + 1, phrase.end))
        return
    phrase.end += 1
    phrase.is_open = False
