"""The whole refinement: log -> analyses (workers) -> scratch tables -> iterations -> store."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from ppstream.analysis.language import Language, load_language
from ppstream.analysis.structure import Analysis
from ppstream.errors import without_failures
from ppstream.methods.pantel_lin import OBJECT
from ppstream.pipeline.counting import stages
from ppstream.pipeline.workers import Job, Workers
from ppstream.refinement import attachments, bigrams
from ppstream.refinement.scratch import Scratch, Spill
from ppstream.store.counts import Counts
from ppstream.store.directory import Directory
from ppstream.store.generation import Generation
from ppstream.store.refinements import RefinedRow
from ppstream.store.replay import replay
from ppstream.store.snapshot import Settings, Writer
from ppstream.store.tables import COLLOCATIONS, REFINED, PackedTally
from ppstream.store.tally import Tally

_JOB_SENTENCES = 4_000  # about a second of a worker's time
_ROWS_A_COMMIT = 100_000  # a fraction of a second, which is how long an ingest may have to wait


class Recipe(NamedTuple):
    # In a worker: counts what it can, and returns the cases that need the totals.
    collect: Callable[[list[Analysis], Language, Tally], Sequence[Any]]
    # Once the totals are there: works through those cases.
    finish: Callable[[Scratch, Spill, Language], None] | None = None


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
    tally: PackedTally
    cases: dict[str, list[Any]]  # by method


def refine(
    store: Directory, methods: list[str], workers: Workers, draft: Generation | None = None
) -> Refinement:
    """Refines the store, or a draft of its next generation. Needs maintenance's lock.

    Text that arrives meanwhile is left for the next run.
    """
    generation, total = draft or store.current(), 0
    settings = generation.settings
    with (
        store.new_folder() as folder,
        closing(Scratch(Generation.create(folder, generation.settings, durable=False))) as scratch,
    ):
        cases = {method: scratch.spill() for method in methods}
        collect = partial(_collect, settings, methods)
        with closing(workers.map(collect, _jobs(generation))) as results:
            for job, collected in results:
                scratch.add(collected.tally)
                for method in methods:
                    cases[method].append(collected.cases[method])
                total += job.size
                workers.report(job.size)
        scratch.commit()

        for method in methods:
            if finish := RECIPES[method].finish:
                finish(scratch, cases[method], load_language(settings.language, settings.words))
            with scratch.counts() as counts:
                _publish(draft or store, method, _needed_by_queries(counts, method), total)
    return Refinement(methods, total)


def _jobs(generation: Generation) -> Iterator[Job]:
    sentences = (
        each for passage in replay(generation, repeats=False) for each in passage.sentences
    )
    while portion := list(islice(sentences, _JOB_SENTENCES)):
        yield Job(portion, urgent=len(portion) < _JOB_SENTENCES)


def _collect(settings: Settings, methods: list[str], job: Job) -> _Collected:
    """The worker function. A sentence that the analysis fails on was reported by its ingest."""
    tally, language = Tally(), load_language(settings.language, settings.words)
    cases: dict[str, list[Any]] = {method: [] for method in methods}
    analysed, _ = without_failures(lambda some: list(stages(language, some)), job.sentences)
    for _, analyses in analysed:
        for method in methods:
            cases[method] += RECIPES[method].collect(analyses, language, tally)
    return _Collected(tally.packed(), cases)


def _needed_by_queries(counts: Counts, method: str) -> Iterator[RefinedRow]:
    """Most collocations only serve to learn the thesaurus."""
    for table in REFINED[method]:
        for key, row in counts.scan(table, (OBJECT,) if table is COLLOCATIONS else ()):
            yield table, key, row


def _publish(
    target: Directory | Generation, method: str, rows: Iterator[RefinedRow], sentences: int
) -> None:
    """Replaces a method's tables, in short commits."""
    target.write(lambda writer: writer.refinements.clear_spare(method))  # a killed run's
    while portion := list(islice(rows, _ROWS_A_COMMIT)):
        target.write(lambda writer: writer.refinements.stage(method, portion))

    def switch(writer: Writer) -> None:
        writer.refinements.switch(method, sentences)
        writer.refinements.clear_spare(method)

    target.write(switch)
