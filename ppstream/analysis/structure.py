"""What the analysis of a sentence consists of, in any language."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

# A word's keys: its lemma, then its compound head or class if it has one.
Keys = tuple[str, ...]

PERSON, LOCATION, ORGANISATION = "<person>", "<location>", "<organisation>"
NAME, NUMBER, DATE = "<name>", "<number>", "<date>"
# What stands for the PP's noun where there is none: mit ihm; ab hier; darauf; miteinander.
PRONOUN, ADVERB, PRONOMINAL_ADVERB, RECIPROCAL = "<pronoun>", "<adverb>", "<da>", "<einander>"


def is_class(key: str) -> bool:
    """No lemma starts with "<" (see `Lexicon`), so text cannot pass for a class label."""
    return key.startswith("<")


class Token(NamedTuple):
    """A token of text that came tagged. Missing values are empty."""

    text: str
    tag: str
    lemma: str


@dataclass(slots=True)
class Word:
    """One reading of a word form. Shared by all its occurrences, so never changed."""

    text: str
    lower: str
    tag: str
    code: str  # one letter for the chunk patterns; each language lists its own
    lemma: str
    keys: Keys = ()
    role: str = ""  # of a noun: title, time, measure, ...


@dataclass(slots=True)
class Phrase:
    """An NP, a PP, or a single word that shapes the clause. Positions count words."""

    code: str  # "N", "P", or the word's own code
    start: int
    end: int
    head: int  # the noun, or what stands in for it
    keys: Keys = ()  # of the head
    last_keys: Keys = ()  # of the noun that ends the phrase; empty if none does
    preposition: str = ""
    form: str = ""  # of a PP: plain, contracted, double, comparative, ...
    inner: list["Phrase"] | None = None  # die [in Berlin] lebenden Künstler
    clause: "Clause | None" = field(default=None, repr=False, compare=False)


@dataclass(slots=True)
class Clause:
    subordinate: bool = False
    finite: int = -1  # word positions; -1 for none
    verb: int = -1  # the full verb
    particle: int = -1
    bracket: int = -1  # where the closing verb group starts
    front_end: int = -1  # phrases before this position are in the Vorfeld
    reflexive: bool = False
    passive: bool = False
    lemma: str = ""  # of the full verb, with particle and "sich"
    slots: int = 0  # PPs that the verb may govern


class Sighting(StrEnum):
    SURE_VERB = "sure verb"
    SURE_NOUN = "sure noun"
    AMBIGUOUS = "ambiguous"
    OTHER = "other"


@dataclass(slots=True)
class Site:
    """A PP with the words that it may attach to."""

    sighting: Sighting
    reason: str
    phrase: Phrase
    clause: Clause
    left: Phrase | None  # the phrase that ends in a noun directly before the PP
    other: int = -1  # position of the adjective that it belongs to


@dataclass(slots=True)
class Analysis:
    words: list[Word]  # without quotation marks
    codes: str
    phrases: list[Phrase]
    clauses: list[Clause]
    sites: list[Site]
    nouns: list[Keys]
    unrivalled: list[Keys]  # those of the nouns that stand where no verb could compete
    tokens: int = 0  # with quotation marks
