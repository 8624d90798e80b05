"""The whole store at a glance: its size and its sources."""

from collections import Counter
from typing import NamedTuple

from ppstream.store import tables
from ppstream.store.counts import CountSource
from ppstream.store.generation import Generation
from ppstream.store.replay import outline
from ppstream.store.tables import ALL


class Sizes(NamedTuple):
    sentences: int
    tokens: int
    nouns: int
    verbs: int
    sure_noun_pps: int
    sure_verb_pps: int
    ambiguous_pps: int


def totals(counts: CountSource) -> Sizes:
    pps = [row for _, row in counts.scan(tables.PREPOSITIONS)]
    return Sizes(
        **counts.get(tables.TEXT, (ALL,))._asdict(),
        nouns=counts.get(tables.NOUNS, (ALL,)).occurrences,
        verbs=counts.get(tables.VERBS, (ALL,)).occurrences,
        sure_noun_pps=sum(row.sure_noun for row in pps),
        sure_verb_pps=sum(row.sure_verb for row in pps),
        ambiguous_pps=sum(row.ambiguous for row in pps),
    )


def deliveries_by_source(generation: Generation) -> Counter[str]:
    delivered = Counter[str]()
    for origin, locations, _ in outline(generation):
        delivered[origin.source] += len(locations)
    return delivered


def sentences_by_source(generation: Generation) -> Counter[str]:
    """Distinct ones. A sentence that several sources delivered counts for each."""
    sentences = Counter[str]()
    repeated: dict[str, set[int]] = {}  # by source, the first copies of what it repeated
    for origin, locations, repeats in outline(generation):
        sentences[origin.source] += len(locations) - len(repeats)
        if repeats:
            repeated.setdefault(origin.source, set()).update(repeats.values())
    for origin, locations, _ in outline(generation) if repeated else ():
        if origin.source in repeated:
            repeated[origin.source].difference_update(locations)
    sentences.update({source: len(first_copies) for source, first_copies in repeated.items()})
    return sentences
