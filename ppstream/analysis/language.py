"""What a language profile provides, and the steps that all languages share."""

import gc
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from importlib import import_module
from typing import Any

from ppstream.analysis.cleaning import clean
from ppstream.analysis.given_tags import GivenTags, Tokens
from ppstream.analysis.lexicon import Lexicon
from ppstream.analysis.segmenting import LANGUAGES
from ppstream.analysis.structure import (
    Analysis,
    Candidate,
    Keys,
    Site,
    Surroundings,
    Word,
    without_quotes,
)
from ppstream.analysis.wordlists import read_table

# Raise this with any change that makes the same sentence count differently.
ANALYSIS_VERSION = 1


class Language(ABC):
    name: str  # of its package
    lexicon: Lexicon

    def analyse(self, sentence: str | Tokens) -> Analysis:
        return self.analyse_all([sentence])[0]

    def analyse_all(self, sentences: list[str | Tokens]) -> list[Analysis]:
        """Stage by stage, which keeps each stage's tables in the processor's cache."""
        lexicon = self.lexicon
        split = [lexicon.forms(each) if isinstance(each, str) else each for each in sentences]
        tagged = [
            (lexicon.tag(each), False) if isinstance(each, list) else self._given_tags.words(each)
            for each in split
        ]
        analyses = []
        for words, trusted in tagged:
            analyses.append(self.parse(without_quotes(words), trust_tags=trusted))
            analyses[-1].tokens = len(words)
        return analyses

    def analyse_tokens(self, tokens: Tokens) -> tuple[Analysis, list[int]]:
        """Also gives the token that each word stands for, as quotation marks are no words."""
        words, trusted = self._given_tags.words(tokens)
        kept = [at for at, word in enumerate(words) if word.code != '"']
        return self.parse(without_quotes(words), trust_tags=trusted), kept

    @cached_property
    def _given_tags(self) -> GivenTags:
        return GivenTags(self.lexicon, read_table(self.name, "tag_synonyms.txt", None))

    @abstractmethod
    def parse(self, words: list[Word], *, trust_tags: bool = False) -> Analysis:
        """Chunks, clauses and PP sites of tagged words."""

    # The words of a query come without a sentence.

    def read_tuple(
        self, verb: str, noun: str, preposition: str, object: str
    ) -> tuple[str, Keys, tuple[str, str, Keys], Keys]:
        read_verb, read_noun, read_preposition = self._readers
        return read_verb(verb), read_noun(noun), read_preposition(preposition), read_noun(object)

    @cached_property
    def _readers(self) -> tuple[Callable[[str], Any], ...]:
        def reader(read: Callable[[str], Any], nothing: object) -> Callable[[str], Any]:
            @lru_cache(maxsize=50_000)
            def read_typed(text: str) -> Any:
                text = bare_word(text)
                return read(text) if text.strip(".… ") else nothing

            return read_typed

        return reader(self.verb, ""), reader(self.noun, ()), reader(self.preposition, ("", "", ()))

    @abstractmethod
    def verb(self, text: str) -> str:
        """The lemma under which a verb form is counted."""

    @abstractmethod
    def noun(self, text: str) -> Keys:
        """The keys under which a noun, name, number or pronoun is counted."""

    @abstractmethod
    def preposition(self, text: str) -> tuple[str, str, Keys]:
        """The base preposition, its form, and its object if the word contains one (darauf)."""

    def surroundings(self, site: Site, analysis: Analysis) -> Surroundings:
        """The context of a PP that follows a noun. A language can say far more than this."""
        assert site.left
        nearest = Candidate(site.left, [])
        return Surroundings([f"site={site.reason}"], [nearest], site.reason)

    def tuple_flags(
        self, written: Sequence[str], verb: str, noun: Keys, preposition: str, object: Keys
    ) -> list[str]:
        """Features of a query's words that matter in this language alone."""
        return []

    def is_support_verb_unit(self, verb: str, preposition: str, noun: str) -> bool:
        return False

    def verbs_behind(self, noun: str) -> list[str]:
        """Verbs from which the noun may be derived (slide 40). Some may not exist."""
        return []

    def likeliest(self, text: str, tags: Sequence[str], fallback: str) -> Word:
        """The likeliest reading of a lone word among these tags."""
        tagger, spelling = self.lexicon.tagger, self.lexicon.form(text).spelling
        scores = tagger.scores(spelling) if spelling else {}
        possible = [tag for tag in tags if tagger.ids[tag] in scores]
        best = max(possible, key=lambda tag: scores[tagger.ids[tag]], default=fallback)
        return self.lexicon.reading(text, best)


def bare_word(text: str) -> str:
    """A typed word as a text would have it, where the tokenizer takes off the punctuation."""
    if text.isalpha():
        return text
    return " ".join(clean(text).replace('"', " ").split()).strip(" ,;:!?()")


@cache
def load_language(code: str) -> Language:
    name = LANGUAGES[code][0]
    profile = getattr(import_module(f"ppstream.analysis.{name}.profile"), name.capitalize())
    # The model is a million small objects that stay for good: collecting them only costs time.
    enabled = gc.isenabled()
    gc.disable()
    try:
        language: Language = profile()
        return language
    finally:
        if enabled:
            gc.enable()
