"""Decides every PP of a text, and says where it and its head stand."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from ppstream.analysis.locating import Located, analyse_text
from ppstream.analysis.structure import Analysis, Site, is_class
from ppstream.methods.decision import Attachment, Decision, Method


class Head(NamedTuple):
    start: int
    end: int
    lemma: str


@dataclass(slots=True)
class PP:
    """A prepositional phrase. Offsets count the characters of the text as it was given."""

    start: int
    end: int
    text: str
    head: Head | None
    decision: Decision

    @property
    def attachment(self) -> Attachment | None:
        return self.decision.attachment

    @property
    def confidence(self) -> float | None:
        return self.decision.confidence

    def as_dict(self) -> dict[str, Any]:
        return {
            "start": self.start,
            "end": self.end,
            "text": self.text,
            "head": self.head._asdict() if self.head else None,
            **self.decision.as_dict(),
        }


def annotate(text: str, language: str, method: Method, min_confidence: float = 0.0) -> list[PP]:
    pps = [
        _place(
            site,
            method.decide_site(site, sentence.analysis).unless_below(min_confidence),
            sentence,
            text,
        )
        for sentence in analyse_text(text, language)
        for site in sentence.analysis.sites
    ]
    return sorted(pps, key=lambda pp: pp.start)


def head_of(site: Site, decision: Decision, analysis: Analysis) -> tuple[int, str]:
    """The position and lemma of the word that the decision attaches the PP to; -1 if none."""
    if decision.attachment == "verb" and site.clause.lemma:
        return site.clause.verb, site.clause.lemma
    if decision.attachment == "noun" and site.left:
        noun = decision.noun or site.left
        return noun.head, analysis.words[noun.head].lemma if is_class(noun.keys[0]) else noun.keys[
            0
        ]
    if decision.attachment == "other" and site.other >= 0:
        return site.other, analysis.words[site.other].lemma
    return -1, ""


def _place(site: Site, decision: Decision, sentence: Located, text: str) -> PP:
    phrase = site.phrase
    start, end = sentence.starts[phrase.start], sentence.ends[phrase.end - 1]
    at, lemma = head_of(site, decision, sentence.analysis)
    head = Head(sentence.starts[at], sentence.ends[at], lemma) if at >= 0 else None
    return PP(start, end, text[start:end], head, decision)
