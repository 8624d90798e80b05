"""A slice of the index, as arrays."""

from collections.abc import Callable, Iterator
from copy import copy
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ppstream.analysis.language import Language
from ppstream.errors import InputError
from ppstream.explore.slices import Slice
from ppstream.methods.sources import Sources
from ppstream.store.index import RUN_FIELDS, SIGHTING_FIELDS, WORD, id_of
from ppstream.store.log import BLOCK_ENTRIES, Entry, is_source
from ppstream.store.tables import VOCABULARY

Array = NDArray[Any]

_SIGHTING = np.dtype([(name, "<" + code) for name, code in SIGHTING_FIELDS.items()])
_BYTES = np.dtype((np.void, _SIGHTING.itemsize))  # the same rows, which copy faster so
_RUN = np.dtype([(name, "<" + code) for name, code in RUN_FIELDS.items()])
DRAWS = np.unique(np.geomspace(1, 1e8, 120).round())
_BLOCKS_AT_ONCE = 16  # under half a megabyte, which stays in the processor's cache


class Sightings:
    """Rows of the index, by column. `run` and `number` say where each one is.

    A column of a selection is made when it is first read, as most are never.
    """

    def __init__(self, read: Callable[[str], Array], **columns: Array) -> None:
        self._read, self._columns = read, columns

    def __len__(self) -> int:
        return len(self["run"])

    def __getitem__(self, name: str) -> Array:
        if name not in self._columns:
            self._columns[name] = self._read(name)
        return self._columns[name]

    def where(self, chosen: Array | slice) -> "Sightings":
        if not isinstance(chosen, slice) and chosen.dtype == bool:
            chosen = np.flatnonzero(chosen)
        return Sightings(lambda name: self[name][chosen])

    def plus(self, **columns: Array) -> "Sightings":
        return Sightings(self.__getitem__, **columns)

    def has(self, trait: int) -> Array:
        marked: Array = self["traits"] & int(trait) > 0
        return marked


class WordTotals(NamedTuple):
    ids: Array  # sorted
    occurrences: Array
    frequencies: Array  # a verb counts once for each PP in its clause

    def of(self, ids: Array) -> tuple[Array, Array]:
        return look_up(self.ids, ids, self.occurrences), look_up(self.ids, ids, self.frequencies)


