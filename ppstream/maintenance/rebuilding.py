"""Recounts a store from its log, into a new generation that then takes over."""

import logging
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace

from ppstream.analysis.language import ANALYSIS_VERSION
from ppstream.errors import StoreError
from ppstream.ingest import absorb
from ppstream.pipeline.replay import block_count, replay
from ppstream.pipeline.report import Report
from ppstream.pipeline.workers import Crew
from ppstream.store.batches import Batch, Batches
from ppstream.store.directory import Directory, Generation, Settings
from ppstream.store.environment import DATA_FILE, Transaction
from ppstream.store.log import Passage
from ppstream.store.records import carry_over

_LAST_STRETCH = 20  # log blocks: few enough to recount while writers wait

log = logging.getLogger("ppstream")


class Recount:
    """A new generation that is filled from the current one's log."""

    def __init__(self, old: Generation, new: Generation, crew: Crew) -> None:
        self.old, self.new, self.blocks = old, new, 0
        self._crew = crew

    def advance(
        self, blocks: int, keep: Callable[[Passage], bool] | None = None, *, alone: bool = False
    ) -> None:
        """Recounts up to this many log blocks; `alone` waits for no worker or cluster."""
        self.copy_batches()
        passages = filter(keep, replay(self.old, range(self.blocks, blocks)))
        crew = Crew(progress=self._crew.progress) if alone else self._crew
        absorb(passages, lambda: self.new, nullcontext, Report(), crew)
        self.blocks = blocks

    def copy_batches(self) -> None:
        """The old batch records, with the sentence counts of the new generation.

        Their input names follow last: those of a forgotten batch would linger in free pages.
        """
        with self.old.environment.reading() as transaction:
            records, last_number = Batches(transaction).all(), Batches(transaction).last_number

        def copy(transaction: Transaction) -> None:
            batches = Batches(transaction)
            batches.last_number = last_number
            for record in records:
                counted = batches.get(record.number) or Batch(0, "", [])
                new, repeated = counted.sentences, counted.duplicates
                batches.put(replace(record, inputs=[], sentences=new, duplicates=repeated))

        self.new.environment.write(copy)

    def copy_input_names(self, transaction: Transaction) -> None:
        with self.old.environment.reading() as old:
            names = {record.number: record.inputs for record in Batches(old).all()}
        batches = Batches(transaction)
        for batch in batches.all():
            batches.put(replace(batch, inputs=names[batch.number]))


@contextmanager
def recounting(store: Directory, crew: Crew) -> Iterator[Recount]:
    """Needs the maintenance turn. The new generation is deleted unless it was made current."""
    store.sweep()
    old = store.current()
    refuse_newer(old)
    needed = (old.environment.folder / DATA_FILE).stat().st_size
    free = shutil.disk_usage(store.path).free
    if free < needed:
        raise StoreError(
            f"Recounting this store needs about {needed / 1e6:,.0f} MB of free disk beside it, "
            f"and there are {free / 1e6:,.0f}. Make room and run the command again."
        )
    try:
        settings = Settings(old.settings.language, ANALYSIS_VERSION)
        yield Recount(old, Generation.create(store.path, settings), crew)
    finally:
        store.sweep()


def take_over(
    store: Directory,
    recount: Recount,
    keep: Callable[[Passage], bool] | None = None,
    finish: Callable[[Transaction], None] | None = None,
) -> None:
    """Catches up with the writers, who wait only for the last stretch, and switches."""
    recount.advance(block_count(recount.old), keep)
    while (blocks := block_count(recount.old)) > recount.blocks + _LAST_STRETCH:
        recount.advance(blocks, keep)
    with store.writer_turn():
        recount.advance(block_count(recount.old), keep, alone=True)
        carry_over(recount.old, recount.new)
        if finish:
            recount.new.environment.write(finish)
        recount.new.environment.write(recount.copy_input_names)
        store.switch_to(recount.new)


def rebuild(store: Directory, crew: Crew) -> None:
    store.current()
    with store.maintenance_turn(), recounting(store, crew) as recount:
        take_over(store, recount)


def bring_up_to_date(store: Directory, crew: Crew) -> None:
    """Before adding text: two analysis versions must never share a store."""
    refuse_newer(store.current())
    store.tidy()
    if store.current().settings.analysis == ANALYSIS_VERSION:
        return
    with store.maintenance_turn():
        if store.current().settings.analysis != ANALYSIS_VERSION:  # or another run has done it
            log.warning("This store was counted by an older analysis. Recounting it first.")
            with recounting(store, crew) as recount:
                take_over(store, recount)


def refuse_newer(generation: Generation) -> None:
    if generation.settings.analysis > ANALYSIS_VERSION:
        raise StoreError(
            f"A newer ppstream counted this store (analysis {generation.settings.analysis}; "
            f"this is {ANALYSIS_VERSION}). It still answers queries, but upgrade to change it."
        )
