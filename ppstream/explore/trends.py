"""Pairs over time."""

from dataclasses import dataclass
from math import log

from ppstream.analysis.structure import is_class
from ppstream.errors import InputError, StoreError
from ppstream.explore.words import Reading
from ppstream.methods.cooccurrence import weighted
from ppstream.store.counts import Counts, CountSource
from ppstream.store.tables import MONTHLY_PAIRS, MONTHS, SIDES, Sightings

_BASELINE_MONTHS = 12
_MIN_SIGHTINGS = 5
_TOO_RARE = [
    Sightings(sure, ambiguous)
    for sure in range(_MIN_SIGHTINGS)
    for ambiguous in range(2 * (_MIN_SIGHTINGS - sure))
]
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
        key = month, reading.word, preposition
        sightings = weighted(counts.get(MONTHLY_PAIRS[reading.side], key))
        months.append(Month(month, tokens, sightings, round(1e6 * sightings / tokens, 1)))
    return Trend(reading.word, reading.side, preposition, months)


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
        (weighted(seen), side, word, preposition)
        for side in SIDES
        for (_, word, preposition), seen in counts.scan(
            MONTHLY_PAIRS[side], (month,), without=_TOO_RARE
        )
        if not is_class(word)
    ]
    risers: list[Riser] = []
    for now, side, word, preposition in sorted(candidates, reverse=True):
        bar = risers[-1].log_likelihood if len(risers) == limit else _SIGNIFICANT
        if log_likelihood(now, size, 0, size_before) < bar:
            break  # not even a brand-new pair this rare would make the list
        table = MONTHLY_PAIRS[side]
        before = sum(weighted(counts.get(table, (each, word, preposition))) for each in earlier)
        score = log_likelihood(now, size, before, size_before)
        if now / size > before / size_before and score >= bar:
            rates = round(1e6 * now / size, 1), round(1e6 * before / size_before, 1)
            risers.append(Riser(month, word, side, preposition, now, *rates, round(score, 1)))
            risers = sorted(risers, key=lambda riser: -riser.log_likelihood)[:limit]
    return risers


def log_likelihood(first: float, first_size: int, second: float, second_size: int) -> float:
    """G² = 2 Σ observed · ln(observed / expected)"""
    rate = (first + second) / (first_size + second_size)
    cells = ((first, first_size), (second, second_size))
    return 2 * sum(seen * log(seen / (rate * size)) for seen, size in cells if seen)


def _tokens_by_month(counts: CountSource) -> dict[str, int]:
    sizes = {month: size.tokens for (month,), size in counts.scan(MONTHS) if size.tokens}
    if not sizes:
        raise StoreError(
            "This store has no dated text. Give records a `date` field, or ingest with --date "
            "(in cron: --date today). A sentence keeps the date of its first copy."
        )
    return sizes
