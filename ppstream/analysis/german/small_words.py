"""Tells prepositions from the particles, conjunctions and adverbs that are spelt like them."""

import re
from typing import Final

from ppstream.analysis import classes as c
from ppstream.analysis.german import prepositions
from ppstream.analysis.german.agreement import (
    ANY,
    DATIVE,
    DETERMINERS,
    GENITIVE,
    NOMINATIVE,
    adjective_cells,
)
from ppstream.analysis.words import Word

_BOUNDARY: Final = ",.-()&"
_OPINIONS: Final = frozenset(
    ["Meinung", "Ansicht", "Auffassung", "Einschätzung", "Erfahrung", "Anschein"]
)

_ALSO_CONJUNCTIONS: Final = frozenset(["während", "seit", "bis"])
_ALSO_ADVERBS: Final = frozenset(["ab", "bis", "seit", "vor", "zu"])
_TIME_ADVERBS: Final = frozenset(
    "heute gestern morgen jetzt sofort dahin dato zuletzt dann".split()
)
_BEGINNINGS: Final = {  # by the word that closes "von ..."
    "an": frozenset(
        "anfang anbeginn beginn geburt kindheit jugend kindesbeinen start da jetzt nun klein heute "
        "morgen gestern".split()
    ),
    "aus": frozenset("haus hause natur sich grund hier dort".split()),
}
_MESSAGES: Final = frozenset(
    "Brief Schreiben Mail Bericht Anfrage Nachricht Mitteilung Appell".split()
)

_NOUN_START: Final = c.DETERMINER | c.ATTRIBUTE | c.NOMINAL | c.NUMERAL | c.TRUNCATED | c.PRONOUN
_PP_OR_DETERMINER: Final = c.PREPOSITION | c.CONTRACTED | c.DETERMINER
_AFTER_ADVERB: Final = _PP_OR_DETERMINER | c.ADVERB | c.ADJECTIVE | c.TIME_NOUN
_CLAUSE: Final = re.compile(
    r"""K [^,.FfIG]+ [IGi]* [Ff] [,.]    # Als sie kam,
      | P [^,.FfIGV]+ [IGi]* [Ff] [,.]   # Während Gärtner eilten,""",
    re.VERBOSE,
).match
_NOUN_PHRASE: Final = re.compile("D*[ABJC]*[NntE]").match
_VERB_LAST: Final = re.compile(
    r"""[^,.FfIGV]+ (?P<group> [IGi]* ) [Ff]   # Gärtner in den Baumarkt eilten
        (?: (?P<then> ,[Ff] ) | [,.] )         # , blieb er""",
    re.VERBOSE,
).match


def small_word_changes(words: list[Word], codes: str) -> list[tuple[int, str]]:
    """Positions with their better tags."""
    suspects = [at for at in range(len(codes)) if _is_suspect(codes, at)]
    return [(at, tag) for at in suspects if (tag := _better_tag(words, codes, at))]


def _is_suspect(codes: str, at: int) -> bool:
    """Whether one of the rules needs to look here"""
    before, here, after = c.at(codes, at - 1), c.at(codes, at), c.at(codes, at + 1)
    if before & c.TIME_NOUN and here & (c.PARTICLE | c.ADVERB | c.PREPOSITION):  # die Nacht über
        return True
    if here & (c.POSTPOSITION | c.CLOSER | c.PARTICLE | c.INFINITIVE_MARK):  # zu Geld
        return c.at(codes, at + 2 if after & c.ADVERB else at + 1) & _NOUN_START != 0
    if (
        before & (c.COMMA | c.STOP)
        and here & (c.PREPOSITION | c.COMPARATIVE)
        and _CLAUSE(codes, at)
    ):
        return True
    if here & c.PREPOSITION:
        if after & (c.PUNCTUATION & ~c.OPENING) or before & c.QUESTION_WORD:  # hält an; was für
            return True
        while c.at(codes, at := at + 1) & (c.ADVERB | c.PREDICATE):
            pass
        # von Anfang an umstrittene; der Ansicht nach Unsinn
        may_close = before & (c.NOUN | c.YEAR | c.ADVERB | c.REFLEXIVE)
        return bool(may_close and c.at(codes, at) & (c.ATTRIBUTE | c.NOUN | c.NUMBER_NOUN))
    return bool(
        (here & c.COMPARATIVE and after & (c.NUMERAL | c.NUMBER_NOUN))  # mehr als 100
        or (
            here & c.CONJUNCTION
            and after & (_PP_OR_DETERMINER | c.TIME_NOUN | c.NOUN | c.NAME | c.YEAR)
        )  # bis Montag
        or (here & c.ADVERB and after & _AFTER_ADVERB)  # ab heute
        or (here & c.SUBORDINATOR and after & _PP_OR_DETERMINER)  # während der Fahrt
        or (not at and here & c.NOUN and after & c.DETERMINER)  # Mithilfe der Antenne
    )


