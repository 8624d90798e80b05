"""The entries of the corpus behind the base, which ship with the package.

They steady the cases and roles of a small store, and are what a store can be contrasted with.
scripts/shipped/entries.py makes their file.
"""

from functools import cache, cached_property
from pathlib import Path

import numpy as np

from ppstream.explore.arrays import Array, look_up
from ppstream.explore.groups import key_of
from ppstream.explore.roles import DATA
from ppstream.store.index import CASES


class BaseEntries:
    """Each part of the file is unpacked when it is first needed."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._parts: dict[str, Array] = {}

    def __getitem__(self, name: str) -> Array:
        if name not in self._parts:
            with np.load(self._path) as file:
                self._parts[name] = file[name]
        return self._parts[name]

    def evidence_of(self, keys: Array) -> Array:
        return look_up(self._entry_keys, keys, self["evidence"])

    def occurrences_of(self, ids: Array) -> Array:
        return look_up(self["words"], ids, self["occurrences"])

    def marked_cases(self, heads: Array, prepositions: Array) -> Array:
        """For each pair, its sightings whose form shows each case."""
        cases = (np.full(len(heads), case) for case in range(1, len(CASES)))
        marked = self["evidence"][:, 1]
        keys = (key_of(heads, prepositions, case) for case in cases)
        return np.stack([look_up(self._entry_keys, each, marked) for each in keys], axis=1)

    @cached_property
    def pair_keys(self) -> Array:
        return self._key("pair")

    def pair_name(self, row: int) -> tuple[str, str, str]:
        """The kind, the word and the preposition."""
        kind, word = self._names["word"][self["pair_word"][row]].split("\t")
        return kind, word, self._names["preposition"][self["pair_preposition"][row]]

    @cached_property
    def _names(self) -> dict[str, list[str]]:
        parts = ("word", "preposition")
        return {part: self[f"{part}_names"].tobytes().decode().split("\n") for part in parts}

    @cached_property
    def _entry_keys(self) -> Array:
        return self._key("entry", self["entry_case"])

    def _key(self, table: str, *more: Array) -> Array:
        """The rows are sorted by it, but hold only positions, which pack far smaller."""
        heads = self["words"][self[f"{table}_word"]]
        return key_of(heads, self["prepositions"][self[f"{table}_preposition"]], *more)


def entries_path(language: str) -> Path:
    return DATA / f"entries-{language}.npz"


@cache
def shipped_entries(language: str) -> BaseEntries | None:
    return BaseEntries(entries_path(language)) if entries_path(language).exists() else None
