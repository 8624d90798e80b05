"""What the analysis of a sentence consists of, in any language.

The classes spell out their constructors because mypyc compiles those, and not a dataclass's.
"""

from enum import StrEnum
from typing import Literal

# A word's keys: its lemma, then its compound head or class if it has one.
Keys = tuple[str, ...]

PERSON, LOCATION, ORGANISATION = "<person>", "<location>", "<organisation>"
NAME, NUMBER, DATE = "<name>", "<number>", "<date>"
# What stands for the PP's noun where there is none: mit ihm; ab hier; darauf; miteinander.
PRONOUN, ADVERB, PRONOMINAL_ADVERB, RECIPROCAL = "<pronoun>", "<adverb>", "<da>", "<einander>"


def is_class(key: str) -> bool:
    """No lemma starts with "<" (see `Lexicon`), so text cannot pass for a class label."""
    return key.startswith("<")


class Word:
    """One reading of a word form. Shared by all its occurrences, so never changed."""

    def __init__(
        self,
        text: str,
        lower: str,
        tag: str,
        code: str,
        lemma: str,
        keys: Keys = (),
        role: str = "",
    ) -> None:
        self.text = text
        self.lower = text if lower == text else lower  # one copy, as the caches hold many words
        self.tag = tag
        self.code = code  # one letter for the chunk patterns; each language lists its own
        self.lemma = text if lemma == text else lemma
        self.keys = keys
        self.role = role  # of a noun: title, time, measure, ...
        self.cells = 0  # the cases, genders and numbers that it allows, if the language has them
        self.is_known = True  # if not, the lemma is a guess or the form itself
        self.alternative: Word | None = None  # what it is if the context rules this reading out


class Clause:
    """Positions count words, and -1 stands for none."""

    def __init__(self, subordinate: bool) -> None:
        self.subordinate = subordinate
        self.finite = -1
        self.verb = -1  # the full verb
        self.particle = -1
        self.bracket = -1  # where the closing verb group starts
        self.front_end = -1  # phrases before this position are in the Vorfeld
        self.reflexive = False
        self.passive = False
        self.lemma = ""  # of the full verb, with particle and "sich"
        self.takes_zu = False  # opened by um, ohne or statt
        self.predicate = -1  # the adjective of "sie ist darauf stolz"
        self.slots = 0  # PPs that the verb may govern


# How a PP is built; empty for an NP. A word that a query gives as its preposition may be unknown.
PhraseForm = Literal[
    "",
    "primary",  # auf
    "secondary",  # trotz
    "contracted",  # aufs
    "double",  # bis zu
    "conjoined",  # mit, in "mit oder ohne"
    "conjunct",  # and its ohne
    "postposition",  # der Polizei zufolge
    "circumposition",  # von Anfang an
    "comparative",  # als
    "pronominal adverb",  # darauf
    "reciprocal",  # aufeinander
    "unknown",
]


Case = Literal["acc", "dat", "gen"]


class Phrase:
    """An NP, a PP, or a single word that shapes the clause."""

    def __init__(
        self,
        code: str,
        start: int,
        end: int,
        head: int,
        keys: Keys = (),
        is_open: bool = False,
        preposition: str = "",
        form: PhraseForm = "",
    ) -> None:
        self.code = code  # "N", "P", or the word's own code
        self.start = start
        self.end = end
        self.head = head  # the noun, or what stands in for it
        self.keys = keys  # of the head
        self.is_open = is_open  # it ends in its noun or that noun's name, so a PP may join it
        self.apposition: Keys = ()  # of that name: Kanzlerin [Merkel]
        self.preposition = preposition
        self.form = form
        self.cells = 0  # as a word's
        self.case: Case | None = None
        self.inner: list[Phrase] | None = None  # die [in Berlin] lebenden Künstler
        self.clause: Clause | None = None


class Sighting(StrEnum):
    """In the counts, a likely one is ambiguous, but for one side only."""

    SURE_VERB = "sure verb"
    LIKELY_VERB = "likely verb"
    SURE_NOUN = "sure noun"
    LIKELY_NOUN = "likely noun"
    AMBIGUOUS = "ambiguous"
    OTHER = "other"


class Reason(StrEnum):
    """The rule that gave a PP its kind of sighting."""

    SUPPORT_VERB_UNIT = "support verb unit"  # in Frage stellen
    FROZEN_PP = "frozen PP"  # im Hinblick auf
    REDUPLICATION = "reduplication"  # Schritt für Schritt
    BEFORE_FINITE_VERB = "before the finite verb"
    COPULA = "copula"
    OF = "of"
    ADJECTIVE = "adjective"  # zufrieden mit
    ATTRIBUTE = "attribute"  # die in Bonn lebende Frau
    PRONOUN = "pronoun"  # viele von ihnen
    BRACKET = "in brackets"
    NO_VERB = "no verb"
    OPENS_SENTENCE = "opens the sentence"
    AFTER_FINITE_VERB = "after the finite verb"
    AFTER_PRONOUN = "after a personal pronoun"
    NO_NOUN = "no noun before it"
    AFTER_NOUN = "after a noun"


class Site:
    """A PP with the words that it may attach to."""

    def __init__(
        self,
        sighting: Sighting,
        reason: Reason,
        phrase: Phrase,
        clause: Clause,
        left: Phrase | None,
        other: int = -1,
    ) -> None:
        self.sighting = sighting
        self.reason = reason
        self.phrase = phrase
        self.clause = clause
        self.left = left  # the phrase that ends in a noun directly before the PP
        self.other = other  # position of an adjective or a pronoun that it may belong to

    def has_verb(self) -> bool:
        """Whether it counts for the clause's verb."""
        sighting = self.sighting
        is_verbs = sighting is Sighting.SURE_VERB or sighting is Sighting.LIKELY_VERB
        return is_verbs or sighting is Sighting.AMBIGUOUS

    def noun(self) -> Phrase | None:
        """The noun that it counts for."""
        sighting = self.sighting
        is_nouns = sighting is Sighting.SURE_NOUN or sighting is Sighting.LIKELY_NOUN
        return self.left if is_nouns or sighting is Sighting.AMBIGUOUS else None

    def is_sure(self) -> bool:
        return self.sighting is Sighting.SURE_VERB or self.sighting is Sighting.SURE_NOUN


class Analysis:
    def __init__(
        self,
        words: list[Word],
        positions: list[int],
        codes: str,
        phrases: list[Phrase],
        clauses: list[Clause],
    ) -> None:
        self.words = words  # without quotation marks, and perhaps with brackets moved to the end
        self.positions = positions  # of each word among the sentence's tokens
        self.codes = codes
        self.phrases = phrases
        self.clauses = clauses
        self.sites: list[Site] = []
        self.nouns: list[Keys] = []
        self.unrivalled: list[Keys] = []  # the nouns after which a PP would be surely theirs
        self.adjectives: list[str] = []  # their lemmas
        self.tokens = len(words)  # with quotation marks

    def adjective_of(self, site: Site) -> str:
        """The lemma of the adjective that the site counts for, if any: not the "so" of "so wie"."""
        counts = (
            site.other >= 0
            and site.phrase.form != "comparative"
            and site.reason is not Reason.PRONOUN
        )
        word = self.words[site.other]
        return word.lemma if counts and word.code in "AJ" and word.lemma[0].isalpha() else ""
