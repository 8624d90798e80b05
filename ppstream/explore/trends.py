"""Pairs over time."""

from dataclasses import dataclass
from math import log

from ppstream.analysis.structure import is_class
from ppstream.errors import InputError, StoreError
from ppstream.explore.words import Reading
from ppstream.methods.cooccurrence import NOUN, VERB
from ppstream.store import tables
from ppstream.store.counts import Counts, CountSource

_BASELINE_MONTHS = 12
_MIN_SIGHTINGS = 5
_SIGNIFICANT = 10.83  # G² for p < 0.001


@dataclass
class Month:
    month: str  # YYYY-MM
    tokens: int
    sightings: float  # an ambiguous one counts half
    per_million: float


@dataclass
class Trend:
    word: str
    kind: str
    preposition: str
    months: list[Month]  # those for which the store has text


@dataclass
class Riser:
    month: str
    word: str
    kind: str
    preposition: str
    sightings: float
    per_million: float
    per_million_before: float
    log_likelihood: float


def trend(counts: CountSource, reading: Reading, preposition: str) -> Trend:
    months = []
    for month, tokens in _tokens_by_month(counts).items():
        row = counts.get(reading.side.months, f"{month}\t{reading.word}\t{preposition}")
        sightings = row[0] + row[1] / 2
        months.append(Month(month, tokens, sightings, round(1e6 * sightings / tokens, 1)))
    return Trend(reading.word, reading.side.name, preposition, months)


def rising(counts: Counts, month: str | None, limit: int) -> list[Riser]:
    """What rose most against the twelve months with text before it.

    Dunning's log-likelihood ratio weighs a rise by its evidence, so a rare pair cannot win on a
    large factor alone.
    """
    sizes = _tokens_by_month(counts)
    month = month or max(sizes)
    if month not in sizes:
        raise InputError(
            f"The store has no text from {month!r}. It spans {min(sizes)} to {max(sizes)}."
        )
    earlier = [other for other in sizes if other < month][-_BASELINE_MONTHS:]
    if not earlier:
        raise InputError(
            f"{month} is the store's first month, so there is nothing to compare with."
        )
    size, size_before = sizes[month], sum(sizes[other] for other in earlier)
    candidates = [
        (now, side, pair)
        for side in (NOUN, VERB)
        for pair, now in counts.scan_frequent(side.months, month + "\t", _MIN_SIGHTINGS)
        if not is_class(pair)
    ]
    risers: list[Riser] = []
    for now, side, pair in sorted(candidates, reverse=True):
        bar = risers[-1].log_likelihood if len(risers) == limit else _SIGNIFICANT
        if log_likelihood(now, size, 0, size_before) < bar:
            break  # not even a brand-new pair this rare would make the list
        before = counts.sum_over(side.months, earlier, "\t" + pair)
        score = log_likelihood(now, size, before, size_before)
        if now / size > before / size_before and score >= bar:
            word, preposition = pair.split("\t")
            rates = round(1e6 * now / size, 1), round(1e6 * before / size_before, 1)
            risers.append(Riser(month, word, side.name, preposition, now, *rates, round(score, 1)))
            risers = sorted(risers, key=lambda riser: -riser.log_likelihood)[:limit]
    return risers


def log_likelihood(first: float, first_size: int, second: float, second_size: int) -> float:
    """G² = 2 Σ observed · ln(observed / expected)"""
    rate = (first + second) / (first_size + second_size)
    cells = ((first, first_size), (second, second_size))
    return 2 * sum(seen * log(seen / (rate * size)) for seen, size in cells if seen)


def _tokens_by_month(counts: CountSource) -> dict[str, int]:
    sizes = {month: row[1] for month, row in counts.scan(tables.MONTHS) if row[1]}
    if not sizes:
        raise StoreError(
            "This store has no dated text. Give records a `date` field, or ingest with --date "
            "(in cron: --date today). A sentence keeps the date of its first copy."
        )
    return sizes
