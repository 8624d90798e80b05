"""Mends the tagger's systematic mistakes, where the words around show them."""

import re

from ppstream.analysis.german import prepositions
from ppstream.analysis.german.names import Names
from ppstream.analysis.german.words import GermanLexicon
from ppstream.analysis.structure import Word

_BOUNDARY = ",.-()&"
_APPROXIMATORS = frozenset(["über", "unter", "um", "an", "gegen", "bis", "zu"])
_ADDRESSING = re.compile(
    r"d(?:ein\w*|ich|ir)|eu(?:ch|e?re\w*)|mi(?:r|ch)|uns|mal|bitte|doch"
).fullmatch
_OBJECT_START = re.compile(r"d(?:en|ie|as|ies\w*)|[mks]?eine?n?|ihn|es|nicht|nie|jetzt").fullmatch
_OPINIONS = frozenset(["Meinung", "Ansicht", "Auffassung", "Einschätzung", "Erfahrung", "Anschein"])

# Each pattern finds the positions at which one rule needs to look.
_SUSPECTS = re.compile(
    r"(?=[OZTzPK&NASJFB])(?:"
    r"[OZTz](?=B?[DANntECYUp])"  # a preposition taken for something else
    r"|P(?=[PQ]?[CYn]|[,.\-)]|$)"  # a preposition before a number, or before nothing
    r"|K(?=[CYn])|&(?=[PQDtNEY])"  # mehr als 100; bis
    r"|B(?=[PQ])|(?<=w)P|(?<=t)T"  # bis zum; was für; die Nacht über
    r"|N(?=E)|(?<=E)N"  # part of a person's name taken for a noun
    r"|A(?![BJ]*[,&]?[BJ]*[ANntECYU(])"  # an adjective with no noun
    r"|(?<![^,.])K(?=[^,.FfIG]+[IGi]*[Ff][,.])|S(?=D[^,.FfIGiV]*[.])"  # als, während
    r"|[JF](?=[fi](?:[,.&]|f))"  # a participle before its auxiliary
    r")"
)
_FIXED_ADVERBS = frozenset(
    tuple(phrase.split())
    for phrase in (
        "nach wie vor",
        "nach und nach",
        "ab und zu",
        "ab und an",
        "auf und ab",
        "durch und durch",
    )
)
_MAY_BE_FIXED = re.compile("[K&](?<=[PTZOB].)(?=[PTZOzB])")
# The closing verb of a clause whose auxiliary came first is not finite.
_SECOND_FINITE = re.compile(r"f[^,.()\-FfIGiVSrwy&]+([FJ])(?=[,.&]|$)")
# Where a sentence has no finite verb, it may be among these.
_HIDDEN_FINITE = re.compile(r"(?<=[NntEYpCBR)])(?:[AJ]|[IG](?=[^,.\-()&FfIGiVzK]))")


