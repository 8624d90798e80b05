"""What the analysis of a sentence consists of, in any language.

The classes spell out their constructors because mypyc compiles those, and not a dataclass's.
"""

from enum import Enum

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
        self.lower = lower
        self.tag = tag
        self.code = code  # one letter for the chunk patterns; each language lists its own
        self.lemma = lemma
        self.keys = keys
        self.role = role  # of a noun: title, time, measure, ...


def without_quotes(words: list[Word]) -> list[Word]:
    return [word for word in words if word.code != '"']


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
        self.slots = 0  # PPs that the verb may govern


class Phrase:
    """An NP, a PP, or a single word that shapes the clause."""

    def __init__(
        self,
        code: str,
        start: int,
        end: int,
        head: int,
        keys: Keys = (),
        last_keys: Keys = (),
        preposition: str = "",
        form: str = "",
    ) -> None:
        self.code = code  # "N", "P", or the word's own code
        self.start = start
        self.end = end
        self.head = head  # the noun, or what stands in for it
        self.keys = keys  # of the head
        self.last_keys = last_keys  # of the noun that ends the phrase; empty if none does
        self.preposition = preposition
        self.form = form  # of a PP: primary, contracted, double, comparative, ...
        self.inner: list[Phrase] | None = None  # die [in Berlin] lebenden Künstler
        self.clause: Clause | None = None


class Sighting(Enum):
    SURE_VERB = "sure verb"
    SURE_NOUN = "sure noun"
    AMBIGUOUS = "ambiguous"
    OTHER = "other"


class Site:
    """A PP with the words that it may attach to."""

    def __init__(
        self,
        sighting: Sighting,
        reason: str,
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
        self.other = other  # position of the adjective that it belongs to


class Analysis:
    def __init__(
        self, words: list[Word], codes: str, phrases: list[Phrase], clauses: list[Clause]
    ) -> None:
        self.words = words  # without quotation marks
        self.codes = codes
        self.phrases = phrases
        self.clauses = clauses
        self.sites: list[Site] = []
        self.nouns: list[Keys] = []
        self.unrivalled: list[Keys] = []  # the nouns that stand where no verb could compete
        self.tokens = len(words)  # with quotation marks


class Candidate:
    """A noun that a PP may attach to."""

    def __init__(self, phrase: Phrase, flags: list[str]) -> None:
        self.phrase = phrase
        self.flags = flags  # features of its place in the sentence


class Surroundings:
    def __init__(self, flags: list[str], nouns: list[Candidate], summary: str) -> None:
        self.flags = flags  # features of the PP and its clause
        self.nouns = nouns  # the nearest first
        self.summary = summary
