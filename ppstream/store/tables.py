"""The count tables."""

from typing import NamedTuple

ALL = "<all>"  # as a word: the total, in which each occurrence counts once


class Table(NamedTuple):
    letter: str  # starts each key; the key's fields follow, parted by tabs
    name: str
    columns: tuple[str, ...]


_SIGHTINGS = ("sure", "ambiguous")
TEXT = Table("c", "corpus", ("sentences", "tokens"))
NOUNS = Table("n", "noun", ("occurrences", "unrivalled"))
VERBS = Table("v", "verb", ("occurrences", "slots"))
NOUN_PAIRS = Table("p", "noun-pair", _SIGHTINGS)
VERB_PAIRS = Table("q", "verb-pair", _SIGHTINGS)
NOUN_TRIPLES = Table("t", "noun-triple", _SIGHTINGS)  # a triple's row goes on with examples
VERB_TRIPLES = Table("u", "verb-triple", _SIGHTINGS)
PREPOSITIONS = Table("r", "preposition", ("sure-noun", "sure-verb", "ambiguous"))
OBJECTS = Table("o", "object", PREPOSITIONS.columns)
MONTHS = Table("d", "month", ("sentences", "tokens"))
NOUN_MONTHS = Table("e", "month-noun-pair", _SIGHTINGS)
VERB_MONTHS = Table("f", "month-verb-pair", _SIGHTINGS)

_PAIRS_AND_TRIPLES = (NOUN_PAIRS, VERB_PAIRS, NOUN_TRIPLES, VERB_TRIPLES)
TOTALS = (TEXT, NOUNS, VERBS, PREPOSITIONS, OBJECTS, *_PAIRS_AND_TRIPLES)
MONTHLY = (MONTHS, NOUN_MONTHS, VERB_MONTHS)
WIDTHS = {table.letter: len(table.columns) for table in TOTALS + MONTHLY}


AMBIGUOUS_MARK = 1 << 31  # added to a mark, so that sure sightings sort first


def example_mark(fingerprint: bytes) -> int:
    """Refers to a sentence by 31 bits of its fingerprint.

    A row keeps its smallest marks: a sample that does not depend on the order of the input.
    """
    return int.from_bytes(fingerprint[:4]) >> 1
