"""ppstream trend, news, contrast"""

from collections.abc import Sequence
from dataclasses import asdict, astuple, fields
from pathlib import Path
from typing import Annotated, Any

import typer

from ppstream import Store
from ppstream.api import UNITS
from ppstream.cli import options, output
from ppstream.cli.options import one_of, period_option, slice_of
from ppstream.explore.results import Difference, Period, Riser, Trend

_BAR_WIDTH = 30
_EIGHTHS = " ▏▎▍▌▋▊▉"


def trend(
    word: Annotated[str | None, typer.Argument(help="Without words: what rose most.")] = None,
    preposition: Annotated[str, typer.Argument(metavar="[PREP]", show_default=False)] = "",
    object: Annotated[str, typer.Argument(help="The PP's noun.", show_default=False)] = "",
    store: options.StorePath = None,
    kind: options.Kind = None,
    exact: options.Exact = False,
    by: Annotated[str, one_of(UNITS, "--by", help="The length of a period.")] = "month",
    month: Annotated[
        str | None,
        period_option("--month", "--period", help="For what rose most. Default: the latest."),
    ] = None,
    baseline: Annotated[
        str | None,
        typer.Option(
            metavar="WHAT",
            help="What it rose against: so many periods before it (default 12), "
            "a period, FIRST..LAST, or base.",
        ),
    ] = None,
    limit: options.Limit = 20,
    source: options.Source = None,
    since: options.Since = None,
    until: options.Until = None,
    as_json: options.Json = False,
    as_csv: options.Csv = False,
) -> None:
    """Plot a word, a pair or a triple per million tokens, or list the pairs that rose most.

    Example: ppstream trend Ausstieg aus --by week --since 2011
    """
    if word and (month or baseline):
        raise typer.BadParameter("--month and --baseline are for what rose most. Give no words.")
    opened, within = Store(store), slice_of(source, since, until)
    if not word:
        risers = opened.rising(
            month, by=by, baseline=baseline, kind=kind, limit=limit, within=within
        )
        if as_json:
            output.write_json(risers)
        elif as_csv:
            output.write_csv(_columns(Riser), map(astuple, risers))
        else:
            _write_table(risers, f"Rising in {risers[0].month}" if risers else "", "month")
        if not risers:
            output.note("No pair rose by more than chance would explain.")
        return
    found = opened.trend(word, preposition, object, kind=kind, by=by, within=within, exact=exact)
    if as_json:
        output.write_json(found)
    elif as_csv:
        output.write_csv(_columns(Period), map(astuple, found.months))
    else:
        _plot(found)


def news(
    batch: Annotated[int | None, typer.Argument(help="Default: the latest.", min=1)] = None,
    store: options.StorePath = None,
    limit: options.Limit = 20,
    no_base: options.NoBase = False,
    as_json: options.Json = False,
) -> None:
    """Say what last night's batch brought: new words, new pairs, and pairs that rose.

    Example: ppstream news --limit 10
    """
    found = Store(store, base=not no_base).news(batch, limit=limit)
    if as_json:
        output.write_json(found)
        return
    output.write(f"Batch {found.batch}: {found.sentences:,} new sentences")
    _write_table(found.words, "\nNew words")
    _write_table(found.pairs, "\nNew pairs")
    _write_table(found.risers, "\nRising against the batches before", "month")


def contrast(
    store: options.StorePath = None,
    source: options.Source = None,
    since: options.Since = None,
    until: options.Until = None,
    against_source: Annotated[
        str | None, typer.Option(metavar="NAME", help="The other side's source.")
    ] = None,
    against_since: Annotated[str | None, period_option(help="The other side's first day.")] = None,
    against_until: Annotated[str | None, period_option(help="The other side's last day.")] = None,
    against_store: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The other side is in this store.")
    ] = None,
    against_base: Annotated[
        bool, typer.Option("--against-base", help="The other side is the shipped base.")
    ] = False,
    kind: options.Kind = None,
    limit: options.Limit = 20,
    as_json: options.Json = False,
    as_csv: options.Csv = False,
) -> None:
    """List the pairs that are typical of a slice, and those typical of what it is set against.

    By default that is the rest of the store; for the whole store, it is the base. Pairs are ranked
    by log ratio, where each 1 is a doubling, and must be significant at p < 0.001.

    Example: ppstream contrast --since 2024 --against-until 2019
    """
    first = slice_of(source, since, until)
    second = slice_of(against_source, against_since, against_until)
    has_second = against_store or any(vars(second).values())
    if against_base and has_second:
        raise typer.BadParameter("--against-base goes with no other --against option.")
    other: Any = Store(against_store) if against_store else "base" if against_base else None
    found = Store(store).contrast(first, second, other=other, kind=kind, limit=limit)
    sides = {"first": found.first, "second": found.second}
    if as_json:
        output.write_json(found)
    elif as_csv:
        rows = [(side, *astuple(each)) for side in sides for each in sides[side]]
        output.write_csv(["typical_of", *_columns(Difference)], rows)
    else:
        is_sliced = has_second or any(vars(first).values())
        name = "the other side" if is_sliced and not against_base else "the base"
        _write_table(found.first, f"Typical of this text ({found.first_tokens:,} tokens)")
        _write_table(found.second, f"\nTypical of {name} ({found.second_tokens:,} tokens)")
    if not (found.first or found.second):
        output.note("No pair differs by more than chance would explain.")


def _columns(record: Any) -> list[str]:
    return [field.name for field in fields(record)]


def _write_table(rows: Sequence[Any], title: str, *without: str) -> None:
    shown = [
        {
            name: output.Fixed(value, 1) if isinstance(value, float) else value
            for name, value in asdict(row).items()
            if name not in without
        }
        for row in rows
    ]
    output.write_table(shown, title=title)


def _plot(found: Trend) -> None:
    """The bars end at the peak, or a stray sighting in a thin period would flatten them all."""
    rates = {period.month: period.per_million for period in found.months}
    highest = rates[found.peak] if found.peak else max(rates.values())
    rows = [
        {
            found.by: period.month,
            "tokens": period.tokens,
            "sightings": int(period.sightings),
            "per million": output.Fixed(period.per_million, 1),
            "": _bar(period.per_million / (highest or 1)),
        }
        for period in found.months
    ]
    top = "too rare for a peak" if highest else "never seen in dated text"
    words = " ".join(filter(None, (found.word, found.preposition, found.object)))
    title = f"{words} ({found.kind}): {f'peak in {found.peak}' if found.peak else top}"
    output.write_table(rows, title=title)


def _bar(share: float) -> str:
    whole, eighths = divmod(round(min(share, 1) * _BAR_WIDTH * 8), 8)
    return ("█" * whole + _EIGHTHS[eighths]).rstrip() + "…" * (share > 1)
