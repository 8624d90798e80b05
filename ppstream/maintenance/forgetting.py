"""Takes text out of a store, by recounting all the rest.

Subtracting would be quicker, but would leave the text in the file's free pages.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase

from ppstream.errors import InputError
from ppstream.maintenance.rebuilding import recounting, refuse_newer, take_over
from ppstream.pipeline.replay import block_count, replay
from ppstream.pipeline.workers import Crew
from ppstream.store.batches import Batches
from ppstream.store.directory import Directory, Generation
from ppstream.store.environment import Transaction
from ppstream.store.log import Log, Passage


@dataclass(frozen=True)
class Selection:
    """Deliveries that meet all the given conditions."""

    batch: int | None = None
    source: str | None = None  # as stored, a pattern with *, or the host of a URL
    before: str | None = None  # undated text is never before anything

    def __post_init__(self) -> None:
        if self.batch is None and not self.source and not self.before:
            raise InputError("Say what to forget: a batch, a source or a date.")

    def matches(self, passage: Passage) -> bool:
        return (
            self.batch in (None, passage.batch)
            and (not self.before or (passage.date or "9") < self.before)
            and (not self.source or _is_source(passage.source, self.source))
        )

    @property
    def whole_batch(self) -> int | None:
        return None if self.source or self.before else self.batch


@dataclass
class Forgotten:
    removed: int  # distinct sentences that have left the store
    kept: int  # those that stay, as a delivery outside the selection brought them too


def _is_source(source: str, wanted: str) -> bool:
    host = source.partition("://")[2].partition("/")[0]
    return wanted in (source, host, host.removeprefix("www.")) or (
        # Only * is special: URLs and file names are full of ? and [.
        "*" in wanted and fnmatchcase(source, re.sub(r"[?\[]", r"[\g<0>]", wanted))
    )


def _selected(generation: Generation, selection: Selection) -> Iterator[Passage]:
    return filter(selection.matches, replay(generation, range(block_count(generation))))


def count_selected(store: Directory, selection: Selection) -> int:
    """How many deliveries of sentences the selection covers."""
    _finds_anything(store, selection)
    return sum(len(passage.sentences) for passage in _selected(store.current(), selection))


def _finds_anything(store: Directory, selection: Selection) -> bool:
    """A name that matches nothing is likely a slip, but a date often has nothing before it."""
    generation = store.current()
    refuse_newer(generation)
    store.tidy()  # a run that was killed just after its switch has left the old text behind
    if selection.batch is not None:
        with generation.environment.reading() as transaction:
            batches = Batches(transaction)
            if not batches.get(selection.batch):
                gone = " any more" if 0 < selection.batch <= batches.last_number else ""
                raise InputError(
                    f"There is no batch {selection.batch}{gone}. `ppstream store log` lists them."
                )
    if selection.whole_batch is not None or any(_selected(generation, selection)):
        return True
    if selection.source and not any(_selected(generation, Selection(source=selection.source))):
        raise InputError(
            f"No sentence has the source {selection.source}. "
            "`ppstream store log --sources` lists the sources."
        )
    return False


def forget(store: Directory, selection: Selection, crew: Crew) -> Forgotten:
    if not _finds_anything(store, selection):
        return Forgotten(0, 0)
    touched: set[int] = set()
    removed = 0

    def keep(passage: Passage) -> bool:
        if selection.matches(passage):
            touched.add(passage.batch)
            return False
        return True

    def drop_emptied_batches(transaction: Transaction) -> None:
        nonlocal removed
        batches = Batches(transaction)
        with recount.old.environment.reading() as old:
            removed = Batches(old).sentence_count() - batches.sentence_count()
        for batch in batches.all():
            emptied = batch.number in touched and not batch.sentences + batch.duplicates
            if batch.number == selection.whole_batch or (emptied and batch.finished):
                batches.delete(batch.number)

    with store.maintenance_turn(), recounting(store, crew) as recount:
        take_over(store, recount, keep, drop_emptied_batches)
        kept: set[bytes] = set()
        for passage in _selected(recount.old, selection):
            with recount.new.environment.reading() as transaction:
                kept.update(
                    filter(Log(transaction).has, (s.fingerprint for s in passage.sentences))
                )
    return Forgotten(removed, len(kept))
