"""The one way in to the encoder, so that nothing else imports PyTorch or starts a download."""

import os
from functools import cache
from importlib.util import find_spec
from typing import Protocol

from ppstream.analysis.structure import Analysis
from ppstream.errors import InputError

FOLDER_VARIABLE = "PPSTREAM_ENCODER"


class Encoder(Protocol):
    def read(self, analysis: Analysis) -> list[list[float]]:
        """For each site, each word's probability of being its head. Empty if it is too long."""


def load_encoder() -> Encoder:
    if not all(map(find_spec, ("torch", "transformers", "safetensors"))):
        raise InputError(
            "The method encoder needs the extra. In ppstream's folder: pip install '.[encoder]'"
        )
    return _load(os.environ.get(FOLDER_VARIABLE) or None)


@cache  # a store's methods are built anew after each commit
def _load(folder: str | None) -> Encoder:
    from ppstream.methods.encoder.adapter import ShippedEncoder

    return ShippedEncoder(folder)
