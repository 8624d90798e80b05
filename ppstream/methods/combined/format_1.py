"""German weights that were trained under store format 1.

They are a whole linear model, which `train` had moved away from the one that shipped then. Their
effect is that move. The cases themselves were not kept, but `backoff` knows them by their words.
"""

import msgpack

from ppstream.analysis.language import Language
from ppstream.methods.backoff import Backoff
from ppstream.methods.combined.choices import OWN_CASES, Choices
from ppstream.methods.combined.shipped import DATA
from ppstream.methods.combined.weights import Weights
from ppstream.store.compression import zstd

_SHIPPED_THEN = DATA / "format-1-weights-de.msgpack.zst"
_OVERRULES = 12.0  # in log-odds: more than the network gives any answer


def as_adjustment(trained: Weights) -> Weights:
    """Each case was also learned from its four words, so those weights hold all of them."""
    shipped = msgpack.unpackb(zstd.decompress(_SHIPPED_THEN.read_bytes()))
    moved = {name: weight - shipped.get(name, 0.0) for name, weight in trained.words.items()}
    return Weights(moved, moved, trained.classes)


class KnownCases:
    """Keeps the answer to each case, which the move alone might not against a surer model."""

    def __init__(self, backoff: Backoff, language: Language) -> None:
        self._backoff = backoff
        self._language = language

    def score(self, choices: Choices) -> None:
        question = choices.question
        written, noun, preposition, object = question.words
        for verb in written, self._language.plain_verb(question.verb):
            nouns, cases = self._backoff.cases_of((verb, noun, preposition, object))
            if cases:
                for choice in choices.all:
                    if choice.kind == "noun" and (not choice.option or choice.option.rank < 0):
                        choice.parts[OWN_CASES] += _OVERRULES * (2 * nouns - cases) / cases
                return