class Corrector:
    def __init__(self, lexicon: GermanLexicon, names: Names) -> None:
        self._lexicon = lexicon
        self._names = names

    def correct(self, words: list[Word]) -> str:
        """Replaces mistagged words in place, and returns the codes."""
        codes = "".join([word.code for word in words])
        changes = [
            (match.start(), tag)
            for match in _SUSPECTS.finditer(codes)
            if (tag := self._better_tag(words, codes, match.start()))
        ]
        changes += [
            (match.start(1), tag)
            for match in _SECOND_FINITE.finditer(codes)
            if (match[1] == "F" or words[match.start()].lemma in ("werden", "haben"))
            and (tag := self._possible(words[match.start(1)], *_awaited(words[match.start()])))
        ]
        changes += _fixed_expressions(words, codes)
        if codes[0] in "NEtJx" and self._opens_with_imperative(words, codes):
            changes.append((0, "VV(IMP)"))
        elif "F" not in codes and "f" not in codes:
            changes += self._hidden_finite(words, codes)
        for position, tag in changes:
            words[position] = self._lexicon.reading(words[position].text, tag)
        if changes:
            codes = "".join([word.code for word in words])
        return codes.replace("C.C", "C&C")  # the colon of a score, 2:1, ends no clause

    def _better_tag(self, words: list[Word], codes: str, at: int) -> str:
        word, code = words[at], codes[at]
        before, after = codes[at - 1] if at else ".", codes[at + 1 : at + 2] or "."
        if code == "B":
            return "APPR" if word.lower == "bis" and not _before_number(codes, at + 1) else ""
        if word.lower == "über" and before == "t" and after in _BOUNDARY:
            return "APPO"
        if code == "P":
            if word.lower == "für" and before == "w":
                return "ADV" if after == "D" else ""
            if after in _BOUNDARY:
                return "PTKVZ" if before not in _BOUNDARY else ""
            # von über 100, mit bis zu 100
            if at and words[at - 1].lower == "bis":
                before = codes[at - 2] if at > 1 else "."
            return "ADV" if before in "PQKD" and word.lower in _APPROXIMATORS else ""
        if code == "K":
            if before in ",.":
                return "KOUS" if after not in "CYn" and words[at].lower == "als" else ""
            return "ADV" if words[at - 1].lower in ("mehr", "weniger") else ""
        if code == "S":
            return "APPR" if word.lower in prepositions.SECONDARY else ""
        if code == "A":
            return "NNA" if at and word.text[-1].isalpha() and not word.text.islower() else ""
        if code in "JF":
            perfect = words[at + 1].lemma in ("werden", "haben") or code == "F"
            return self._possible(word, *_awaited(words[at + 1])) if perfect else ""
        if code == "&":
            return "APPR" if word.lower == "bis" and not _in_number_range(codes, at) else ""
        if code == "N":
            given = self._names.is_given_name
            surname = before == "E" and given(words[at - 1].text) and word.text == word.lemma
            return "NE" if surname or (after == "E" and before != "D" and given(word.text)) else ""
        if after in _BOUNDARY or (code == "T" and after not in "BDANntECYUp"):
            return ""
        if word.lower in prepositions.ALWAYS or word.lower in ("zu", "über", "um", "gegenüber"):
            postposed = code in "OZ" and (
                word.lower in ("aus", "an") or at and words[at - 1].lemma in _OPINIONS
            )
            return "" if postposed or (code == "z" and after in "AB") else "APPR"
        return ""

    def _possible(self, word: Word, *tags: str) -> str:
        """The first of these tags that the word can have."""
        tagger = self._lexicon.tagger
        scores = tagger.scores(word.lower)
        return next((tag for tag in tags if tagger.ids[tag] in scores), "")

    def _hidden_finite(self, words: list[Word], codes: str) -> list[tuple[int, str]]:
        for match in _HIDDEN_FINITE.finditer(codes):
            word = words[match.start()]
            known = self._lexicon.tagger.known_morphemes
            if word.text.islower() and known(word.lower, self._lexicon.tagger.ids["VV(FIN)"]):
                return [(match.start(), "VV(FIN)")]
        return []

    def _opens_with_imperative(self, words: list[Word], codes: str) -> bool:
        """The tagger takes "Warte auf mich" for a headline such as "Streit um Geld"."""
        if len(words) < 2 or re.match("[^,.&]*[FfIGiV]", codes) or not words[0].text.isalpha():
            return False
        tagger, first, second = self._lexicon.tagger, words[0].lower, words[1].lower
        if _ADDRESSING(second):
            return True
        imperative, noun = tagger.ids["VV(IMP)"], tagger.ids["NN"]
        if not tagger.known_morphemes(first, imperative):
            return False
        if _OBJECT_START(second):
            return True
        scores = tagger.scores(first)
        as_verb = max(scores.get(tag, -99.0) for tag in (imperative, tagger.ids["VV(FIN)"]))
        return codes[1] in "PQB" and as_verb > scores.get(noun, -99.0)


def _fixed_expressions(words: list[Word], codes: str) -> list[tuple[int, str]]:
    changes = []
    for match in _MAY_BE_FIXED.finditer(codes):
        at = match.start()
        if (words[at - 1].lower, words[at].lower, words[at + 1].lower) in _FIXED_ADVERBS:
            changes += [(at + step, "ADV") for step in (-1, 0, 1)]
    return changes


def _before_number(codes: str, at: int) -> bool:
    return codes[at + 1 : at + 2] in ("C", "n")


def _awaited(auxiliary: Word) -> tuple[str, ...]:
    """The verb forms that an auxiliary or a modal goes with."""
    return ("VV(INF)",) if auxiliary.tag.startswith("VM") else ("VV(PP)", "VV(INF)")


def _in_number_range(codes: str, at: int) -> bool:
    return codes[at - 1 : at] in ("C", "A") and codes[at + 1] not in "PQ"
