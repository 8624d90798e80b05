"""The JSON API: one route for each reading call of `Store`."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import Executor
from functools import partial, wraps
from typing import Annotated, Any, ParamSpec, TypeVar

from fastapi import APIRouter, Query

from ppstream import PP, InputError, Store
from ppstream.api import MAX_QUERY_WORD, METHODS, Example, Profile, Riser, Trend
from ppstream.web import schemas
from ppstream.web.limits import MAX_OBJECTS, MAX_RESULTS

P = ParamSpec("P")
T = TypeVar("T")


def _word(description: str, *examples: str) -> Any:
    return Query(max_length=MAX_QUERY_WORD, description=description, examples=list(examples))


Word = Annotated[str, _word("A noun or a verb; it may be inflected.", "warten")]
Preposition = Annotated[str, _word("It may be contracted.", "auf")]
Object = Annotated[str, _word("The PP's noun.")]
Kind = Annotated[schemas.Kind | None, Query(description="Only this reading of the word.")]
Limit = Annotated[int, Query(ge=1, le=MAX_RESULTS)]


def make_router(store: Store, default_method: str | None, worker: Executor) -> APIRouter:
    refused = {"model": schemas.Problem, "description": "Refused"}
    router = APIRouter(prefix="/api", responses={"4XX": refused})

    def on_worker(route: Callable[P, T]) -> Callable[P, Coroutine[Any, Any, T]]:
        @wraps(route)
        async def run(*args: P.args, **kwargs: P.kwargs) -> T:
            call = partial(route, *args, **kwargs)
            return await asyncio.get_running_loop().run_in_executor(worker, call)

        return run

    def pps_of(body: schemas.Text) -> list[PP]:
        method = body.method or default_method
        return store.annotate(body.text, method=method, min_confidence=body.min_confidence)

    @router.get("/query")
    @on_worker
    def query(
        verb: Word,
        noun: Annotated[str, _word("The noun before the PP.", "Tage")],
        preposition: Preposition,
        object: Object = "",
        method: Annotated[str | None, _word(f"One of {', '.join(METHODS)}.")] = None,
        min_confidence: Annotated[float, Query(ge=0, le=1, description="Abstain below it.")] = 0,
        examples: Annotated[int, Query(ge=0, le=MAX_RESULTS, description="For each side.")] = 0,
    ) -> schemas.Answer:
        """Does the PP attach to the verb or to the noun?"""
        words = verb, noun, preposition, object
        found = store.query(*words, method=method or default_method, min_confidence=min_confidence)
        sides = store.examples_for(found, limit=examples)
        return schemas.Answer(**found.as_dict(), examples=schemas.Sides(**sides))

    @router.post("/annotate")
    @on_worker
    def annotate(body: schemas.Text) -> schemas.Annotation:
        """Every PP of a text, with its attachment. Nothing is stored."""
        pps = [schemas.PP(**pp.as_dict()) for pp in pps_of(body)]
        outline = store.outline(body.text)
        return schemas.Annotation(
            pps=pps,
            sentences=[schemas.Span(start=start, end=end) for start, end in outline.sentences],
            words=[schemas.Word(**word._asdict(), kind=kind) for word, kind in outline.words],
        )

    @router.post("/annotate/examples")
    @on_worker
    def examples_for_a_pp(body: schemas.ChosenPP) -> schemas.Sides:
        """Sentences of the store for each side of one PP's decision."""
        pps = pps_of(body)
        if body.pp >= len(pps):
            raise InputError(f"The text has no PP {body.pp}. It has {len(pps)}, counted from 0.")
        return schemas.Sides(**store.examples_for(pps[body.pp].decision, limit=body.limit))

    @router.get("/profile")
    @on_worker
    def profile(
        word: Word,
        kind: Kind = None,
        limit: Limit = 10,
        objects: Annotated[int, Query(ge=0, le=MAX_OBJECTS, description="Per preposition.")] = 5,
    ) -> list[Profile]:
        """A word's prepositions and their typical nouns, for each of its readings."""
        return store.profile(word, kind=kind, limit=limit, objects=objects)

    @router.get("/examples")
    @on_worker
    def examples(
        word: Word,
        preposition: Preposition,
        object: Object = "",
        kind: Kind = None,
        limit: Limit = 10,
    ) -> list[Example]:
        """The sentences behind a count, sure sightings first."""
        return store.examples(word, preposition, object, kind=kind, limit=limit)

    @router.get("/trend")
    @on_worker
    def trend(word: Word, preposition: Preposition, kind: Kind = None) -> Trend:
        """Sightings per million tokens, month by month."""
        return store.trend(word, preposition, kind=kind)

    @router.get("/rising")
    @on_worker
    def rising(
        month: Annotated[str | None, _word("YYYY-MM. Default: the latest.")] = None,
        limit: Limit = 20,
    ) -> list[Riser]:
        """The pairs that rose most in a month."""
        return store.rising(month, limit=limit)

    @router.get("/stats")
    @on_worker
    def stats() -> schemas.Stats:
        """The size of the store, as of its latest commit."""
        exists = store.exists
        totals = store.stats() if exists else {"language": store.language}
        return schemas.Stats.model_validate(
            {**totals, "has_store": exists, "methods": METHODS.keys()}
        )

    return router
