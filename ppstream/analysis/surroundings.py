"""What a sentence says about a PP beyond its four words. These are facts; a method weighs them."""

from typing import Literal

from ppstream.analysis.candidates import Candidate
from ppstream.analysis.structure import Site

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
    "an adverb",
    "an adjective",
    "a comma",
    "a conjunction",
    "more",
    "the end",
]


class Option:
    """A candidate as one PP sees it."""

    def __init__(self, candidate: Candidate, rank: int, determiner: Determiner = "none") -> None:
        self.candidate = candidate
        # Among those of its kind, outwards from the PP: -1 is the nearest to the left.
        self.rank = rank
        self.determiner = determiner
        # A language may read its sentences as letters, one for each phrase.
        self.place = 0  # of its own letter
        self.passed = ""  # those between it and the PP, outwards
        self.next_preposition = ""  # of a PP that directly follows it


class Surroundings:
    def __init__(
        self, site: Site, determiner: Determiner, follower: Follower, options: list[Option]
    ) -> None:
        self.site = site
        self.determiner = determiner  # of the PP's noun
        self.follower = follower  # what comes after the PP and its genitives
        self.options = options
        self.letters = ""  # of the whole sentence, as in `Option`
        self.place = 0
        # The clause's other phrases, before and after the PP; the nearest PP comes first.
        self.earlier_pps: list[Site] = []
        self.later_pps: list[Site] = []
        self.earlier_nps = 0  # without genitives
        self.later_nps = 0
