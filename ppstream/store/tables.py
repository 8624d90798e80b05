"""The count tables. A key is a tuple of strings, and a row is a named tuple of integers."""

from typing import Any, Final, Generic, Literal, NamedTuple, TypeVar

ALL = "<all>"  # as a word: the total, in which each occurrence counts once

Side = Literal["noun", "verb", "adjective"]  # the kinds of word that a PP is counted for
NOUN: Final = "noun"
VERB: Final = "verb"
ADJECTIVE: Final = "adjective"
SIDES: tuple[Side, Side] = (NOUN, VERB)  # the rivals that every method weighs
KINDS: tuple[Side, ...] = (*SIDES, ADJECTIVE)

Key = tuple[str, ...]
PackedTally = tuple[bytes, bytes]  # count changes on their way from a worker
Row = TypeVar("Row", bound=tuple[int, ...])


class Table(Generic[Row]):
    def __init__(self, letter: str, name: str, row: type[Row]) -> None:
        self.letter = letter  # starts each stored key
        self.name = name
        self.row = row
        self.empty = row()
        self.width = len(self.empty)

    def make(self, counts: Any) -> Row:
        """A row from a sequence that starts with its counts."""
        return tuple.__new__(self.row, counts[: self.width])


class TextSize(NamedTuple):
    sentences: int = 0
    tokens: int = 0


class NounCounts(NamedTuple):
    occurrences: int = 0
    unrivalled: int = 0  # those where no verb could compete for a PP


class VerbCounts(NamedTuple):
    occurrences: int = 0
    slots: int = 0  # for PPs; at least one a clause


class AdjectiveCounts(NamedTuple):
    occurrences: int = 0
    slots: int = 0  # the PPs that were counted for it


class PairCounts(NamedTuple):
    sure: int = 0
    ambiguous: int = 0


class Attachments(NamedTuple):
    sure_noun: int = 0
    sure_verb: int = 0
    ambiguous: int = 0


class Likely(NamedTuple):
    """Those of the ambiguous attachments that were counted for one side only."""

    noun: int = 0
    verb: int = 0


class Amount(NamedTuple):
    value: int = 0


TEXT = Table("c", "corpus", TextSize)  # ALL
NOUNS = Table("n", "noun", NounCounts)  # noun
VERBS = Table("v", "verb", VerbCounts)  # verb
ADJECTIVES = Table("a", "adjective", AdjectiveCounts)  # adjective
PREPOSITIONS = Table("r", "preposition", Attachments)  # preposition
OBJECTS = Table("o", "object", Attachments)  # preposition, PP noun
LIKELY = Table("l", "likely", Likely)  # preposition, PP noun or ALL
NOUN_PAIRS = Table("p", "noun-pair", PairCounts)  # noun, preposition
VERB_PAIRS = Table("q", "verb-pair", PairCounts)
ADJECTIVE_PAIRS = Table("j", "adjective-pair", PairCounts)
NOUN_TRIPLES = Table("t", "noun-triple", PairCounts)  # noun, preposition, PP noun
VERB_TRIPLES = Table("u", "verb-triple", PairCounts)
ADJECTIVE_TRIPLES = Table("k", "adjective-triple", PairCounts)

# What questions to the index need to know of all of it

VOCABULARY = Table("w", "vocabulary", Amount)  # id, kind, word: its mentions in any role
# The index has no row for a compound's head, and has one for a verb that is not its clause's own.
SURPLUS = Table("x", "surplus", Amount)  # kind, word: its rows there, less its occurrences here
DECIDED = Table("d", "decided", Amount)  # kind, word, preposition: its sightings there


def _by_kind(*tables: Table[Row]) -> dict[Side, Table[Row]]:
    return dict(zip(KINDS, tables, strict=True))


WORDS: dict[Side, Table[Any]] = {NOUN: NOUNS, VERB: VERBS, ADJECTIVE: ADJECTIVES}
PAIRS = _by_kind(NOUN_PAIRS, VERB_PAIRS, ADJECTIVE_PAIRS)
TRIPLES = _by_kind(NOUN_TRIPLES, VERB_TRIPLES, ADJECTIVE_TRIPLES)

TOTALS: tuple[Table[Any], ...] = (
    *(TEXT, PREPOSITIONS, OBJECTS, LIKELY),
    *(*WORDS.values(), *PAIRS.values(), *TRIPLES.values()),
)
COUNTED = (*TOTALS, VOCABULARY, SURPLUS, DECIDED)  # all that counting a sentence adds to

# The tables of `store refine`. In any field after the side, ALL stands for the sum over that field.


class Association(NamedTuple):
    sure: int = 0
    unsure: int = 0
    assigned: int = 0
    split: int = 0


class Shares(NamedTuple):
    unambiguous: int = 0
    shared: int = 0
    re_estimated: int = 0


ASSOCIATIONS = Table("H", "association", Association)  # side, word, preposition
EXTRACTIONS = Table("E", "extraction", Amount)  # side, word, preposition
SHARES = Table("A", "attachment", Shares)  # side, word, preposition, PP noun
OCCURRENCES = Table("W", "occurrence", Amount)  # side, word
COLLOCATIONS = Table("C", "collocation", Amount)  # relation, head, dependent
THESAURUS = Table("S", "similarity", Amount)  # side, word, similar word

REFINED: dict[str, tuple[Table[Any], ...]] = {
    "hindle-rooth": (ASSOCIATIONS,),
    "ratnaparkhi": (EXTRACTIONS,),
    "pantel-lin": (SHARES, OCCURRENCES, COLLOCATIONS, THESAURUS),
}
