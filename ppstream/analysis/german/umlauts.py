"""Reads ae, oe, ue and ss as ä, ö, ü and ß, where only that makes a word of the dictionary."""

import re
from typing import Final, final

from ppstream.analysis.german.adjectives import adjective_lemma
from ppstream.analysis.german.agreement import ending_of
from ppstream.analysis.german.compounds import Compounds
from ppstream.analysis.german.dictionary import ADJECTIVES, NOUNS, PLACES, VERBS, Dictionary
from ppstream.analysis.german.names import Names
from ppstream.analysis.german.prepositions import GOVERNED, PRONOMINAL_ADVERBS
from ppstream.analysis.german.spelling import fold
from ppstream.analysis.tagging.tagger import Tagger

_LETTERS: Final = dict(zip("aouAOU", "äöüÄÖÜ", strict=True))
_PAIRS: Final = re.compile("[aoAO]e|(?<![qQ])[uU]e").finditer
_HAS_PAIR: Final = re.compile("e(?<=[aouAOU]e)").search  # a quick first look
_MOST_PAIRS: Final = 4  # Rueckfuehrungsuebereinkuenfte
_HAS_UMLAUT: Final = re.compile("[äöüÄÖÜ]").search
_LONG_VOWEL_AND_SS: Final = re.compile("(?:[aouäöü]|ie|ei)ss").search
_ACRONYM: Final = re.compile("(?:[AOU]e|[A-Z]){3,}").fullmatch  # SPOe, OeBB
# A word with a German suffix is no name, so its pairs are umlauts wherever they can well be.
_DERIVED: Final = re.compile(
    r"""[a-z]+ (?: (?:ig|lich|isch|bar|aer) (?:e[mnrs]?)? | waerts | ueber )   # vierkoepfige
      | .{4,} (?: ung|heit|keit|schaft|taet ) (?:en)?                          # Einmuetigkeit""",
    re.VERBOSE,
).fullmatch
_SURE_PAIR: Final = re.compile("[aoAO]e|(?<![aeqAEQ])[uU]e(?!ll|nz)").sub
_SMALL_WORDS: Final = frozenset([*GOVERNED, *PRONOMINAL_ADVERBS])
_KNOWN_STEM: Final = 8.0  # how much more likely the tagger finds a word with one, as a logarithm
_SURE: Final = 99  # above any weight
_COMMON: Final = 7  # the weight of a noun that outweighs a name: Buerger


@final
class Umlauts:
    def __init__(
        self, dictionary: Dictionary, compounds: Compounds, names: Names, tagger: Tagger
    ) -> None:
        """The tagger knows the function words and some stems that the dictionary lacks."""
        self._dictionary = dictionary
        self._compounds = compounds
        self._names = names
        self._tagger = tagger

    def restored(self, word: str) -> str:
        """The word has been folded."""
        if _HAS_PAIR(word):
            if "-" in word:
                return "-".join([self.restored(part) for part in word.split("-")])
            word = word if _HAS_UMLAUT(word) else self._with_umlauts(word)
        return self._with_sharp_s(word) if "ss" in word else word

    def weight(self, word: str) -> int:
        """Of a whole word that is not only someone's name; -1 if there is no such word."""
        lower, get = word.lower(), self._dictionary.get
        if lower in self._tagger.frequent_words or lower in _SMALL_WORDS:
            return _SURE
        stem = lower.removesuffix(ending_of(lower))
        entries = [*get(NOUNS, lower), *get(VERBS, lower), *get(ADJECTIVES, stem)]
        entries += get(PLACES, lower) or get(PLACES, lower.removesuffix("er").removesuffix("s"))
        if entries:
            return max([each.weight for each in entries])
        return 0 if adjective_lemma(self._dictionary, lower, True) else -1

    def _with_sharp_s(self, word: str) -> str:
        """What the stems of `fold` leave: sass, mutmasslich. The dictionary has the nouns."""
        found = _LONG_VOWEL_AND_SS(word) if word.islower() else None
        if found is None:
            return word
        sharp = fold(f"{word[: found.end() - 2]}ß{word[found.end() :]}")
        own = self.weight(word)
        return sharp if own < _SURE and self.weight(sharp) >= max(own, 0) else word

    def _with_umlauts(self, word: str) -> str:
        if _ACRONYM(word):
            return _spellings(word)[-1]
        if self.weight(word) == _SURE:
            return word
        spellings = _spellings(word)
        # The dictionary has a few forms in both spellings, so a tie goes to the umlaut.
        whole = max(spellings[::-1], key=self.weight)
        if self._names.is_listed(word):
            nouns = self._dictionary.get(NOUNS, whole.lower())
            return whole if nouns and nouns[0].weight >= _COMMON else word
        if self.weight(whole) >= 0:
            return whole
        weights = [self._compounds.weight(each.lower()) for each in spellings]
        if max(weights) > 0:
            return spellings[weights.index(max(weights))]
        plain = fold(_SURE_PAIR(lambda pair: _LETTERS[pair[0][0]], word))
        is_better = plain != word and (
            bool(_DERIVED(word)) or self._score(plain) > self._score(word) + _KNOWN_STEM
        )
        return plain if is_better else word

    def _score(self, word: str) -> float:
        return max(self._tagger.scores(word).values(), default=-99.0)


def _spellings(word: str) -> list[str]:
    """With none, some or all of the pairs as umlauts: Steuererhoehung has two, and one umlaut."""
    starts = [pair.start() for pair in _PAIRS(word)]
    spellings = [word]
    for at in starts[::-1] if len(starts) <= _MOST_PAIRS else []:
        spellings += [each[:at] + _LETTERS[each[at]] + each[at + 2 :] for each in spellings]
    return [fold(each) for each in spellings]
