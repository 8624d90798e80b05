"""Asks `combined` first, and the encoder for each PP on which that is unsure."""

from dataclasses import replace

from ppstream.analysis.structure import Analysis
from ppstream.errors import InputError
from ppstream.methods.combined import method as combined
from ppstream.methods.decision import ATTACHMENTS, Decision, Method, Question, as_confidence, winner
from ppstream.methods.encoder.loading import Encoder, load_encoder
from ppstream.methods.sources import Sources

# Both chosen on the held-out quarter of the open treebanks.
SURE_ENOUGH = 0.9  # from this confidence on, `combined` answers
COMBINED_SHARE = 0.3  # of the probabilities, where the encoder is asked
LEVEL = "encoder"


def load(name: str, sources: Sources) -> "Cascade":
    if sources.language != "de":
        raise InputError("The method encoder is for German. Use combined.")
    return Cascade(combined.load(name, sources), load_encoder())


class Cascade(Method):
    def __init__(self, first: Method, encoder: Encoder) -> None:
        self._first = first
        self._encoder = encoder

    def has_confidence(self) -> bool:
        return True

    def decide(self, question: Question) -> Decision:
        """Four words are no sentence for the encoder to read."""
        return self._first.decide(question)

    def decide_sentence(self, analysis: Analysis) -> list[Decision]:
        decisions = self._first.decide_sentence(analysis)
        if not any(map(_is_unsure, decisions)) or not (rows := self._encoder.read(analysis)):
            return decisions
        return [
            _reconsidered(decision, row) if _is_unsure(decision) else decision
            for decision, row in zip(decisions, rows, strict=True)
        ]


def _is_unsure(decision: Decision) -> bool:
    return len(decision.options) > 1 and (decision.confidence or 0) < SURE_ENOUGH


def _reconsidered(first: Decision, by_word: list[float]) -> Decision:
    """The evidence stays that of `combined`, as the encoder has none to show."""
    options = []
    for candidate, probability in first.options:
        encoders = sum(by_word[at] for at in candidate.positions)
        options.append((candidate, encoders + COMBINED_SHARE * (probability - encoders)))
    options.sort(key=lambda option: -option[1])
    head, probability = options[winner([(each.kind, share) for each, share in options])]
    before = first.head or head
    reason = (
        f"the encoder chose the {head.kind} {head.keys[0]}, as combined gave the {before.kind} "
        f"{before.keys[0]} only {first.confidence:.0%}; there, {first.reason}"
    )
    return replace(
        first,
        attachment=ATTACHMENTS[head.kind],
        level=LEVEL,
        reason=reason,
        confidence=as_confidence(probability),
        head=head,
        options=options,
    )
