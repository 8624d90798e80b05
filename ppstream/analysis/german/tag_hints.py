"""What a word's shape and the word lists say about its tags, where the tagger would guess ill."""

import re
from collections.abc import Sequence
from math import log
from typing import Final, final

from ppstream.analysis.german import prepositions
from ppstream.analysis.german.adjectives import adjective_lemma
from ppstream.analysis.german.dictionary import Dictionary
from ppstream.analysis.german.names import Names
from ppstream.analysis.german.nouns import Nouns
from ppstream.analysis.german.scores import SCORE
from ppstream.analysis.german.speller import NOMINAL_TAGS, is_handle
from ppstream.analysis.german.spelling import fold
from ppstream.analysis.german.verbs import tags_of
from ppstream.analysis.tagging.tagger import Tagger
from ppstream.analysis.user_words import UserWord

_TAGS_OF_KIND: Final = {  # of the user's words; any other kind is a name
    "noun": ["NN"],
    "verb": ["VV(FIN)", "VV(INF)", "VV(PP)", "VV(IZU)"],
    "adjective": ["ADJ(A)", "ADJ(D)"],
}
_NOMINAL_SHAPE: Final = re.compile(
    r"""[\da-z] .* - [A-ZÄÖÜ] [a-zäöüß]+   # 1960er-Jahren
      | [A-Z] [\w-]* - \d+              # F-35
      | [a-z] [A-Z] \w+                 # iPhone
      | [\w-]{2,} \. [a-z]{2,4}         # tagesschau.de""",
    re.VERBOSE,
).fullmatch
_RARE_WORD: Final = log(1e-5)
_LONG_WORD: Final = 8  # letters


def settled_tags(own: Sequence[UserWord], tagger: Tagger) -> dict[str, set[int]]:
    return {
        fold(form): {tagger.ids[tag] for tag in _TAGS_OF_KIND.get(word.kind, ["NE"])}
        for word in own
        for form in word.forms
        if word.kind != "whole"
    }


@final
class TagHints:
    def __init__(self, dictionary: Dictionary, nouns: Nouns, names: Names, tagger: Tagger) -> None:
        self._dictionary = dictionary
        self._nouns = nouns
        self._names = names
        self._tagger = tagger

    def by_shape(self, spelling: str) -> set[int] | None:
        """The only tags that the word can have"""
        ids, lower = self._tagger.ids, spelling.lower()
        is_capitalised = spelling.isalpha() and spelling[0].isupper()
        if self._names.is_certain(spelling) or (not is_capitalised and _NOMINAL_SHAPE(spelling)):
            return {ids["NE"], ids["NN"]}  # Google is no form of googeln
        if is_handle(spelling):
            return {ids["NE"]}
        if SCORE(spelling):
            return {ids["CARD"]}
        if spelling == "a":  # § 28 a
            return {ids["XY"]}
        if is_capitalised and len(lower) >= _LONG_WORD and lower not in self._tagger.frequent_words:
            # Most new forms are such nouns, and the tagger's guess is what they cost.
            is_noun = self._nouns.compounds.ends_in_plain_noun(lower)
            if is_noun and not self._names.may_be_compound_name(spelling):
                return {ids["NN"]}
        return None

    def further(self, spelling: str) -> dict[int, float] | None:
        """The tags that the tagger misses, with log P(word, tag)"""
        ids, lower = self._tagger.ids, spelling.lower()
        if lower not in prepositions.UNMISTAKABLE:
            return self._as_verb(spelling) if spelling == lower else None
        if ids["APPR"] in self._tagger.scores(lower):
            return None
        return {ids["APPR"]: _RARE_WORD, ids["ADV"]: _RARE_WORD}  # the second: anstelle von

    def _as_verb(self, form: str) -> dict[int, float] | None:
        """The tagger ignores case in its lists, so it has punkten only as a form of Punkt."""
        tagger, tags = self._tagger, tags_of(self._dictionary, form)
        if not tags or tagger.likeliest(form) not in NOMINAL_TAGS:
            return None
        scores = tagger.scores(form)
        if tagger.ids["ADJ(A)"] in scores and adjective_lemma(self._dictionary, form, True):
            return None
        best = max(scores.values(), default=_RARE_WORD)  # then the lack of a capital decides
        return {tagger.ids[tag]: best for tag in tags}