def _better_tag(words: list[Word], codes: str, at: int) -> str:
    word, code = words[at].lower, codes[at]
    before, after = codes[at - 1] if at else ".", codes[at + 1 : at + 2] or "."
    if word == "über" and before == "t" and after in _BOUNDARY + "FfIG":
        return "APPO"
    if code == "P":
        return _instead_of_preposition(words, codes, at, before, after)
    if code == "K":
        if before in ",.":
            return "KOUS" if after not in "CYn" and word == "als" else ""
        return "ADV" if words[at - 1].lower in ("mehr", "weniger") else ""
    return "APPR" if _is_preposition(words, codes, at, after) else ""


def _instead_of_preposition(words: list[Word], codes: str, at: int, before: str, after: str) -> str:
    word = words[at].lower
    if word in _BEGINNINGS and _ends_beginning(words, codes, at):
        return "APZR"
    if word == "nach" and _follows_opinion(words, at):
        return "APPO"
    if before in ",." and word in _ALSO_CONJUNCTIONS and _opens_clause(words, codes, at):
        return "KOUS"
    if word == "für" and before == "w" and after == "D":
        return "ADV"
    return "PTKVZ" if after in _BOUNDARY and before not in _BOUNDARY else ""


def _is_preposition(words: list[Word], codes: str, at: int, after: str) -> bool:
    word, code = words[at].lower, codes[at]
    if code == "B":
        return word in _ALSO_ADVERBS and _has_object(words, codes, at)
    if code == "&":
        return word == "bis" and not _in_number_range(codes, at)
    if code == "S" and word == "bis":
        return after != "D" and not _VERB_LAST(codes, at + 1)
    if code in "SN":
        can_be = word in prepositions.SECONDARY or word == "seit"
        can_be = can_be and (code == "S" or word in prepositions.ALWAYS or word == "dank")
        return can_be and after == "D" and not _has_subject(words, codes, at)
    if after not in "BDANntECYUp" or (code == "z" and after in "AB"):
        return False
    if code in "OZ" and (word in ("aus", "an") or (at and words[at - 1].lemma in _OPINIONS)):
        return False
    return word in prepositions.ALWAYS or word in ("zu", "über", "um", "gegenüber")


def _ends_beginning(words: list[Word], codes: str, at: int) -> bool:
    """von Anfang an, vom 22. März an; but ein Brief vom 22. März an die Stadt"""
    start = max(codes.rfind("P", 0, at), codes.rfind("Q", 0, at))
    if start < 0 or words[start].lemma != "von" or codes[start + 1 : at].strip("DACBJNtY"):
        return False
    closer = words[at].lower
    is_time = closer == "an" and codes[at - 1] in "tY"
    before = words[start - 1].keys[-1:] if start else ()
    return (is_time or words[at - 1].lower in _BEGINNINGS[closer]) and _MESSAGES.isdisjoint(before)


def _follows_opinion(words: list[Word], at: int) -> bool:
    """seiner Ansicht nach"""
    is_dative = at > 1 and words[at - 2].tag == "PPOSAT" and words[at - 2].lower.endswith("er")
    return (
        is_dative
        and words[at - 1].lemma in _OPINIONS
        and (at < 3 or not words[at - 3].is_a(c.PREPOSITION))
    )


def _opens_clause(words: list[Word], codes: str, at: int) -> bool:
    """Whether the next finite verb closes a clause, and is not second after a PP."""
    clause = _VERB_LAST(codes, at + 1)
    if clause is None:
        return False
    return bool(clause["then"] or clause["group"]) or _has_subject(words, codes, at)


def _has_subject(words: list[Word], codes: str, at: int) -> bool:
    """Whether the next NP is sure to be no preposition's: während der Mann, not der Fahrt."""
    phrase = _NOUN_PHRASE(codes, at + 1)
    if phrase is None:
        return codes[at + 1] == "p"
    allowed = DETERMINERS.get(words[at + 1].lower, ANY) & (words[phrase.end() - 1].cells or ANY)
    if codes[at + 1] == "A":
        allowed &= adjective_cells(words[at + 1].lower, False)
    if not allowed & (DATIVE | GENITIVE):
        return True
    return bool(allowed & NOMINATIVE) and bool(_VERB_LAST(codes, at + 1))


def _has_object(words: list[Word], codes: str, at: int) -> bool:
    """ab heute, zu mehr Leistung; but zu viele Schafe, zu große Schuhe"""
    word, following = words[at].lower, words[at + 1].lower
    if word == "zu":
        is_amount = (
            following in ("knapp", "rund", "etwa", "fast") and codes[at + 2 : at + 3] in "CD"
        )
        return is_amount or following in ("mehr", "weniger")
    return codes[at + 1] not in "BJ" or following in _TIME_ADVERBS


def _in_number_range(codes: str, at: int) -> bool:
    return codes[at - 1 : at] in ("C", "A") and codes[at + 1] not in "PQ"
