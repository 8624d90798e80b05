"""What a sentence says about a PP beyond its four words. These are facts; a method weighs them."""

from typing import Literal

from ppstream.analysis.structure import Phrase, Word

Determiner = Literal[
    "definite",
    "indefinite",
    "possessive",
    "demonstrative",
    "quantifier",
    "contracted",
    "number",
    "other",
    "none",
]
Follower = Literal[
    "a PP",
    "an NP",
    "a pronoun",
    "the verb",
    "a particle",
    "a negation",
    "an adverb",
    "an adjective",
    "a comma",
    "a conjunction",
    "another mark",
    "more",
    "the end",
]
CaseMarking = Literal["accusative", "dative", "unmarked", ""]  # "": the preposition has one case
Role = Literal["NP", "PP", "genitive"]
Modifier = Literal["adjective", "superlative"]
Voice = Literal["active", "passive", "reflexive"]
Field = Literal["open", "inside", "after the bracket"]


class Candidate:
    """A noun that the PP may attach to."""

    def __init__(self, phrase: Phrase, determiner: Determiner) -> None:
        self.phrase = phrase
        self.determiner = determiner


class Surroundings:
    """What any language can tell."""

    def __init__(self, determiner: Determiner, follower: Follower, nouns: list[Candidate]) -> None:
        self.determiner = determiner  # of the PP's noun
        self.follower = follower  # what comes after the PP
        self.nouns = nouns  # the nearest first


class PlacedCandidate(Candidate):
    """One whose own place in the clause is known."""

    def __init__(self, phrase: Phrase, determiner: Determiner, noun: Word, kind: str) -> None:
        super().__init__(phrase, determiner)
        self.noun = noun
        self.kind = kind  # its class, its role in a word list, or "noun"
        self.role: Role = "NP"
        self.modifier: Modifier | None = None
        self.after = ""  # the code of what it follows, or "start"
        # A letter for each phrase between it and the PP, from right to left:
        # g a genitive, P a PP, N another NP, & a conjunction
        self.passed = ""


class Neighbour:
    """Another PP of the same clause."""

    def __init__(self, preposition: str, kind: str, distance: int) -> None:
        self.preposition = preposition
        self.kind = kind
        self.distance = distance  # in phrases; negative if it comes earlier


class ClauseSurroundings(Surroundings):
    """What a language with case and a verbal bracket can tell besides."""

    def __init__(self, determiner: Determiner, follower: Follower, kind: str, first: Word) -> None:
        super().__init__(determiner, follower, [])
        self.kind = kind  # of the PP's noun
        self.first = first  # the word after the preposition
        self.case: CaseMarking = ""
        self.has_adjective = False
        self.voice: Voice = "active"
        self.field: Field = "open"
        self.neighbours: list[Neighbour] = []
        self.earlier_nps = 0  # of the clause, without genitives
        self.later_nps = 0
