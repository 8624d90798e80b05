"""Finds the surroundings of a PP in a German sentence."""

from typing import Final

from ppstream.analysis.german.agreement import GENITIVE
from ppstream.analysis.structure import Analysis, Clause, Phrase, Site, Word
from ppstream.analysis.surroundings import (
    Candidate,
    CaseMarking,
    ClauseSurroundings,
    Determiner,
    Follower,
    Neighbour,
    PlacedCandidate,
)

_MAX_NOUNS: Final = 4  # the shipped weights were fitted with this many
_DEFINITE: Final = frozenset(["der", "die", "das", "dem", "den", "des"])
_INDEFINITE: Final = frozenset(["ein", "eine", "einer", "einem", "einen", "eines"])
_BY_TAG: Final[dict[str, Determiner]] = {
    "PPOSAT": "possessive",
    "PDAT": "demonstrative",
    "PIAT": "quantifier",
}
_BY_CODE: Final[dict[str, Follower]] = {
    "P": "a PP",
    "T": "a particle",
    ",": "a comma",
    "&": "a conjunction",
    ".": "the end",
}
_TWO_WAY: Final = frozenset("an auf hinter in neben über unter vor zwischen".split())
_MARKINGS: Final[dict[str, CaseMarking]] = {"acc": "accusative", "dat": "dative"}
_PUNCTUATION: Final = ",.-()"


def surroundings(site: Site, analysis: Analysis) -> ClauseSurroundings:
    pp, clause, phrases, words = site.phrase, site.clause, analysis.phrases, analysis.words
    if pp not in phrases:
        phrases = next(p.inner for p in phrases if p.inner and pp in p.inner)
    at = phrases.index(pp) - (pp.form == "conjunct")
    around = ClauseSurroundings(
        _determiner(pp, words), _follower(phrases, at, words), _kind(pp, words), _first(pp, words)
    )
    around.case = _case(pp)
    around.has_adjective = pp.head > 0 and words[pp.head - 1].code == "A"
    around.voice = "passive" if clause.passive else "reflexive" if clause.reflexive else "active"
    if clause.bracket >= 0:
        around.field = "after the bracket" if clause.bracket < pp.start else "inside"
    _add_neighbours(around, clause, phrases, at, words)
    around.nouns = _nouns(clause, phrases, phrases.index(site.left), words) if site.left else []
    return around


def _first(phrase: Phrase, words: list[Word]) -> Word:
    """The first word after the preposition."""
    return words[min(phrase.start + bool(phrase.preposition), phrase.end - 1)]


def _determiner(phrase: Phrase, words: list[Word]) -> Determiner:
    if phrase.form == "contracted":
        return "contracted"
    first = _first(phrase, words)
    if first.code == "D":
        if first.lower in _DEFINITE:
            return "definite"
        return "indefinite" if first.lower in _INDEFINITE else _BY_TAG.get(first.tag, "other")
    return "number" if first.code in "CY" else "none"


def _case(phrase: Phrase) -> CaseMarking:
    """After a two-way preposition, the accusative marks a goal or an object, and not a place."""
    if phrase.preposition not in _TWO_WAY:
        return ""
    return _MARKINGS.get(phrase.case or "", "unmarked")


def _is_genitive(phrase: Phrase, words: list[Word]) -> bool:
    if phrase.code != "N":
        return False
    first = words[phrase.start]
    if first.code in "DA":
        return first.lower.endswith(("er", "es")) and bool(phrase.cells & GENITIVE)
    return first.code == "E" and words[phrase.end - 1].lower.endswith("s")


def _kind(phrase: Phrase, words: list[Word]) -> str:
    """A coarse class for the phrase's noun."""
    general = phrase.keys[-1] if phrase.keys else ""
    return general if general.startswith("<") else words[phrase.head].role or "noun"


def _follower(phrases: list[Phrase], at: int, words: list[Word]) -> Follower:
    """What comes after the PP and its genitives."""
    end = phrases[at].end
    for phrase in phrases[at + 1 :]:
        if phrase.start > end:
            break
        if phrase.start < end or _is_genitive(phrase, words):
            end = phrase.end
        elif phrase.code == "N":
            return "a pronoun" if words[phrase.head].code == "p" else "an NP"
        else:
            return (
                "the verb"
                if phrase.code in "FfIGiVz"
                else _BY_CODE.get(phrase.code, "another mark")
            )
    if end >= len(words):
        return "the end"
    if words[end].tag == "PTKNEG":
        return "a negation"
    return "an adverb" if words[end].code == "B" else "an adjective"


def _add_neighbours(
    around: ClauseSurroundings, clause: Clause, phrases: list[Phrase], at: int, words: list[Word]
) -> None:
    for index, phrase in enumerate(phrases):
        if phrase.clause is not clause or index == at:
            continue
        attached = (
            index > 0 and phrases[index - 1].is_open and phrases[index - 1].end == phrase.start
        )
        if phrase.code == "P":
            around.neighbours.append(
                Neighbour(phrase.preposition, _kind(phrase, words), index - at)
            )
        elif phrase.code in "Nsr" and not (attached and _is_genitive(phrase, words)):
            around.earlier_nps += index < at
            around.later_nps += index > at


def _nouns(clause: Clause, phrases: list[Phrase], index: int, words: list[Word]) -> list[Candidate]:
    """Leftwards from the nearest, as long as each phrase may itself hang on the noun before it."""
    nouns: list[Candidate] = []
    passed = ""
    while index >= 0 and len(nouns) < _MAX_NOUNS:
        phrase = phrases[index]
        before = phrases[index - 1] if index and phrases[index - 1].end == phrase.start else None
        after_noun = before is not None and before.is_open
        genitive = after_noun and _is_genitive(phrase, words)
        if phrase.is_open:
            head = words[phrase.head]
            noun = PlacedCandidate(phrase, _determiner(phrase, words), head, _kind(phrase, words))
            noun.role = "genitive" if genitive else "PP" if phrase.preposition else "NP"
            noun.after, noun.passed = _place(phrase, before, words), passed
            modifier = words[phrase.head - 1] if phrase.head > phrase.start else head
            if modifier.code == "A":
                noun.modifier = "superlative" if "ste" in modifier.lower[-4:] else "adjective"
            nouns.append(noun)
        if before is None or not (after_noun or before.code == "P" or before.code == "&"):
            break
        if before.code == "&":
            passed, index = passed + "&", index - 2
            if index < 0 or phrases[index].clause is not clause or not phrases[index].is_open:
                break
        elif genitive or phrase.code == "P" or words[phrase.start].code not in "Dp":
            passed += "g" if genitive else "P" if phrase.code == "P" else "N"
            index -= 1
        else:
            break
    return nouns


def _place(phrase: Phrase, before: Phrase | None, words: list[Word]) -> str:
    """What the phrase follows. Straight after the finite verb, it tends to be the subject."""
    if before is None:
        return words[phrase.start - 1].code if phrase.start else "start"
    if before.code == "N" and not before.is_open:
        return "p"
    return "," if before.code in _PUNCTUATION else before.code
