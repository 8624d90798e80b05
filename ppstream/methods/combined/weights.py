"""The fitted weights, and those that ship with the package."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import msgpack

from ppstream.errors import StoreError
from ppstream.methods.sources import Sources
from ppstream.store.compression import zstd

FEATURES_VERSION = 1  # raise it when a feature changes its meaning
RECORD = "weights"  # the name under which a store keeps trained ones
DATA = Path(__file__).parent / "data"

Classes = dict[str, dict[str, Sequence[str]]]  # side, word: its coarse and its fine class


@dataclass
class Weights:
    sentence: dict[str, float] = field(default_factory=dict)  # for a PP in its sentence
    words: dict[str, float] = field(default_factory=dict)  # for four words alone
    # How often the sentence's structure alone is right, by the site's reason
    reliability: dict[str, float] = field(default_factory=dict)
    classes: Classes = field(default_factory=dict)
    features: int = FEATURES_VERSION


@cache
def shipped_weights(language: str) -> Weights | None:
    path = _path(language)
    return Weights(**msgpack.unpackb(zstd.decompress(path.read_bytes()))) if path.exists() else None


def weights_for(sources: Sources) -> Weights | None:
    """Those that `train` has left in the store, else the shipped ones."""
    trained = sources.snapshot and sources.snapshot.training.get(RECORD)
    if not trained:
        return shipped_weights(sources.language)
    if trained["features"] != FEATURES_VERSION:
        raise StoreError("This store's weights are from another version. Run `ppstream train`.")
    # The reliability is that of the analysis's rules, which may have changed since the training.
    shipped = shipped_weights(sources.language)
    return Weights(**trained | ({"reliability": shipped.reliability} if shipped else {}))


def has_weights(sources: Sources) -> bool:
    is_trained = sources.snapshot is not None and RECORD in sources.snapshot.training
    return is_trained or _path(sources.language).exists()


def _path(language: str) -> Path:
    return DATA / f"weights-{language}.msgpack.zst"


def save_weights(weights: Weights, language: str) -> None:
    packed = msgpack.packb(vars(weights), use_single_float=True)
    _path(language).write_bytes(zstd.compress(packed, 19))
