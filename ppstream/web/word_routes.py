"""The routes that read the index: words, their sentences, and what changes."""

import io
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Response

from ppstream import Slice, Store
from ppstream.explore.results import Concordance, Contrast, Example, News, Profile, Riser, Trend
from ppstream.plain import write_csv
from ppstream.web import schemas
from ppstream.web.limits import MAX_OBJECTS
from ppstream.web.parameters import Kind, Limit, Object, OnWorker, Preposition, Word, text

Exact = Annotated[bool, Query(description="The words are lemmas, as an answer gave them.")]
By = Annotated[Literal["day", "week", "month"], Query(description="The length of a period.")]
Source = Annotated[str | None, Query(max_length=2000, description="A source, host or pattern.")]
Since = Annotated[str | None, text("The first day, week, month or year.")]
Until = Annotated[str | None, text("The last one.")]
Order = Literal["quotable", "date", "source", "left", "match", "right"]


def _slice(source: Source = None, since: Since = None, until: Until = None) -> Slice:
    return Slice(source, since, until)


Within = Annotated[Slice, Depends(_slice)]


def _sightings(
    word: Word,
    preposition: Preposition,
    within: Within,
    object: Object = "",
    kind: Kind = None,
    exact: Exact = False,
    case: Literal["acc", "dat", "gen", "none"] | None = None,
    sort: Order = "quotable",
) -> dict[str, Any]:
    return locals()


Sightings = Annotated[dict[str, Any], Depends(_sightings)]


def add_word_routes(router: APIRouter, store: Store, on_worker: OnWorker) -> None:
    @router.get("/lookup")
    @on_worker
    def lookup(word: Word) -> schemas.Lookup:
        """What a search box's text means: a word, or a word with its preposition."""
        return schemas.Lookup(**store.look_up(word)._asdict())

    @router.get("/profile")
    @on_worker
    def profile(
        word: Word,
        within: Within,
        kind: Kind = None,
        exact: Exact = False,
        limit: Limit = 10,
        objects: Annotated[int, Query(ge=0, le=MAX_OBJECTS, description="Per preposition.")] = 5,
    ) -> list[Profile]:
        """A word's prepositions by case and role, for each of its readings."""
        return store.profile(
            word, kind=kind, limit=limit, objects=objects, within=within, exact=exact
        )

    @router.get("/examples")
    @on_worker
    def examples(wanted: Sightings, limit: Limit = 10) -> list[Example]:
        """The most quotable sentences behind a count."""
        return store.concordance(**wanted, limit=limit).lines

    @router.get("/concordance")
    @on_worker
    def concordance(
        wanted: Sightings, offset: Annotated[int, Query(ge=0, le=10**9)] = 0, limit: Limit = 20
    ) -> Concordance:
        """One page of all the sightings, and their number."""
        return store.concordance(**wanted, offset=offset, limit=limit)

    @router.get("/concordance.csv", response_class=Response)
    @on_worker
    def download(wanted: Sightings) -> Response:
        """All the sightings, for a spreadsheet."""
        table = io.StringIO()
        write_csv(table, Example.COLUMNS, map(Example.cells, store.concordance(**wanted).lines))
        headers = {"content-disposition": 'attachment; filename="concordance.csv"'}
        return Response(table.getvalue().encode("utf-8-sig"), 200, headers, "text/csv")

    @router.get("/trend")
    @on_worker
    def trend(
        word: Word,
        within: Within,
        preposition: Preposition = "",
        object: Object = "",
        kind: Kind = None,
        exact: Exact = False,
        by: By = "month",
    ) -> Trend:
        """A word, a pair or a triple per million tokens."""
        return store.trend(word, preposition, object, kind=kind, by=by, within=within, exact=exact)

    @router.get("/periods")
    @on_worker
    def periods(by: By = "month") -> list[str]:
        """Those for which the store has text."""
        return store.periods(by)

    @router.get("/rising")
    @on_worker
    def rising(
        within: Within,
        month: Annotated[str | None, text("A period. Default: the latest.")] = None,
        by: By = "month",
        baseline: Annotated[str | None, text("Periods before it, FIRST..LAST, or base.")] = None,
        limit: Limit = 20,
    ) -> list[Riser]:
        """The pairs that rose most in a period."""
        return store.rising(month, by=by, baseline=baseline, limit=limit, within=within)

    @router.get("/contrast")
    @on_worker
    def contrast(
        within: Within,
        against_source: Source = None,
        against_since: Since = None,
        against_until: Until = None,
        kind: Kind = None,
        limit: Limit = 20,
    ) -> Contrast:
        """The pairs typical of a slice against another or the rest, or of all against the base."""
        second = Slice(against_source, against_since, against_until)
        return store.contrast(within, second, kind=kind, limit=limit)

    @router.get("/news")
    @on_worker
    def news(batch: Annotated[int | None, Query(ge=1, le=10**9)] = None, limit: Limit = 20) -> News:
        """The new words, new pairs and risers of a batch; by default, of the latest."""
        return store.news(batch, limit=limit)
