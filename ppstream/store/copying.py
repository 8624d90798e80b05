"""A compact copy of a generation."""

from itertools import islice
from pathlib import Path

from ppstream.store.directory import Directory, Generation
from ppstream.store.environment import Transaction, open_environment

_ENTRIES_A_COMMIT = 200_000


def back_up(store: Directory, target: Directory) -> None:
    source = store.current()
    target.fill(lambda parent: copy_generation(source, parent))


def copy_generation(source: Generation, parent: Path) -> Generation:
    """Copies one snapshot, so writers need not stop.

    LMDB's own compaction only drops free pages. Appending in key order also fills the used ones.
    """
    target = open_environment(Generation.new_folder(parent), create=True)
    with source.environment.reading() as snapshot:
        entries = iter(snapshot.cursor())
        while portion := list(islice(entries, _ENTRIES_A_COMMIT)):

            def append(
                transaction: Transaction, portion: list[tuple[bytes, bytes]] = portion
            ) -> None:
                transaction.cursor().putmulti(portion, append=True)

            target.write(append)
    return Generation(target, source.settings)
