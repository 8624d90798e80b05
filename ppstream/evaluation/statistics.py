"""How far a measured accuracy, or a difference between two, can be trusted."""

import math

_Z = 1.96  # 95% of a normal distribution lies within this many standard deviations


def wilson_interval(right: int, cases: int) -> tuple[float, float]:
    """The 95% interval of an accuracy. Unlike ±1.96 standard errors, it holds near 0 and 1."""
    centre = right + _Z**2 / 2
    reach = _Z * math.sqrt(right * (cases - right) / cases + _Z**2 / 4)
    size = cases + _Z**2
    return max((centre - reach) / size, 0.0), min((centre + reach) / size, 1.0)


def mcnemar(only_first: int, only_second: int) -> float:
    """The exact two-sided p-value, from the cases that only one of two methods gets right."""
    # p = 2 P(X ≤ the smaller count), for X ~ Binomial(both counts, 1/2)
    disputed = only_first + only_second
    tail, ways = 0, 1
    for wins in range(min(only_first, only_second) + 1):
        tail += ways
        ways = ways * (disputed - wins) // (wins + 1)
    return min(2 * tail / (1 << disputed), 1.0)
