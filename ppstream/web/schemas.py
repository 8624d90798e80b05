"""The shapes of requests and answers. The OpenAPI document is made from them."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from ppstream.api import Attachment
from ppstream.explore.results import Example
from ppstream.web.limits import MAX_RESULTS, MAX_TEXT

Kind = Literal["noun", "verb", "adjective"]
HeadKind = Literal[Kind, "pronoun"]
_SENTENCE = "Die Anwohner warten auf eine Antwort aus dem Rathaus."


class Problem(BaseModel):
    error: str = Field(description="The cause and the fix.")
    suggestions: list[str] = Field(description="Near matches for an unknown word.")


class Text(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(max_length=MAX_TEXT, examples=[_SENTENCE])
    method: str | None = Field(None, max_length=50, description="Default: the server's.")
    min_confidence: float = Field(0, ge=0, le=1, description="Abstain below this confidence.")


class ChosenPP(Text):
    pp: int = Field(ge=0, description="Its place in the `pps` of /api/annotate.", examples=[1])
    limit: int = Field(3, ge=1, le=MAX_RESULTS)


class Sides(BaseModel):
    noun: list[Example]
    verb: list[Example]
    adjective: list[Example] = []


class Rival(BaseModel):
    kind: HeadKind
    lemma: str


class Reading(BaseModel):
    verb: str
    noun: list[str] = Field(description="The lemma, then its compound head or class.")
    preposition: str
    object: list[str]


class Decision(BaseModel):
    attachment: Attachment | None = Field(description="Null if the method abstains.")
    confidence: float | None = Field(description="The probability that the answer is right.")
    level: str = Field(description="The step of the method that decided.")
    reason: str
    reading: Reading
    evidence: list[dict[str, Any]] = Field(description="Each method has its own columns.")
    rivals: list[Rival] = Field(description="Whom positive and negative weights speak for.")


class Answer(Decision):
    examples: Sides


class Span(BaseModel):
    start: int = Field(description="Offsets count code points, not UTF-16 units.")
    end: int


class Head(Span):
    lemma: str


class Word(Head):
    kind: Kind


class Option(Head):
    kind: HeadKind
    probability: float


class PP(Decision, Span):
    text: str
    head: Head | None
    case: Literal["acc", "dat", "gen"] | None
    options: list[Option] = Field(description="The likely heads, if the method weighs them.")


class Annotation(BaseModel):
    pps: list[PP]
    sentences: list[Span]
    words: list[Word] = Field(
        description="The nouns, full verbs and adjectives that can have a profile."
    )
    is_foreign: bool = Field(description="A sentence seems not to be in the store's language.")


class Lookup(BaseModel):
    word: str
    kind: Kind
    preposition: str = Field(description="If one was typed after the word.")
    suggestions: list[str] = Field(description="If the word looks like a slip of the finger.")
    object: str = Field(description="The PP's noun, if one was typed too.")


class Stats(BaseModel):
    has_store: bool = Field(description="False before the first ingest.")
    language: str
    methods: list[str]
    max_text: int = Field(MAX_TEXT, description="The longest text that can be annotated.")
    sentences: int = 0
    tokens: int = 0
    nouns: int = 0
    verbs: int = 0
    sure_noun_pps: int = 0
    sure_verb_pps: int = 0
    ambiguous_pps: int = 0
