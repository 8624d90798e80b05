"""German weights that were trained under store format 1.

They are a whole linear model, which `train` had moved away from the one that shipped then. Their
effect is that move. The cases themselves were not kept, but `backoff` knows them by their words.
"""

from zlib import crc32

import msgpack

from ppstream.analysis.language import Language
from ppstream.analysis.structure import Sighting
from ppstream.methods.backoff import Backoff
from ppstream.methods.combined.choices import OWN_CASES, Choice, Choices
from ppstream.methods.combined.shipped import DATA
from ppstream.methods.combined.terms import Term, Terms
from ppstream.methods.combined.weights import Weights
from ppstream.store.compression import zstd

_SHIPPED_THEN = DATA / "format-1-weights-de.msgpack.zst"
_SENTENCE_WEIGHTS_THEN = 0x8286532F  # their checksum, which cases of four words left as it was
_CLEAR_MOVE = 2.0  # in log-odds
_OVERRULES = 12.0  # more than the network gives any answer


class MovedWeights:
    """Between the two words that they knew: the clause's verb and the noun before the PP."""

    def __init__(self, trained: Weights, language: Language) -> None:
        # Each case was also learned from its four words, so those weights hold all of them.
        self._trained, self._terms = trained.words, Terms(language, trained.classes, None)
        shipped = msgpack.unpackb(zstd.decompress(_SHIPPED_THEN.read_bytes()))
        self._moved = {name: w - shipped.get(name, 0.0) for name, w in trained.words.items()}
        self._knows_sentences = crc32(msgpack.packb(trained.sentence)) != _SENTENCE_WEIGHTS_THEN

    def score(self, choices: Choices) -> None:
        if choices.around is not None and not self._knows_sentences:
            return
        rivals = [choice for choice in choices.all if _was_weighed(choice, choices)]
        if len(rivals) != 2:
            return
        first, second = rivals
        ours, theirs = (self._terms.of(choice, choices) for choice in rivals)
        move, then = (
            _sum(weights, ours) - _sum(weights, theirs) for weights in (self._moved, self._trained)
        )
        if move < 0:
            first, second, move, then = second, first, -move, -then
        # Where training has spoken clearly, the lead is at least what it was, however sure the
        # network is of the contrary.
        lacking = max(then - (first.score() - second.score()) - move, 0)
        first.parts[OWN_CASES] += move + lacking * min(move / _CLEAR_MOVE, 1) ** 2


def _sum(weights: dict[str, float], terms: list[Term]) -> float:
    return sum(weights.get(term.name, 0) * term.value for term in terms)


def _was_weighed(choice: Choice, choices: Choices) -> bool:
    if choices.around is None or choice.option is None:
        return True
    site, candidate = choices.around.site, choice.option.candidate
    is_rival = candidate.at == site.clause.verb or candidate.phrase is site.left is not None
    return is_rival and site.sighting is Sighting.AMBIGUOUS


class KnownCases:
    """Keeps the answer to each case itself, however slight the move that it took."""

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
