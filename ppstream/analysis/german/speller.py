"""The spelling in which the tagger and the dictionary see a token."""

import re
from collections.abc import Container
from typing import Final, final

from ppstream.analysis.german import prepositions
from ppstream.analysis.german.dictionary import ADJECTIVES, NOUNS, VERBS, Dictionary
from ppstream.analysis.german.names import Names
from ppstream.analysis.german.nouns import Nouns
from ppstream.analysis.german.orthography import ORTHOGRAPHY
from ppstream.analysis.german.spelling import GENDER_FORM, fold, one_gender
from ppstream.analysis.german.umlauts import Umlauts
from ppstream.analysis.tagging.tagger import Tagger

NOMINAL_TAGS: Final = frozenset(["NN", "NNI", "NE", "FM", "XY"])
FOOTNOTE_MARKS: Final = "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾*†"
PICTOGRAPH: Final = re.compile(
    r"""[®™‼⁉\u2190-\u21ff\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\ufe0f\U0001f000-\U0001faff] \W*
      | [:;] -? [()DP]+   # :-)""",
    re.VERBOSE,
).fullmatch
# HanTa's training text has only ASCII punctuation; other marks would pass for foreign words.
_ASCII_MARKS: Final = {"–": "-", "--": "-", "…": "...", "'": '"'} | dict(
    zip("[]{}", "()()", strict=True)
)
_SHORT_FORMS: Final = {
    "%": "Prozent",
    "€": "Euro",
    "$": "Dollar",
    "£": "Pfund",
    "§": "Paragraf",
    "§§": "Paragrafen",
    "‰": "Promille",
    **prepositions.SHORT_FORMS,
}
_LONGEST_ACRONYM: Final = 4  # letters, of one that no list has


@final
class Speller:
    def __init__(
        self,
        dictionary: Dictionary,
        nouns: Nouns,
        names: Names,
        tagger: Tagger,
        own: Container[str],
    ) -> None:
        """`own` has the user's forms, which keep their ae, oe and ue."""
        self._dictionary = dictionary
        self._names = names
        self._tagger = tagger
        self._own = own
        self._umlauts = Umlauts(dictionary, nouns.compounds, names, tagger)

    def spell(self, text: str) -> str:
        text = _SHORT_FORMS.get(text.lower(), text)
        if not text.isalpha():
            text = _ASCII_MARKS.get(text, text)
            if PICTOGRAPH(text):
                return '"'  # so that the tagger looks past it
            if text[0] == "-" and text[1:2].isalpha():  # Stromerzeugung und -verbrauch
                text = self._capitalised_if_noun(text[1:])
            if is_handle(text):
                return self._hashtag(text) if text[0] == "#" and text[1].isalpha() else text
            if len(bare := text.rstrip(FOOTNOTE_MARKS)) > 3:  # but km²
                text = bare
            text = one_gender(text)
        if ("I" in text or not text.isalpha()) and (marked := GENDER_FORM(text)):
            text = marked[1] + ("innen" if marked[2] else "in")
        text = fold(text)
        return text if text in self._own else self._umlauts.restored(text)

    def in_headline(self, capitals: str) -> str:
        """An acronym keeps its capitals."""
        word, get = self.spell(capitals.capitalize()), self._dictionary.get
        lower = word.lower()
        is_plain = lower in ORTHOGRAPHY.function_words or self._names.is_frequent_place(word)
        if self._names.is_listed(capitals) and not is_plain:
            return capitals
        is_word = (
            len(word) > _LONGEST_ACRONYM
            or bool(get(NOUNS, lower) or get(VERBS, lower) or get(ADJECTIVES, lower))
            or self._names.is_listed(word)
            or self._tagger.likeliest(lower) not in ("NE", "NN", "FM", "XY")
            and lower in self._tagger.frequent_words
        )
        return word.title() if is_word else capitals

    def _hashtag(self, text: str) -> str:
        """One that is a word is read as that: #Klima, #berlin. Others keep their mark."""
        word = self._capitalised_if_noun(self.spell(text[1:]))
        is_word = word.istitle() or word.isupper() or self._umlauts.weight(word) >= 0
        return word if is_word else text

    def _capitalised_if_noun(self, word: str) -> str:
        lower, capitalised = word.lower(), word[0].upper() + word[1:]
        is_noun = bool(self._dictionary.get(NOUNS, lower)) or self._names.is_usual(capitalised)
        return capitalised if is_noun and self._tagger.likeliest(lower) in NOMINAL_TAGS else word


def is_handle(text: str) -> bool:
    """Or a hashtag that still has its mark"""
    return text.startswith(("@", "#")) and text[1:].lstrip("_")[:1].isalnum()
