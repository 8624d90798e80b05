"""NP and PP chunks, as patterns over the word codes that `words.py` lists."""

import re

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
# An attribute with PPs of its own: die [von der Regierung] geplante Reform.
_ATTRIBUTE = rf"(?:A,?)?[BJ]*(?P<inner>(?:[PQ](?:{_NP}|[pYs])|[RM])(?:[PQ]?{_NP}|[PQ]Y){{0,3}})"
_CHUNK = re.compile(
    # Conjoined (mit oder ohne) and double (bis zu) prepositions share one noun.
    r"(?:(?P<preposition>[PQ](?:&[PQ])?|K)(?P<second>[PQ])?B{0,2}?|(?![BJ]))"
    rf"(?:(?:[Dy]{{1,2}}(?:{_ATTRIBUTE}(?=[BJ]*z?A)[BJ]*z?)?)?{_MODIFIERS}(?P<head>{_HEAD})"
    r"|(?P<bare>[Dy]?[BJ]*?(?:[CY](?:[&\-][CY])?|A+)|[psrwD])|(?(preposition)(?P<adverb>[BJx])|(?!)))"
    r"(?P<tail>[OZ])?"
    r"|[^BJx]"
)
_NOUN_CODES = "Nnt"


class Chunker:
    def __init__(self, names: Names) -> None:
        self._names = names

    def chunk(self, words: list[Word], codes: str, start: int, end: int) -> list[Phrase]:
        phrases: list[Phrase] = []
        for match in _CHUNK.finditer(codes, start, end):
            first, last = match.span()
            if match.lastgroup is None:
                phrases.append(_single_word(words[first], first))
                continue
            head, head_end = match.span("head")
            if head >= 0:
                phrase = self._nominal(words, codes, first, head, head_end)
                if match["inner"]:
                    phrase.inner = self.chunk(words, codes, *match.span("inner"))
            else:
                phrase = _without_noun(words, codes, first, last - bool(match["tail"]))
            phrases.append(phrase)
            if words[first].lower == "am" and words[last - 1].lower.endswith("sten") and head < 0:
                phrases.pop()  # "am besten" is a superlative
            elif opener := match["preposition"]:
                _add_preposition(phrase, words[first], bool(match["second"]))
                if len(opener) == 3:
                    phrases.append(_conjoin(phrase, words[first + 2]))
            if match["tail"] and phrases:
                _add_tail(phrases, words[last - 1])
        return phrases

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
            if adjective.text[0].isupper() and not adjective.text.endswith("er"):  # not Berliner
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
