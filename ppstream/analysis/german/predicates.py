"""The adjectives that a PP may belong to (slide 6)."""

import re
from typing import Final

from ppstream.analysis import classes as c
from ppstream.analysis.german.agreement import ending_of
from ppstream.analysis.german.prepositions import COMPARATIVES
from ppstream.analysis.german.units import ADJECTIVE_PPS
from ppstream.analysis.structure import Analysis, Clause, Phrase
from ppstream.analysis.words import Word

_COPULAS: Final = frozenset(
    ["sein", "werden", "bleiben", "scheinen", "erscheinen", "machen", "sich zeigen", "sich fühlen"]
)
_PREDICATE: Final = re.compile(
    r"""J (?= [,.&\-()FfIGiVzPQRM] | $ )   # ist stolz auf; ist darauf stolz; stolz ist sie""",
    re.VERBOSE,
)
_DEGREE_WORDS: Final = frozenset(
    ["so", "ebenso", "genauso", "mehr", "weniger", "anders", "ähnlich", "nichts", "eher", "sowohl"]
)
_AS_MUCH: Final = frozenset(["so", "ebenso", "genauso"])
_SAME: Final = frozenset(["gleich", "ähnlich", "selb", "derselbe", "dieselbe", "dasselbe"])
_MORE: Final = frozenset(["mehr", "weniger", "eher", "lieber", "öfter"])
_FURTHEST_DEGREE: Final = 14  # words


def find_predicates(analysis: Analysis) -> None:
    """Gives each clause with a copula its last free adjective."""
    phrases, codes = analysis.phrases, analysis.codes
    if not _COPULAS.isdisjoint([clause.lemma for clause in analysis.clauses]):
        for match in _PREDICATE.finditer(codes):
            clause = _clause_at(phrases, match.start())
            if clause is not None and clause.lemma in _COPULAS:
                clause.predicate = match.start()


def governing_adjective(
    words: list[Word], phrase: Phrase, clause: Clause, left: Phrase | None
) -> int:
    """Where an adjective stands that is listed with this preposition, or a degree word; or -1."""
    preposition, before = phrase.preposition, phrase.start - 1
    if before >= 0 and left is None:
        word = words[before]
        if word.is_a(c.PREDICATE) and (word.lemma, preposition) in ADJECTIVE_PPS:  # zufrieden mit X
            return before
        if phrase.form == "comparative" and _is_degree(words, before, preposition):
            return before
    after = phrase.end
    while after < len(words) and words[after].is_a(c.ADVERB | c.PREDICATE):  # mit X sehr zufrieden
        if (words[after].lemma, preposition) in ADJECTIVE_PPS:
            return after
        after += 1
    if clause.predicate >= 0 and left is None:  # Mit X ist sie zufrieden.
        is_listed = (words[clause.predicate].lemma, preposition) in ADJECTIVE_PPS
        return clause.predicate if is_listed else -1
    return -1


def degree_word(words: list[Word], phrase: Phrase) -> int:
    """The nearest that asks for the "als" or "wie" of a phrase, or before it; -1 if none does."""
    particle = phrase.start - (0 if phrase.form == "comparative" else 1)
    if particle < 1 or words[particle].lower not in COMPARATIVES:
        return -1
    is_equal = words[particle].lower == "wie"
    for at in range(particle - 1, max(particle - _FURTHEST_DEGREE, -1), -1):
        word = words[at]
        if word.is_a(c.STOP | c.COMPARATIVE | c.SUBORDINATOR):
            break
        if is_equal and word.lower in _AS_MUCH:
            is_graded = words[at + 1].is_a(c.ADJECTIVE) or words[at + 1].lower.startswith("viel")
            return at + 1 if is_graded else at
        if word.lemma in _SAME if is_equal else _is_comparative(word):
            return at
    return -1


def _is_comparative(word: Word) -> bool:
    if word.lower in _MORE or word.lower.startswith("ander"):
        return True
    stem = (
        word.lower[: -len(ending_of(word.lower)) or None] if word.is_a(c.ATTRIBUTE) else word.lower
    )
    return word.is_a(c.ADJECTIVE) and stem.endswith("er") and not word.lemma.endswith("er")


def _clause_at(phrases: list[Phrase], at: int) -> Clause | None:
    """Of a word that belongs to no phrase; None if it does."""
    before: Phrase | None = None
    for phrase in phrases:
        if phrase.start > at:
            opens = before is None or before.is_a(c.BREAK)
            return (
                phrase.clause
                if before is None or (opens and phrase.is_a(c.FINITE))
                else before.clause
            )
        if phrase.end > at:
            return None
        before = phrase
    return before.clause if before else None


def _is_degree(words: list[Word], at: int, particle: str) -> bool:
    """größer als, so groß wie, anders als"""
    word = words[at]
    if word.is_a(c.PREDICATE) and particle == "als":
        return _is_comparative(word)
    return word.lower in _DEGREE_WORDS or (
        word.is_a(c.PREDICATE) and words[at - 1].lower in _DEGREE_WORDS
    )
