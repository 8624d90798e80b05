"""Takes deliveries out of the log, and leaves it as if they had never come.

If a sentence's first copy goes and a repeat stays, the earliest such repeat is its heir: it gets
the text, and the sentence then counts with the heir's date and tags.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ppstream.store.log import BLOCK_ENTRIES, GAP, Entry, Log, Origin, Passage


class Withdrawn(NamedTuple):
    deliveries: list[Passage]
    first_copies: list[Passage]  # among those; their counts must go
    heirs: list[Passage]  # their counts and records must come
    heirs_locations: list[int]
    moves: dict[bytes, tuple[int, int | None]]  # of the first copies, by fingerprint


class Withdrawal:
    """A plan. It holds as long as nothing else changes the log."""

    def __init__(
        self, log: Log, choose: Callable[[Origin, range], Iterable[int]], first_block: int = 0
    ) -> None:
        """`choose` is given each passage with its locations, and returns those that are to go."""
        self.batches: set[int] = set()  # that lose anything
        self._chosen: dict[int, bytearray] = {}  # for a block, a flag for each entry
        self._heirs: dict[int, int] = {}  # by the first copy's location
        outlived, blocks, first_copies = set[int](), set[int](), 0
        for number in range(first_block, log.block_count()):
            for origin, locations, repeats in log.outline(number):
                for location in choose(origin, locations) if origin != GAP.origin else ():
                    if number not in self._chosen:
                        self._chosen[number] = bytearray(BLOCK_ENTRIES)
                    self._chosen[number][location % BLOCK_ENTRIES] = True
                    self.batches.add(origin.batch)
                    first_copies += location not in repeats
                for location, first_copy in repeats.items():
                    if self._goes(first_copy) and not self._goes(location):
                        self._heirs.setdefault(first_copy, location)
                        blocks.add(number)
                    elif self._goes(location) and not self._goes(first_copy):
                        outlived.add(first_copy)
        # From the last to the first, so that an heir still finds the text.
        self.blocks = sorted(blocks.union(self._chosen), reverse=True)
        self.removed = first_copies - len(self._heirs)  # distinct sentences that leave
        self.kept = len(outlived) + len(self._heirs)  # those that lose a delivery, but stay

    def apply(self, log: Log, blocks: Sequence[int]) -> Withdrawn:
        """For a run of `self.blocks`, in their order."""
        withdrawn = Withdrawn([], [], [], [], {})
        for number in blocks:
            entries = enumerate(log.entries(number), number * BLOCK_ENTRIES)
            log.rewrite(number, [self._changed(log, *each, withdrawn) for each in entries])
        log.move_first_copies(withdrawn.moves)
        return withdrawn

    def _changed(self, log: Log, location: int, entry: Entry, withdrawn: Withdrawn) -> Entry:
        if self._goes(location):
            sentence = log.sentence(entry)
            withdrawn.deliveries.append(passage := Passage.of(entry.origin, [sentence]))
            if isinstance(entry.content, str):
                withdrawn.first_copies.append(passage)
                withdrawn.moves[sentence.fingerprint] = location, self._heirs.get(location)
            return GAP
        if not isinstance(entry.content, int) or entry.content not in self._heirs:
            return entry
        if self._heirs[entry.content] != location:
            return entry._replace(content=self._heirs[entry.content])
        sentence = log.sentence(entry)
        withdrawn.heirs.append(Passage.of(entry.origin, [sentence]))
        withdrawn.heirs_locations.append(location)
        return entry._replace(content=sentence.text)

    def _goes(self, location: int) -> bool:
        flags = self._chosen.get(location // BLOCK_ENTRIES)
        return bool(flags and flags[location % BLOCK_ENTRIES])
