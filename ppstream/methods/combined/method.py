"""Weighs the options, and explains the result as a few named contributions."""

from math import exp, log
from typing import Any

from ppstream.analysis.language import Language
from ppstream.analysis.structure import Analysis, Reason, Site
from ppstream.errors import StoreError
from ppstream.methods.combined.adjectives import government
from ppstream.methods.combined.clues import Clue, options
from ppstream.methods.combined.evidence import Evidence, evidence_for
from ppstream.methods.combined.weights import Weights, weights_for
from ppstream.methods.decision import Attachment, Decision, Method, Question
from ppstream.methods.sources import Sources

_MAX_LOG_ODDS = 6.0  # treebanks disagree with themselves more often than 1 in 400


def load(name: str, sources: Sources) -> "Combined":
    if (weights := weights_for(sources)) is None:
        raise StoreError("No weights ship for this language. Run `ppstream train` first.")
    return Combined(evidence_for(sources), weights, sources.analyser)


class Combined(Method):
    def __init__(self, evidence: Evidence, weights: Weights, language: Language) -> None:
        self._evidence = evidence
        self._weights = weights
        self._language = language

    def has_confidence(self) -> bool:
        return True

    def decide_site(self, site: Site, analysis: Analysis) -> Decision:
        """After a noun, even a sure sighting is only one more feature."""
        question = Question.from_site(site, analysis)
        if site.left is not None:
            return self.decide(question)
        if (clue := self._government(question)) is not None:
            reason = f"the counts show that {analysis.adjective_of(site)} governs this preposition"
            confidence = self._reliability(Reason.ADJECTIVE)
            return Decision("other", "counts", reason, question, [self._row(clue, 0.0)], confidence)
        decision = self._decide_in_sentence(site, question)
        decision.confidence = self._reliability(site.reason)
        return decision

    def decide(self, question: Question) -> Decision:
        site = question.site
        weights = self._weights.words if site is None else self._weights.sentence
        choices = options(question, self._evidence, self._language, self._weights.classes)
        parts = [[_weigh(clue, weights) for clue in option.clues] for option in choices]
        scores = [sum(part) for part in parts]
        best = scores.index(max(scores[1:]), 1)
        rivals = log(sum([exp(score - scores[best]) for score in scores[1:]]))
        log_odds = scores[best] + rivals - scores[0]  # of noun against verb

        rows = [self._row(clue, parts[best][at]) for at, clue in enumerate(choices[best].clues)]
        rows += [self._row(clue, -parts[0][at]) for at, clue in enumerate(choices[0].clues)]
        if len(choices) > 2:
            others = [option.label for option in choices[1:] if option is not choices[best]]
            rows.append(self._row(Clue("other nouns in reach", ", ".join(others)), rivals))

        attachment: Attachment = "noun" if log_odds >= 0 else "verb"
        # The verb's option stands for an adjective that governs the preposition.
        governed = self._government(question)
        has_adjective = governed is not None or (
            site is not None and not site.has_verb() and site.other >= 0
        )
        if governed is not None:
            rows.append(self._row(governed, 0.0))
        if attachment == "verb" and has_adjective:
            attachment = "other"
        has_counts = choices[0].has_counts() or choices[best].has_counts()
        reason = (
            f"the weights sum to {log_odds:+.2f}, the log-odds of the noun {choices[best].label} "
            f"against the {'adjective' if has_adjective else 'verb'}"
        )
        if not has_counts:
            reason = f"no evidence: neither word was seen with this preposition; {reason}"
        confidence = round(1 / (1 + exp(-min(abs(log_odds), _MAX_LOG_ODDS))), 4)
        level = "counts" if has_counts else "no counts"
        return Decision(attachment, level, reason, question, rows, confidence, choices[best].phrase)

    def _government(self, question: Question) -> Clue | None:
        site, analysis = question.site, question.analysis
        if site is None or analysis is None or not site.has_verb():
            return None
        adjective = analysis.adjective_of(site)
        return government(self._evidence, adjective, question.preposition) if adjective else None

    def _reliability(self, reason: Reason) -> float:
        return round(self._weights.reliability.get(reason.value, 0.5), 4)

    def _row(self, clue: Clue, weight: float) -> dict[str, Any]:
        row: dict[str, Any] = {
            "name": clue.name,
            "about": clue.about,
            "weight": round(weight, 2) + 0,
        }
        seen, word = clue.sightings, clue.word
        if seen is not None:
            row["store"] = _counts(seen.own, word.own if word is not None else None)
            if self._evidence.has_base:
                row["base"] = _counts(seen.base, word.base if word is not None else None)
        return row


def _counts(seen: Any, word: Any) -> dict[str, int]:
    counts: dict[str, int] = seen._asdict()
    if word is not None:
        counts["occurrences"] = word.occurrences
    return counts


def _weigh(clue: Clue, weights: dict[str, float]) -> float:
    total = 0.0
    for flag in clue.flags:
        total += weights.get(flag, 0.0)
    for name, value in clue.measures:
        total += weights.get(name, 0.0) * value
    return total
