"""Takes back what counted as a sentence only because its file was half written."""

from collections import defaultdict

from ppstream.pipeline.intake import recount
from ppstream.pipeline.workers import Job
from ppstream.store.directory import Directory
from ppstream.store.file_records import Fragment
from ppstream.store.log import BLOCK_ENTRIES
from ppstream.store.snapshot import Writer
from ppstream.store.withdrawal import Withdrawal


def withdraw_fragments(store: Directory) -> None:
    """This changes old blocks of the log, so it waits for maintenance that is reading them."""
    with store.snapshot() as snapshot:
        if not snapshot.files.fragments():
            return
    with store.maintenance_lock():
        store.write(_withdraw)


def _withdraw(writer: Writer) -> None:
    if chosen := _deliveries(writer, writer.files.fragments()):
        first_block = min(chosen) // BLOCK_ENTRIES
        withdrawal = Withdrawal(writer.log, lambda _, at: chosen.intersection(at), first_block)
        withdrawn = writer.withdraw(withdrawal, withdrawal.blocks)
        heirs = dict(zip(withdrawn.heirs_locations, Job.of(withdrawn.heirs).sentences, strict=True))
        recount(writer, heirs, Job.of(withdrawn.first_copies).sentences)
    writer.files.clear_fragments()


def _deliveries(writer: Writer, fragments: list[Fragment]) -> set[int]:
    """For each fragment, its last delivery in each of the latest batches that read its file."""
    log = writer.log
    first_copies = {each: log.first_copy(each.fingerprint) for each in fragments}
    copies: dict[int, dict[int, list[int]]] = {  # by first copy and batch, in the log's order
        location: defaultdict(list, {log.at(location).origin.batch: [location]})
        for location in first_copies.values()
        if location is not None  # or it has been forgotten
    }
    for number in range(min(copies) // BLOCK_ENTRIES, log.block_count()) if copies else ():
        for origin, _, repeats in log.outline(number):
            for location, first_copy in repeats.items():
                if first_copy in copies:
                    copies[first_copy][origin.batch].append(location)
    chosen = set[int]()
    for fragment in fragments:
        if (own := first_copies[fragment]) is not None:
            lists = [
                locations
                for number, locations in sorted(copies[own].items())
                if locations
                and (batch := writer.batches.get(number))
                and batch.identity in fragment.batches
            ]
            chosen.update(locations.pop() for locations in lists[-fragment.copies :])
    return chosen
