"""Checks a store's structure, without analysing any text."""

from collections import Counter
from contextlib import nullcontext

from ppstream.errors import StoreError
from ppstream.store.directory import Directory
from ppstream.store.log import BLOCK_ENTRIES, fingerprint
from ppstream.store.snapshot import Snapshot

_PROBLEMS_SHOWN = 20


def page_problems(store: Directory) -> list[str]:
    generation = store.current()
    if not generation.page_problems():
        return []
    # A commit at the very start of the walk can look like damage.
    with store.writer_lock() if generation.is_writable else nullcontext():
        found = generation.page_problems()
    return [f"The file is damaged ({one}). Restore the store from a backup." for one in found[:1]]


def log_problems(snapshot: Snapshot) -> list[str]:
    """Of the log, its index, the batches' records and the trained ones. Needs sound pages."""
    log, problems, delivered, first_copies = snapshot.log, [], Counter[int](), 0
    for number in range(log.block_count()):
        try:
            for location, entry in enumerate(log.entries(number), number * BLOCK_ENTRIES):
                if isinstance(entry.content, str):
                    first_copies += 1
                    if log.first_copy(fingerprint(entry.content)) != location:
                        raise StoreError(
                            f"The fingerprints of log block {number} are wrong. Rebuild the store."
                        )
                elif entry.content is not None:
                    log.sentence(entry)
                delivered[entry.origin.batch] += entry.content is not None
        except StoreError as error:
            problems.append(str(error))
        if not snapshot.index.is_sound(number):
            problems.append(f"The index of log block {number} is damaged. Rebuild the store.")
    try:
        snapshot.training.all()
        recorded = Counter({b.number: b.sentences + b.duplicates for b in snapshot.batches.all()})
    except StoreError as error:
        problems.append(str(error))
    if not problems and delivered != recorded:
        problems.append("The batch records do not agree with the log. Restore a backup.")
    if not problems and first_copies != log.fingerprint_count():
        problems.append("Some fingerprints belong to no sentence of the log. Rebuild the store.")
    return list(dict.fromkeys(problems))[:_PROBLEMS_SHOWN]
