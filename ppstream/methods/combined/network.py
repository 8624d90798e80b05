"""The network that ships with the package. scripts/shipped/network.py fits it."""

from functools import cache
from pathlib import Path
from typing import Any, Final, final

import msgpack

from ppstream.errors import PpstreamError
from ppstream.methods.combined.features import feature_names
from ppstream.methods.combined.layers import Layers
from ppstream.methods.combined.shipped import DATA, mapped
from ppstream.methods.combined.vectors import Vectors, shipped_vectors

# Raise it when a layer, a measure or the values of a feature change their meaning.
NETWORK_VERSION: Final = 1


@final
class Network:
    def __init__(self, packed: bytes | memoryview, vectors: Vectors) -> None:
        content: dict[str, Any] = msgpack.unpackb(packed, use_list=False)
        of_pp, of_option = feature_names()
        if (content.get("version"), content.get("features")) != (
            NETWORK_VERSION,
            (*of_pp, *of_option),
        ):
            raise PpstreamError(
                "The network's file was fitted for another version or other features. Install "
                "ppstream again, or fit it with `python -m scripts.shipped.network`."
            )
        self.vectors = vectors
        self.layers = Layers(
            content["values"],
            len(of_pp),
            content["measure_rows"],
            content["matrices"],
            vectors.records,
        )


def network_path(language: str) -> Path:
    return DATA / f"network-{language}.msgpack"


@cache
def shipped_network(language: str) -> Network | None:
    path = network_path(language)
    return Network(mapped(path), shipped_vectors(language)) if path.exists() else None
