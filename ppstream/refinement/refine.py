"""The whole refinement: log -> analyses (workers) -> scratch tables -> iterations -> store."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from ppstream.analysis.structure import Analysis
from ppstream.maintenance.rebuilding import bring_up_to_date
from ppstream.methods.pantel_lin import OBJECT
from ppstream.pipeline.counting import analysed
from ppstream.pipeline.pool import start_pool
from ppstream.pipeline.replay import replay
from ppstream.pipeline.workers import Crew
from ppstream.refinement import attachments, bigrams
from ppstream.refinement.scratch import Packed, Scratch, Spill, scratch_space
from ppstream.store.counts import Counts
from ppstream.store.directory import Directory
from ppstream.store.log import Log, Sentence
from ppstream.store.refined import COLLOCATIONS, TABLES, publish
from ppstream.store.tables import ALL, TEXT
from ppstream.store.tally import Tally

_PARCEL = 4_000  # sentences that a worker gets at once
_STAGED = 500  # sentences whose analyses are in memory together
_AHEAD = 3  # parcels a worker


class Recipe(NamedTuple):
    # In a worker: counts what it can, and returns the cases that need the totals.
    collect: Callable[[list[Analysis], str, Tally], Sequence[Any]]
    # Once the totals are there: works through those cases.
    finish: Callable[[Scratch, Spill, str], None] | None = None


RECIPES = {
    "hindle-rooth": Recipe(bigrams.collect_hindle_rooth, bigrams.finish_hindle_rooth),
    "ratnaparkhi": Recipe(bigrams.collect_ratnaparkhi),
    "pantel-lin": Recipe(attachments.collect, attachments.finish),
}


@dataclass
class Refinement:
    methods: list[str]
    sentences: int


class _Collected(NamedTuple):
    sentences: int
    tally: Packed
    cases: dict[str, list[Any]]  # by method


def refine(store: Directory, methods: list[str], crew: Crew) -> Refinement:
    """Text that arrives meanwhile is left for the next run."""
    bring_up_to_date(store, crew)
    with store.maintenance_turn(), scratch_space(store) as scratch:
        generation = store.current()
        language = generation.settings.language
        with generation.environment.reading() as transaction:
            blocks, total = Log(transaction).block_count(), Counts(transaction).get(TEXT, ALL)[0]
        passages = replay(generation, range(blocks), repeats=False)
        sentences = (sentence for passage in passages for sentence in passage.sentences)
        parcels = iter(lambda: list(islice(sentences, _PARCEL)), [])
        workers = min(crew.workers, total // _PARCEL)

        cases = {method: scratch.spill() for method in methods}
        for collected in _collect_all(parcels, language, methods, workers):
            scratch.add(collected.tally)
            for method in methods:
                cases[method].append(collected.cases[method])
            if crew.progress:
                crew.progress(collected.sentences)
        scratch.commit()

        for method in methods:
            if finish := RECIPES[method].finish:
                finish(scratch, cases[method], language)
            publish(store, method, scratch.entries(_needed_by_queries(method)), total)
    return Refinement(methods, total)


def _needed_by_queries(method: str) -> list[str]:
    """Key prefixes. Most collocations only serve to learn the thesaurus."""
    return [t.letter + (OBJECT + "\t" if t is COLLOCATIONS else "") for t in TABLES[method]]


def _collect_all(
    parcels: Iterable[list[Sentence]], language: str, methods: list[str], workers: int
) -> Iterator[_Collected]:
    if workers <= 1:
        yield from (_collect(parcel, language, methods) for parcel in parcels)
        return
    waiting: deque[Future[_Collected]] = deque()
    with start_pool(workers) as submit:
        for parcel in parcels:
            waiting.append(submit(_collect, parcel, language, methods))
            if len(waiting) > _AHEAD * workers:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def _collect(sentences: list[Sentence], language: str, methods: list[str]) -> _Collected:
    """The worker function. A sentence that the analysis fails on was reported by its ingest."""
    tally = Tally()
    cases: dict[str, list[Any]] = {method: [] for method in methods}
    for start in range(0, len(sentences), _STAGED):
        analyses = [one for _, one in analysed(language, sentences[start : start + _STAGED], [])]
        for method in methods:
            cases[method] += RECIPES[method].collect(analyses, language, tally)
    return _Collected(len(sentences), tally.packed(), cases)
