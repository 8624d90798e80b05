"""The network that ships with the package. scripts/shipped/network.py fits it."""

from functools import cache
from pathlib import Path
from typing import Any

import msgpack

from ppstream.methods.combined.choices import Choices
from ppstream.methods.combined.features import choice_features, context_words, pp_features
from ppstream.methods.combined.layers import Layers
from ppstream.methods.combined.shipped import DATA, mapped
from ppstream.methods.combined.vectors import Vectors, shipped_vectors


class Network:
    def __init__(self, packed: bytes | memoryview, vectors: Vectors) -> None:
        content: dict[str, Any] = msgpack.unpackb(packed, use_list=False, strict_map_key=False)
        self.vectors = vectors
        self._layers = Layers(
            list(content["pp_rows"]),
            list(content["choice_rows"]),
            content["measure_rows"],
            content["matrices"],
            self.vectors.records,
        )

    def score(self, choices: Choices) -> None:
        vectors = self.vectors
        nothing = self._layers.score(
            pp_features(choices),
            [vectors.number(keys) for keys in context_words(choices)],
            choices.pp,
            [
                (
                    choice_features(choice, choices),
                    vectors.number(choice.keys),
                    choice.pair,
                    choice.triple,
                    choice.parts,
                )
                for choice in choices.all
            ],
        )
        if choices.around is not None:  # four words leave no doubt who the rivals are
            choices.nothing = nothing


def network_path(language: str) -> Path:
    return DATA / f"network-{language}.msgpack"


@cache
def shipped_network(language: str) -> Network | None:
    path = network_path(language)
    return Network(mapped(path), shipped_vectors(language)) if path.exists() else None
