"""Decides every PP of a text, and says where it and its head stand."""

from dataclasses import dataclass
from operator import attrgetter
from typing import Any, NamedTuple

from ppstream.analysis.candidates import Candidate, Kind
from ppstream.analysis.language import Language
from ppstream.analysis.locating import Located, analyse_texts
from ppstream.analysis.structure import Case, Site
from ppstream.errors import InputError
from ppstream.methods.decision import Attachment, Decision, Method

_WORTH_NAMING = 0.01  # the probability from which an option is listed


class Head(NamedTuple):
    start: int
    end: int
    lemma: str


class Option(NamedTuple):
    word: Head
    kind: Kind
    probability: float


@dataclass(slots=True)
class PP:
    """A prepositional phrase. Offsets count the characters of the text as it was given."""

    start: int
    end: int
    text: str
    head: Head | None
    decision: Decision
    options: list[Option]  # the likely heads, if the method weighs them; the likeliest first

    @property
    def attachment(self) -> Attachment | None:
        return self.decision.attachment

    @property
    def confidence(self) -> float | None:
        return self.decision.confidence

    @property
    def case(self) -> Case | None:
        site = self.decision.question.site
        return site.phrase.case if site else None

    def as_dict(self) -> dict[str, Any]:
        return {
            "start": self.start,
            "end": self.end,
            "text": self.text,
            "head": self.head._asdict() if self.head else None,
            "case": self.case,
            "options": [
                {**word._asdict(), "kind": kind, "probability": probability}
                for word, kind, probability in self.options
            ],
            **self.decision.as_dict(),
        }


def annotate(
    text: str, language: Language, method: Method, min_confidence: float = 0.0
) -> list[PP]:
    (pps,) = annotate_all([text], language, method, min_confidence)
    if isinstance(pps, InputError):
        raise pps
    return pps


def annotate_all(
    texts: list[str], language: Language, method: Method, min_confidence: float
) -> list[list[PP] | InputError]:
    """Stage by stage, which keeps each stage's tables in the processor's cache."""
    analysed = analyse_texts(texts, language)
    sentences = [one for each in analysed if not isinstance(each, InputError) for one in each]
    decided = iter([method.decide_sentence(sentence.analysis) for sentence in sentences])

    def placed(text: str, own: list[Located]) -> list[PP]:
        pps = [
            _place(site, decision.unless_below(min_confidence), sentence, text)
            for sentence in own
            for site, decision in zip(sentence.analysis.sites, next(decided), strict=True)
        ]
        return sorted(pps, key=attrgetter("start"))

    return [
        each if isinstance(each, InputError) else placed(text, each)
        for text, each in zip(texts, analysed, strict=True)
    ]


def _place(site: Site, decision: Decision, sentence: Located, text: str) -> PP:
    analysis, starts, ends = sentence

    def word(candidate: Candidate) -> Head:
        return Head(starts[candidate.at], ends[candidate.at], candidate.lemma(analysis))

    start, end = starts[site.phrase.start], ends[site.phrase.end - 1]
    options = [
        Option(word(candidate), candidate.kind, round(probability, 4))
        for candidate, probability in decision.options
        if probability >= _WORTH_NAMING
    ]
    head = word(decision.head) if decision.head else None
    return PP(start, end, text[start:end], head, decision, options)
