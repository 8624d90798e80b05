"""What a run did."""

import logging
import time
from collections import Counter
from dataclasses import dataclass, field

_PLACES_SHOWN = 20  # for each reason; a broken feed must not fill the operator's mailbox
_RENEWAL = 3600  # seconds, after which a live feed's faults are shown again

log = logging.getLogger("ppstream")


@dataclass
class Report:
    batch: int = 0
    sentences: int = 0  # new to the store
    duplicates: int = 0
    tokens: int = 0
    skipped: int = 0
    reasons: Counter[str] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        self._shown, self._since = Counter[str](), time.monotonic()

    def skip(self, place: str, reason: str) -> None:
        self.skipped += 1
        self.reasons[reason] += 1
        if time.monotonic() > self._since + _RENEWAL:
            self._shown, self._since = Counter(), time.monotonic()
        self._shown[reason] += 1
        if self._shown[reason] <= _PLACES_SHOWN:
            log.warning("%s: skipped: %s", place, reason)
        elif self._shown[reason] == _PLACES_SHOWN + 1:
            log.warning("%s: skipped: %s (more of these are only counted)", place, reason)
