"""What every method is asked, and what it answers."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from ppstream.analysis.language import Language, bare_word
from ppstream.analysis.structure import Analysis, Keys, Phrase, PhraseForm, Reason, Sighting, Site
from ppstream.errors import InputError

Attachment = Literal["noun", "verb", "other"]
Evidence = dict[str, Any]  # one row of the table that explains a decision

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
        unit = bool(object) and language.is_support_verb_unit(
            lemma, base, bare_word(object).rstrip(".")
        )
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
    noun: Phrase | None = None  # in a sentence, if the method chooses among the nouns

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
        return replace(self, attachment=None, reason=reason)

    def as_dict(self) -> dict[str, Any]:
        return {
            "attachment": self.attachment,
            "level": self.level,
            "confidence": self.confidence,
            "reason": self.reason,
            "reading": self.question.reading(),
            "evidence": self.evidence,
        }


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

    def decide_site(self, site: Site, analysis: Analysis) -> Decision:
        """As `decide`, but where the sentence leaves no choice, the sentence decides."""
        return self._decide_in_sentence(site, Question.from_site(site, analysis))

    def _decide_in_sentence(self, site: Site, question: Question) -> Decision:
        if site.sighting is Sighting.AMBIGUOUS or question.support_verb_unit and site.left:
            return self.decide(question)
        return Decision(
            _UNRIVALLED[site.sighting], site.sighting.value, site.reason.value, question
        )
