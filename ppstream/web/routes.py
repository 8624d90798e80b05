"""The JSON API: one route for each reading call of `Store`."""

from concurrent.futures import Executor
from typing import Annotated

from fastapi import APIRouter, Query

from ppstream import PP, InputError, Store
from ppstream.api import METHODS
from ppstream.web import schemas
from ppstream.web.limits import MAX_RESULTS
from ppstream.web.parameters import Object, OnWorker, Preposition, Word, text
from ppstream.web.word_routes import add_word_routes


def make_router(store: Store, default_method: str | None, worker: Executor) -> APIRouter:
    refused = {"model": schemas.Problem, "description": "Refused"}
    router = APIRouter(prefix="/api", responses={"4XX": refused})
    on_worker = OnWorker(worker)

    def pps_of(body: schemas.Text) -> list[PP]:
        method = body.method or default_method
        return store.annotate(body.text, method=method, min_confidence=body.min_confidence)

    @router.get("/query")
    @on_worker
    def query(
        verb: Word,
        noun: Annotated[str, text("The noun before the PP.", "Tage")],
        preposition: Preposition,
        object: Object = "",
        method: Annotated[str | None, text(f"One of {', '.join(METHODS)}.")] = None,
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
            is_foreign=outline.is_foreign,
        )

    @router.post("/annotate/examples")
    @on_worker
    def examples_for_a_pp(body: schemas.ChosenPP) -> schemas.Sides:
        """Sentences of the store for each side of one PP's decision."""
        pps = pps_of(body)
        if body.pp >= len(pps):
            raise InputError(f"The text has no PP {body.pp}. It has {len(pps)}, counted from 0.")
        return schemas.Sides(**store.examples_for(pps[body.pp].decision, limit=body.limit))

    add_word_routes(router, store, on_worker)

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
