"""Learns from a stream of news where prepositional phrases attach. Start with `Store`."""

import ppstream.compiled  # noqa: F401 (first, as it decides how the others are loaded)
from ppstream.answering.texts import PP, Head
from ppstream.api import Slice, Store
from ppstream.errors import InputError, MachineError, PpstreamError, StoreError, UnknownWordError
from ppstream.methods.decision import Decision
from ppstream.reading import ReadOptions

__all__ = [
    "PP",
    "Decision",
    "Head",
    "InputError",
    "MachineError",
    "PpstreamError",
    "ReadOptions",
    "Slice",
    "Store",
    "StoreError",
    "UnknownWordError",
]
