"""Turns scored choices into a decision, and explains it as a few named contributions."""

from math import log
from typing import Any, Final

from ppstream.analysis.structure import Keys
from ppstream.methods.combined import evidence
from ppstream.methods.combined.choices import (
    OWN_CASES,
    PAIR,
    PP_ITSELF,
    SENTENCE,
    SIMILAR_WORDS,
    TRIPLE,
    Choice,
    Choices,
)
from ppstream.methods.combined.clues import Clue
from ppstream.methods.combined.vectors import UNKNOWN, Vectors
from ppstream.methods.decision import ATTACHMENTS, Decision, Evidence, as_confidence, winner
from ppstream.store.tables import WORDS, Table

# Of two rivals, positive weights speak for the earlier kind.
_ORDER: Final = {"noun": 0, "pronoun": 1, "adjective": 2, "verb": 3}
_WORDS: Final[dict[str, Table[Any]]] = dict(WORDS.items())
_CACHED_WORDS: Final = 20_000


class Explainer:
    def __init__(self, counts: evidence.Evidence, vectors: Vectors | None) -> None:
        self._counts = counts
        self._vectors = vectors
        self._near: dict[Keys, str] = {}

    def decision(self, choices: Choices) -> Decision:
        ranked, head = choices.ranked(), choices.winner()
        decision = Decision(ATTACHMENTS[head.kind], "counts", "", choices.question)
        decision.confidence = as_confidence(head.probability)
        if head.option is not None:
            decision.head = head.option.candidate
            decision.options = [(c.option.candidate, c.probability) for c in ranked if c.option]
        rival = _rival(head, ranked)
        if rival is None:
            decision.reason = f"the {head.kind} {head.keys[0]} is the only word in reach"
            decision.evidence = self._count_rows(head, 0)
        elif _ORDER[rival.kind] < _ORDER[head.kind]:
            self._compare(decision, rival, head, choices)
        else:
            self._compare(decision, head, rival, choices)
        if not (head.pair.was_seen or rival is not None and rival.pair.was_seen):
            decision.level = "no counts"
            if rival is not None:
                unseen = "no evidence in the counts: neither word was seen with this preposition"
                decision.reason = f"{unseen}; {decision.reason}"
        return decision

    def _compare(self, decision: Decision, first: Choice, second: Choice, choices: Choices) -> None:
        """The rows add up to the log-odds of the first word's kind against the second's."""
        lead = [first.parts[at] - second.parts[at] for at in range(len(first.parts))]
        rows = self._count_rows(first, 1) + self._count_rows(second, -1)
        around, question = choices.around, choices.question
        if around is None:  # what the network makes of four words' features is no sentence's doing
            rows.append(self._row("the PP itself", choices.pp, lead[PP_ITSELF] + lead[SENTENCE]))
        else:
            site = around.site
            about = f"{'passive, ' * site.clause.passive}{site.reason}"
            rows.append(self._row("the PP itself", choices.pp, lead[PP_ITSELF]))
            rows.append(
                _plain_row("sentence", f"{about}, before {around.follower}", lead[SENTENCE])
            )
        if self._vectors is not None:
            near = self._near_words([first.keys, second.keys, question.object])
            rows.append(_plain_row("similar words", near or "none known", lead[SIMILAR_WORDS]))
        if lead[OWN_CASES]:
            rows.append(_plain_row("your cases", "from `train`", lead[OWN_CASES]))
        log_odds = sum(lead)
        if first.kind != second.kind:
            others = [each for each in choices.all if each is not first and each is not second]
            others = [each for each in others if each.kind in (first.kind, second.kind)]
            if others:
                weight = _backing(first, others) - _backing(second, others)
                about = ", ".join([each.keys[0] for each in others])
                rows.append(_plain_row("other words in reach", about, weight))
                log_odds += weight
        decision.evidence = rows
        decision.rivals = [(each.kind, each.keys) for each in (first, second)]
        decision.reason = (
            f"the weights sum to {log_odds:+.2f}, the log-odds of the {first.kind} {first.keys[0]} "
            f"against the {second.kind} {second.keys[0]}"
        )

    def _count_rows(self, choice: Choice, sign: int) -> list[Evidence]:
        """A pronoun has no counts, and an adjective no triples."""
        rows: list[Evidence] = []
        if choice.pair.table is not None or choice.parts[PAIR]:
            name = f"{choice.kind} + preposition"
            rows.append(self._row(name, choice.pair, sign * choice.parts[PAIR], choice.kind))
        if choice.pair.has_triples:
            rows.append(
                self._row(f"{choice.kind} + PP", choice.triple, sign * choice.parts[TRIPLE])
            )
        return rows

    def _row(self, name: str, clue: Clue, weight: float, kind: str = "") -> Evidence:
        """With the `kind` of the clue's word, it also says how often that occurs at all."""
        row = _plain_row(name, " ".join(clue.key), weight)
        if clue.table is not None:
            own, base = self._counts.apart(clue.table, clue.key)
            if kind:
                own_word, base_word = self._counts.apart(_WORDS[kind], clue.key[:1])
                own["occurrences"] = own_word["occurrences"]
                base["occurrences"] = base_word["occurrences"]
            row["store"] = own
            if self._counts.has_base:
                row["base"] = base
        return row

    def _near_words(self, words: list[Keys]) -> str:
        return "; ".join([near for near in [self._near_word(keys) for keys in words] if near])

    def _near_word(self, keys: Keys) -> str:
        """Badehose ≈ Bikini, Unterhose"""
        near, vectors = self._near.get(keys), self._vectors
        if near is None:
            near = ""
            if vectors is not None and (number := vectors.number(keys)) != UNKNOWN:
                word, known = keys[0].rpartition(" ")[2], vectors.word(number)
                others = [each for each in [known, *vectors.neighbours(number)] if each != word]
                near = f"{word} ≈ {', '.join(others[:2])}"
            if len(self._near) >= _CACHED_WORDS:
                self._near.clear()
            self._near[keys] = near
        return near


def _rival(head: Choice, ranked: list[Choice]) -> Choice | None:
    """The best word of the next likeliest kind, or else the next word of its own."""
    others = [each for each in ranked if each.kind != head.kind]
    if not others:
        return ranked[1] if len(ranked) > 1 else None
    if all(each.kind == others[0].kind for each in others):
        return others[0]
    return others[winner([(each.kind, each.probability) for each in others])]


def _backing(best: Choice, others: list[Choice]) -> float:
    """What the other words of its kind add to its log-odds."""
    of_its_kind = sum([each.probability for each in others if each.kind == best.kind])
    return log(1 + of_its_kind / best.probability)


def _plain_row(name: str, about: str, weight: float) -> Evidence:
    return {"name": name, "about": about, "weight": round(weight * 100) / 100}
