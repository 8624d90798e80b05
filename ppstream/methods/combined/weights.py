"""The fitted weights, and those that ship with the package."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import msgpack

from ppstream.store.compression import zstd

FEATURES_VERSION = 1  # raise it when a feature changes its meaning
DATA = Path(__file__).parent / "data"

Classes = dict[str, dict[str, list[str]]]  # "noun" or "verb", word: its coarse and its fine class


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
    path = DATA / f"weights-{language}.msgpack.zst"
    return Weights(**msgpack.unpackb(zstd.decompress(path.read_bytes()))) if path.exists() else None


def save_weights(weights: Weights, language: str) -> None:
    packed = msgpack.packb(vars(weights), use_single_float=True)
    (DATA / f"weights-{language}.msgpack.zst").write_bytes(zstd.compress(packed, 19))
