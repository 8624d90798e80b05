"""The steps by which Volk improved on Algorithm 1, each of which can be switched off."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace

from ppstream.analysis.language import Language
from ppstream.analysis.words import Keys, is_class
from ppstream.store import tables
from ppstream.store.counts import CountSource
from ppstream.store.tables import Attachments, Key, PairCounts, Row, Table


@dataclass(frozen=True)
class Steps:
    """A switch changes how the counts are read. What ingest counted as sure stays so."""

    noun_factor: bool = True  # slide 30
    compound_heads: bool = True  # slide 33
    name_classes: bool = True  # slide 33; also the classes of numbers and dates
    thresholds: bool = True  # slide 35
    sure_counts: bool = True  # slides 36 and 37; off, an ambiguous sighting counts 1 for both
    lists: bool = True  # slide 38
    transfer: bool = True  # slide 40
    reflexives: bool = True  # slide 40
    triples: bool = True  # slides 42 to 44
    synonyms: bool = True  # slide 46, if there is a thesaurus
    strong_evidence: bool = True  # slides 47 and 48
    zero_values: bool = True  # not on the slides: a frequent word's zero is a value too
    default: bool = True  # off, a case that no level decides is left undecided

    def keys(self, keys: Keys) -> Keys:
        """The word's own key, and of the more general ones those that are switched on."""
        return keys[:1] + tuple(
            key for key in keys[1:] if (self.name_classes if is_class(key) else self.compound_heads)
        )

    def counts(self, counts: CountSource, language: Language) -> CountSource:
        return counts if self.sure_counts and self.reflexives else _Pooled(counts, self, language)


ALGORITHM_1 = Steps(**{step.name: False for step in fields(Steps)})  # slide 28
ALGORITHM_2 = replace(ALGORITHM_1, noun_factor=True)  # slide 31
ALL_STEPS = Steps()

_VERB_TABLES = (tables.VERBS, tables.VERB_PAIRS, tables.VERB_TRIPLES)


class _Pooled:
    """Adds up what the store keeps apart: sure and ambiguous, or a verb's two readings."""

    def __init__(self, counts: CountSource, steps: Steps, language: Language) -> None:
        self._language = language
        self._counts = counts
        self._steps = steps

    def get(self, table: Table[Row], key: Key) -> Row:
        if table is tables.LIKELY and not self._steps.sure_counts:  # the other side has them whole
            return table.make([2 * count for count in self._counts.get(table, key)])
        if self._steps.reflexives or table not in _VERB_TABLES:
            return self._whole(table, self._counts.get(table, key))
        verb, *rest = key
        readings = [
            self._counts.get(table, (each, *rest)) for each in self._language.verb_readings(verb)
        ]
        return self._whole(table, table.make([sum(pair) for pair in zip(*readings, strict=True)]))

    def scan(self, table: Table[Row], prefix: Key = ()) -> Iterator[tuple[Key, Row]]:
        return ((key, self.get(table, key)) for key, _ in self._counts.scan(table, prefix))

    def _whole(self, table: Table[Row], row: Row) -> Row:
        if self._steps.sure_counts or not isinstance(row, PairCounts | Attachments):
            return row
        *sure, ambiguous = row
        return table.make([*(count + ambiguous for count in sure), 0])
