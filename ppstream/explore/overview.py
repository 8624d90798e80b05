"""The whole store at a glance: its size, its strongest pairs, and all its counts."""

import heapq
from collections.abc import Iterator
from typing import Any

from ppstream.methods.cooccurrence import NOUN, VERB, Cooccurrence, scan
from ppstream.store import tables
from ppstream.store.counts import CountSource
from ppstream.store.tables import ALL, Table


def totals(counts: CountSource) -> dict[str, int]:
    sentences, tokens = counts.get(tables.TEXT, ALL)[:2]
    by_kind = [
        sum(column)
        for column in zip(*(r for _, r in counts.scan(tables.PREPOSITIONS)), strict=True)
    ]
    sure_noun, sure_verb, ambiguous = by_kind or (0, 0, 0)
    return {
        "sentences": sentences,
        "tokens": tokens,
        "nouns": counts.get(tables.NOUNS, ALL)[0],
        "verbs": counts.get(tables.VERBS, ALL)[0],
        "sure_noun_pps": sure_noun,
        "sure_verb_pps": sure_verb,
        "ambiguous_pps": ambiguous,
    }


def strongest(
    counts: CountSource, kind: str, *, triples: bool, limit: int, min_frequency: int
) -> list[Cooccurrence]:
    """Slide 27's table of pairs, or slide 43's of triples."""
    side = NOUN if kind == "noun" else VERB
    rows = scan(counts, side, side.triples if triples else side.pairs)
    frequent = (row for row in rows if row.frequency >= min_frequency)
    return heapq.nlargest(limit, frequent, key=lambda row: (row.value, row.frequency))


def export_rows(counts: CountSource, chosen: tuple[Table, ...]) -> Iterator[list[Any]]:
    """The table's name, the key's fields, then the counts; sorted."""
    for table in sorted(chosen, key=lambda table: table.name):
        width = len(table.columns)
        for key, row in counts.scan(table):
            yield [table.name, *key.split("\t"), *row[:width]]
