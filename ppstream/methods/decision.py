"""What every method is asked, and what it answers."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import Any

from ppstream.analysis.candidates import Candidate, Kind, nominal, verbal
from ppstream.analysis.language import Language, bare_word
from ppstream.analysis.structure import Analysis, Keys, PhraseForm, Reason, Sighting, Site
from ppstream.errors import InputError
from ppstream.methods.records import Attachment as Attachment
from ppstream.methods.records import Evidence as Evidence

MAX_QUERY_WORD = 200  # characters; the same as the longest chunk that is tokenised

# The levels that mean the same in every method that has them
SUPPORT_VERB_UNIT, TRIPLE, DEFAULT = "support verb unit", "triple", "default"


@dataclass(slots=True)
class Question:
    """Slide 20's tuple, as the analysis read it."""

    verb: str
    noun: Keys
    preposition: str
    object: Keys = ()
    form: PhraseForm = "primary"
    support_verb_unit: bool = False
    words: tuple[str, str, str, str] = ("", "", "", "")  # as they were written
    site: Site | None = None  # where the PP stands in a sentence
    analysis: Analysis | None = None

    @classmethod
    def from_words(
        cls, language: Language, verb: str, noun: str, preposition: str, object: str = ""
    ) -> "Question":
        words = (verb, noun, preposition, object)
        if max(map(len, words)) > MAX_QUERY_WORD:
            raise InputError(f"A word of a query has at most {MAX_QUERY_WORD} characters.")
        lemma, keys, (base, form, implied), object_keys = language.read_tuple(*words)
        if not (lemma and keys and base):
            raise InputError("A query needs a verb, a noun and a preposition.")
        pp_noun = bare_word(object).rstrip(".")
        unit = bool(pp_noun) and language.is_support_verb_unit(lemma, base, pp_noun)
        return cls(lemma, keys, base, implied or object_keys, form, unit, words)

    @classmethod
    def from_site(cls, site: Site, analysis: Analysis) -> "Question":
        phrase, clause, left, words = site.phrase, site.clause, site.left, analysis.words
        written = (
            words[clause.verb].text if clause.lemma else "",
            words[left.end - 1].text if left else "",
            words[phrase.start].text,
            words[phrase.head].text,
        )
        return cls(
            clause.lemma,
            left.keys if left else (),
            phrase.preposition,
            phrase.keys,
            phrase.form,
            site.reason is Reason.SUPPORT_VERB_UNIT,
            written,
            site,
            analysis,
        )

    def reading(self) -> dict[str, Any]:
        return {
            "verb": self.verb,
            "noun": self.noun,
            "preposition": self.preposition,
            "object": self.object,
        }


@dataclass(slots=True)
class Decision:
    attachment: Attachment | None  # None: the method abstains
    level: str  # the step of the method that decided
    reason: str  # one line, with the arithmetic
    question: Question
    evidence: list[Evidence] = field(default_factory=list)
    confidence: float | None = None  # the probability that the answer is right
    head: Candidate | None = None  # in a sentence
    # If the method weighs the words in reach: each with its probability, the likeliest first
    options: list[tuple[Candidate, float]] = field(default_factory=list)
    # If the evidence is a sum: the words that positive and negative weights speak for
    rivals: list[tuple[Kind, Keys]] = field(default_factory=list)

    @property
    def is_default(self) -> bool:
        return self.level == DEFAULT

    @property
    def is_firm(self) -> bool:
        """For a method without a confidence: whether one of its two surest levels decided."""
        return self.level in (SUPPORT_VERB_UNIT, TRIPLE)

    def unless_below(self, min_confidence: float) -> "Decision":
        """Abstains if the confidence is too low."""
        if self.confidence is None or self.confidence >= min_confidence:
            return self
        reason = (
            f"abstains: {self.attachment} has a confidence below {min_confidence:g}; {self.reason}"
        )
        return replace(self, attachment=None, head=None, reason=reason)

    def as_dict(self) -> dict[str, Any]:
        return {
            "attachment": self.attachment,
            "level": self.level,
            "confidence": self.confidence,
            "reason": self.reason,
            "reading": self.question.reading(),
            "evidence": self.evidence,
            "rivals": [{"kind": kind, "lemma": keys[0]} for kind, keys in self.rivals],
        }


ATTACHMENTS: dict[Kind, Attachment] = {
    "noun": "noun",
    "verb": "verb",
    "adjective": "other",
    "pronoun": "other",
}


def winner(ranked: list[tuple[Kind, float]]) -> int:
    """Of words by falling probability: the first of the kind that is likeliest all told."""
    if ranked[0][1] >= 0.5:
        return 0
    totals = [sum(share for other, share in ranked if other == kind) for kind, _ in ranked]
    return totals.index(max(totals))


def as_confidence(probability: float) -> float:
    """Treebanks disagree with themselves more often than 1 in 400."""
    return round(min(max(probability, 0.0001), 0.9975) * 10_000) / 10_000


_UNRIVALLED: dict[Sighting, Attachment] = {
    Sighting.SURE_NOUN: "noun",
    Sighting.SURE_VERB: "verb",
    Sighting.LIKELY_NOUN: "noun",
    Sighting.LIKELY_VERB: "verb",
    Sighting.OTHER: "other",
}


class Method(ABC):
    def has_confidence(self) -> bool:
        return False

    @abstractmethod
    def decide(self, question: Question) -> Decision:
        """Chooses between the verb and the noun."""

    def decide_sentence(self, analysis: Analysis) -> list[Decision]:
        """One for each site. Where the sentence leaves no choice, the sentence decides."""
        return [self._decide_site(site, analysis) for site in analysis.sites]

    def _decide_site(self, site: Site, analysis: Analysis) -> Decision:
        question = Question.from_site(site, analysis)
        if not (site.sighting is Sighting.AMBIGUOUS or question.support_verb_unit and site.left):
            return by_sighting(site, analysis)
        decision = self.decide(question)
        decision.head = _head(site, decision.attachment, analysis)
        return decision


def by_sighting(site: Site, analysis: Analysis) -> Decision:
    attachment, question = _UNRIVALLED[site.sighting], Question.from_site(site, analysis)
    head = _head(site, attachment, analysis)
    return Decision(attachment, site.sighting.value, site.reason.value, question, head=head)


def _head(site: Site, attachment: Attachment | None, analysis: Analysis) -> Candidate | None:
    if attachment == "verb" and site.clause.lemma:
        return verbal(site.clause)
    if attachment == "noun" and site.left:
        return nominal(site.left, analysis)
    if attachment == "other" and site.other >= 0:
        kind: Kind = "pronoun" if site.reason is Reason.PRONOUN else "adjective"
        return Candidate(kind, site.other, (analysis.words[site.other].lemma,), site.clause)
    return None
