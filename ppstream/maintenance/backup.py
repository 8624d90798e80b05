"""A compact copy of a store, or the reason why none can be trusted."""

from ppstream.errors import StoreError
from ppstream.store.checks import derived_problems, log_problems, page_problems
from ppstream.store.directory import Directory
from ppstream.store.generation import Generation


def back_up(store: Directory, target: Directory) -> None:
    def refuse(problems: list[str]) -> None:
        if problems:
            raise StoreError(f"No backup was made. {problems[0]}")

    def check(copy: Generation) -> None:
        with copy.snapshot() as snapshot:
            refuse(log_problems(snapshot) or derived_problems(snapshot))

    refuse(page_problems(store))  # first, as a damaged page can crash LMDB
    target.create_copy(store, check)
