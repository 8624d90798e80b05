"""Weighs the options, and explains the result as a few named contributions."""

from math import exp, log
from typing import Any

from ppstream.analysis.language import Language, load_language
from ppstream.analysis.structure import Analysis, Site
from ppstream.errors import StoreError
from ppstream.methods.combined.clues import Clue, Option, options
from ppstream.methods.combined.evidence import Evidence
from ppstream.methods.combined.weights import Weights
from ppstream.methods.decision import Attachment, Decision, Method, Question
from ppstream.methods.sources import Sources

_MAX_LOG_ODDS = 6.0  # treebanks disagree with themselves more often than 1 in 400


def load(name: str, sources: Sources) -> "Combined":
    if sources.weights is None:
        raise StoreError("No weights ship for this language. Run `ppstream train` first.")
    return Combined(sources.evidence(), sources.weights, load_language(sources.language))


class Combined(Method):
    def __init__(self, evidence: Evidence, weights: Weights, language: Language) -> None:
        self._evidence = evidence
        self._weights = weights
        self._language = language

    def has_confidence(self) -> bool:
        return True

    def decide_site(self, site: Site, analysis: Analysis) -> Decision:
        """After a noun, even a sure sighting is only one more feature."""
        if site.left is not None:
            return self.decide(Question.from_site(site, analysis))
        decision = super().decide_site(site, analysis)
        decision.confidence = round(self._weights.reliability.get(site.reason, 0.5), 4)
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
        if attachment == "verb" and site is not None and site.other >= 0:
            attachment = "other"
        level = "counts" if _has_counts(choices[0]) or _has_counts(choices[best]) else "no counts"
        reason = (
            f"the weights sum to {log_odds:+.2f}, the log-odds of the noun {choices[best].label} "
            f"against the {'adjective' if site is not None and site.other >= 0 else 'verb'}"
        )
        if level == "no counts":
            reason = f"no evidence: neither word was seen with this preposition; {reason}"
        confidence = round(1 / (1 + exp(-min(abs(log_odds), _MAX_LOG_ODDS))), 4)
        return Decision(attachment, level, reason, question, rows, confidence, choices[best].phrase)

    def _row(self, clue: Clue, weight: float) -> dict[str, Any]:
        row: dict[str, Any] = {
            "name": clue.name,
            "about": clue.about,
            "weight": round(weight, 2) + 0,
        }
        seen, word = clue.sightings, clue.occurrences
        if seen is not None:
            row["store"] = _counts(
                clue,
                seen.first - seen.base_first,
                seen.second - seen.base_second,
                seen.third - seen.base_third,
                word.first - word.base_first if word is not None else -1,
            )
            if self._evidence.has_base:
                total = word.base_first if word is not None else -1
                row["base"] = _counts(
                    clue, seen.base_first, seen.base_second, seen.base_third, total
                )
        return row


def _counts(clue: Clue, first: int, second: int, third: int, occurrences: int) -> dict[str, int]:
    if clue.name == "the PP itself":
        return {"sure_noun": first, "sure_verb": second, "ambiguous": third}
    if occurrences < 0:
        return {"sure": first, "ambiguous": second}
    return {"sure": first, "ambiguous": second, "occurrences": occurrences}


def _weigh(clue: Clue, weights: dict[str, float]) -> float:
    total = 0.0
    for flag in clue.flags:
        total += weights.get(flag, 0.0)
    for name, value in clue.measures:
        total += weights.get(name, 0.0) * value
    return total


def _has_counts(option: Option) -> bool:
    seen = option.clues[0].sightings
    return seen is not None and seen.first + seen.second > 0