class Corpus:
    """It can be used only while the snapshot of its sources is open."""

    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.language: Language = sources.analyser
        self.runs: Array = np.frombuffer(sources.store.index.runs(), _RUN)
        self.chosen: Array = np.ones(len(self.runs), bool)  # the runs of this slice
        self._blocks = self.runs["location"] // BLOCK_ENTRIES
        self._ends = {name: self.runs[name].cumsum(dtype=int) for name in ("sightings", "words")}
        self._names: dict[int, tuple[str, str]] = {}

    def within(self, part: Slice) -> "Corpus":
        chosen = np.ones(len(self.runs), bool)
        if (days := part.days()) is not None:
            chosen &= (self.runs["day"] >= days.start) & (self.runs["day"] < days.stop)
        if part.source:
            chosen &= self._from_source(part.source)
        return self.only(chosen)

    def only(self, runs: Array) -> "Corpus":
        if (runs | ~self.chosen).all():
            return self
        part = copy(self)
        part.chosen = self.chosen & runs
        for name in "word_totals", "reach":
            vars(part).pop(name, None)
        return part

    @property
    def tokens(self) -> int:
        return int(self.runs["tokens"][self.chosen].sum())

    @property
    def share(self) -> float:
        """Of the store's tokens. It scales the store's counts to the slice."""
        return self.tokens / max(int(self.runs["tokens"].sum()), 1)

    @cached_property
    def reach(self) -> dict[str, Array]:
        """For documents and sites: in how many of them each of `DRAWS` random tokens would fall."""
        tokens, reach = self.runs["tokens"][self.chosen], {}
        for unit in "document", "site":
            numbers = np.unique(self.runs[unit][self.chosen], return_inverse=True)[1]
            sizes, units = np.unique(np.bincount(numbers, tokens), return_counts=True)
            reach[unit] = (1 - (1 - sizes / max(self.tokens, 1)) ** DRAWS[:, None]) @ units
        return reach

    def sightings(self, test: Callable[[Array], Array]) -> Sightings:
        """Those for whose rows `test` is true."""
        read = self.sources.store.index.sightings
        rows, numbers = [np.empty(0, _BYTES)], [np.empty(0, int)]
        for portion, first in self._portions("sightings", read, _SIGHTING):
            hits = np.flatnonzero(test(portion))
            rows.append(portion.view(_BYTES).take(hits))
            numbers.append(first + hits)
        found = np.concatenate(rows).view(_SIGHTING)
        return self._placed("sightings", lambda name: found[name].copy(), np.concatenate(numbers))

    def pair_sizes(self, heads: list[int], preposition: int) -> list[int]:
        found = self.sightings(lambda rows: among(rows["head"], heads))
        own = found["head"][found["preposition"] == preposition]
        return [int((own == head).sum()) for head in heads]

    def uses(self, test: Callable[[Array], Array]) -> Sightings:
        """Occurrences of the words for whose ids `test` is true."""
        words, numbers = [np.empty(0, np.uint64)], [np.empty(0, int)]
        for portion, first in self._word_portions():
            hits = np.flatnonzero(test(portion >> 8))
            words.append(portion[hits])
            numbers.append(first + hits)
        packed = np.concatenate(words)
        found = {"head": packed >> 8, "slots": packed & 255}
        return self._placed("words", found.__getitem__, np.concatenate(numbers))

    def totals_of(self, ids: list[int]) -> list[tuple[int, int]]:
        """The occurrences and slots of a few words. The vocabulary has those of the whole store."""
        if self.chosen.all():
            rows = (dict(self.sources.counts.scan(VOCABULARY, (f"{id:x}",))).values() for id in ids)
            return [next((row[1:] for row in each), (0, 0)) for each in rows]
        uses = self.uses(lambda words: among(words, ids))
        slots = [uses["slots"][uses["head"] == id] for id in ids]
        return [(len(each), int(each.sum())) for each in slots]

    @cached_property
    def word_totals(self) -> WordTotals:
        parts = [np.empty(0, np.uint64)]
        for portion, first in self._word_portions():
            if not self.chosen.all():
                numbers = np.arange(first, first + len(portion))
                portion = portion[self.chosen[self._run_of("words", numbers)]]
            parts.append(portion)
        packed = np.concatenate(parts)
        packed.sort()
        starts = starts_of(packed)
        values, counts = packed[starts], np.diff(starts, append=len(packed))
        starts = starts_of(values >> 8)
        slots = counts * (values & 255).astype(int)
        return WordTotals(values[starts] >> 8, sums(counts, starts), sums(slots, starts))

    def name(self, id: int) -> tuple[str, str]:
        """The kind and the word."""
        id = int(id)
        if id not in self._names:
            (_, kind, word), _ = next(self.sources.counts.scan(VOCABULARY, (f"{id:x}",)))
            self._names[id] = kind, word
        return self._names[id]

    def word(self, id: int) -> str:
        return self.name(id)[1]

    def entries(self, found: Sightings) -> list[Entry]:
        """The sentence of each sighting. They are read in the order of the log."""
        store, runs, numbers = self.sources.store, found["run"], found["number"]
        blocks = self._blocks[runs]
        first_runs = np.searchsorted(self._blocks, blocks)
        within_block = numbers - (self._ends["sightings"] - self.runs["sightings"])[first_runs]
        entries: dict[int, Entry] = {}
        order = np.argsort(blocks, kind="stable")
        for rows in np.split(order, starts_of(blocks[order])[1:]) if len(order) else ():
            block = int(blocks[rows[0]])
            ends, logged = (
                np.cumsum(store.index.sightings_by_entry(block)),
                store.log.entries(block),
            )
            places = np.searchsorted(ends, within_block[rows], "right")
            entries.update(zip(rows.tolist(), [logged[at] for at in places.tolist()], strict=True))
        return [entries[row] for row in range(len(found))]

    def _word_portions(self) -> Iterator[tuple[Array, int]]:
        return self._portions("words", self.sources.store.index.words, np.dtype(WORD.format))

    def _portions(
        self, name: str, read: Callable[[range], bytes], row: np.dtype[Any]
    ) -> Iterator[tuple[Array, int]]:
        """Stretches of rows that the slice touches, each with the number of its first row."""
        touched = self._blocks[self.chosen].astype(int)
        starts = starts_of(touched // _BLOCKS_AT_ONCE)
        for start, end in zip(starts, [*starts[1:], len(touched)], strict=False):
            first, last = int(touched[start]), int(touched[end - 1])
            run = np.searchsorted(self._blocks, np.uint64(first))
            number = int(self._ends[name][run] - self.runs[name][run])
            yield np.frombuffer(read(range(first, last + 1)), row), number

    def _run_of(self, name: str, numbers: Array) -> Array:
        return np.searchsorted(self._ends[name], numbers, "right")

    def _placed(self, name: str, read: Callable[[str], Array], numbers: Array) -> Sightings:
        runs = self._run_of(name, numbers)
        found = Sightings(read, run=runs, number=numbers)
        return found if self.chosen.all() else found.where(self.chosen[runs])

    def _from_source(self, wanted: str) -> Array:
        log = self.sources.store.log  # only the log has the names
        blocks = np.unique(self._blocks).tolist()
        origins = (origin for block in blocks for origin, _, _ in log.outline(block))
        ids = {id_of("source", each.whole_source) for each in origins if is_source(each, wanted)}
        found = np.isin(self.runs["source"], np.array(list(ids), np.uint64))
        found |= self.runs["site"] == id_of("source", wanted.removeprefix("www."))
        if not found.any():
            raise InputError(
                f"No sentence came first from the source {wanted}. "
                "`ppstream store log --sources` lists the sources."
            )
        return found


def among(column: Array, ids: list[int]) -> Array:
    found = np.zeros(len(column), bool)
    column = np.ascontiguousarray(column) if ids else column  # which compares many times faster
    for id in ids:
        found |= column == id
    return found


def starts_of(ordered: Array) -> Array:
    """Where each stretch of equal values begins."""
    return np.flatnonzero(np.r_[True, ordered[1:] != ordered[:-1]][: len(ordered)])


def sums(values: Array, starts: Array) -> Array:
    return np.add.reduceat(values, starts, dtype=int) if len(starts) else np.zeros(0, int)


def look_up(keys: Array, wanted: Array, values: Array) -> Array:
    """The value of each wanted key among the sorted `keys`, or 0."""
    found = np.zeros((len(wanted), *values.shape[1:]), values.dtype)
    if len(keys):
        places = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
        is_known = keys[places] == wanted
        found[is_known] = values[places[is_known]]
    return found
