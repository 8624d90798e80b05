"""What a run did."""

import logging
from collections import Counter
from dataclasses import dataclass, field

_PLACES_SHOWN = 20  # for each reason; a broken feed must not fill the operator's mailbox

log = logging.getLogger("ppstream")


@dataclass
class Report:
    batch: int = 0
    sentences: int = 0  # new to the store
    duplicates: int = 0
    tokens: int = 0
    skipped: int = 0
    reasons: Counter[str] = field(default_factory=Counter)

    def skip(self, place: str, reason: str) -> None:
        self.skipped += 1
        self.reasons[reason] += 1
        if self.reasons[reason] <= _PLACES_SHOWN:
            log.warning("%s: skipped: %s", place, reason)
