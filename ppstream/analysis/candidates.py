"""The words of a sentence that may head a PP."""

from typing import Literal

from ppstream.analysis.structure import Analysis, Clause, Keys, Phrase, is_class

Kind = Literal["verb", "noun", "adjective", "pronoun"]


class Candidate:
    """Positions count words."""

    def __init__(self, kind: Kind, at: int, keys: Keys, clause: Clause | None) -> None:
        self.kind = kind
        self.at = at
        self.keys = keys
        self.clause = clause
        # Treebanks differ on which word of a verb group or of a name is its head.
        self.positions = [at]
        self.phrase: Phrase | None = None  # of a noun or a pronoun

    def lemma(self, analysis: Analysis) -> str:
        return analysis.words[self.at].lemma if is_class(self.keys[0]) else self.keys[0]


def nominal(phrase: Phrase, analysis: Analysis) -> Candidate:
    """The noun or pronoun of a phrase, with the names and number nouns around it."""
    codes, first = analysis.codes, phrase.head
    is_noun = phrase.is_open or codes[phrase.head] in "NntECY"
    candidate = Candidate("noun" if is_noun else "pronoun", phrase.head, phrase.keys, phrase.clause)
    while first > phrase.start and codes[first - 1] in "NntE":
        first -= 1
    candidate.phrase, candidate.positions = phrase, list(range(first, phrase.end))
    return candidate


def verbal(clause: Clause) -> Candidate:
    return Candidate("verb", clause.verb, (clause.lemma,), clause)
