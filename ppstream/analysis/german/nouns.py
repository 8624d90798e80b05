"""A noun's lemma, and the more general word that it counts under too (slides 33 and 34)."""

import re

from ppstream.analysis.german.spelling import fold, without_umlaut
from ppstream.analysis.tagging.tagger import Morphemes, Tagger
from ppstream.analysis.wordlists import read_table

_DIMINUTIVES = {k.lower(): v[0].lower() for k, v in read_table("german", "diminutives.txt").items()}
# Slide 34's weak prefixes: they change the rank of a thing, not its prepositions.
_WEAK_PREFIX = re.compile(
    "vize|ex|haupt|co|super|mega|pseudo|gesamt|sonder|nicht|höchst|mindest"
).match
# These spell nouns, but are suffixes or the second half of a word that is no compound.
_NO_HEAD = frozenset(
    "schaft tum heit keit ung nis sal ling lein chen ion ismus ist ent ant tion ation ment mente "
    "ei ine ette age eur ur tur ier ern ten gen ger ter ner der sen ren len ler ende inn halt "
    "hundert".split()
)
# After a verb's prefix or particle, the rest is no head: an Einsatz is no Satz.
_NO_MODIFIER = frozenset(
    "ver ent zer miss wider pro kon inter trans ab an auf aus bei durch ein fort gegen her hin "
    "mit nach rück über um unter vor weg wieder zu zurück zusammen".split()
)
# Log probabilities among HanTa's nouns. Chance splits rely on rare words: Verb|raucher.
_FREQUENT, _FAMILIAR = -7.5, -10.0
# Not every -in: Termin, Benzin
_FEMININE_ENDINGS = tuple(
    "erin entin antin istin orin eurin ärin atin ogin afin ärztin kollegin chefin freundin kundin "
    "königin anwältin expertin zeugin wirtin".split()
)
_JOINTS = ("", "s", "es", "n", "en", "e", "er")
_INFINITIVE = re.compile(r".{3,}(?:en|[lr]n)").fullmatch


class Nouns:
    def __init__(self, tagger: Tagger) -> None:
        self._tagger = tagger
        ids, morphemes = tagger.ids, tagger.model.morphemes
        self._noun, self._infinitive = ids["NN"], ids["VV(INF)"]
        self._ending = ids["SUF_NN"]
        self._known = morphemes[self._noun]
        self._heads = {ids[name] for name in ("NN", "NN_VAR", "NN_VAR_EL", "NN_IRR", "ACR_NN")}
        self._modifiers = [morphemes[ids[name]] for name in ("NN", "ADJ", "NN_VAR")]

    def read(self, spelling: str) -> tuple[str, str]:
        """The lemma and its head: Forschungsinstituts gives Forschungsinstitut and Institut."""
        front, hyphen, last = spelling.rpartition("-")
        if hyphen and len(last) > 1 and last.isalpha():
            lemma, head = self.read(last)
            return front + hyphen + (lemma if last[0].isupper() else lemma.lower()), head
        if (
            spelling.isupper() and len(spelling) > 4 and self._is_noun(spelling)
        ):  # a headline's capitals
            return self.read(spelling.capitalize())
        if not spelling.isalpha() or not spelling[1:].islower():
            acronym = spelling[:-1] if re.fullmatch("[A-Z]{2,}s", spelling) else spelling
            return acronym, acronym
        morphemes = self._tagger.known_morphemes(spelling, self._noun)
        if not morphemes and self._is_infinitive(spelling):
            return spelling.capitalize(), self.nominalisation(spelling)
        morphemes = morphemes or self._tagger.morphemes(spelling, self._noun)
        lemma = fold(self._tagger.lemma(spelling, self._noun, morphemes)).capitalize()
        if self._is_uninflected(spelling, morphemes):
            lemma = spelling.capitalize()
        return lemma, self._head(lemma.lower(), morphemes).capitalize()

    def nominalisation(self, infinitive: str) -> str:
        """das Zusammenschalten counts as Zusammenschaltung, where such a noun can be formed."""
        lower = infinitive.lower()
        stem = lower[:-3] + "l" if lower.endswith("eln") else lower.removesuffix("n")
        noun = stem.removesuffix("e") + "ung"
        formable = (
            lower not in self._known
            and any(  # das Verhalten is a noun in its own right
                noun[start:] in self._known and noun[:start] not in ("ver", "be", "er")
                for start in range(len(noun) - 5)
            )
        )
        return (noun if formable else lower).capitalize()

    def masculine(self, stem: str) -> str:
        """What precedes -in as a word of its own: Ärzt gives Arzt, Kolleg gives Kollege."""

        def familiarity(word: str) -> tuple[int, float]:
            lower = word.lower()
            for start in range(len(lower) - 2):
                if lower[start:] in self._known:
                    return -start, self._known[lower[start:]]
            return -len(word), 0.0

        plain = without_umlaut(stem)
        return max((stem, stem + "e", plain, plain + "e"), key=familiarity)

    def _is_uninflected(self, word: str, morphemes: Morphemes) -> bool:
        """HanTa takes an ending off Einfluss and Kriegsende."""
        if len(morphemes) < 2 or morphemes[-1][1] != self._ending:
            return False
        stem, whole = morphemes[-2][0], morphemes[-2][0] + morphemes[-1][0]
        return (
            word.endswith("ss") or self._known.get(whole, -99.0) > self._known.get(stem, -99.0) + 2
        )

    def _is_noun(self, word: str) -> bool:
        return word.isalpha() and bool(self._tagger.known_morphemes(word, self._noun))

    def _is_infinitive(self, word: str) -> bool:
        return bool(_INFINITIVE(word) and self._tagger.known_morphemes(word, self._infinitive))

    def _head(self, lemma: str, morphemes: Morphemes) -> str:
        start = position = 0
        for text, tag in morphemes:
            if tag in self._heads and position >= 2 and self._can_head(lemma, position):
                start = position
            position += len(text)
        if lemma.endswith(_FEMININE_ENDINGS):
            return self._reduce(self.masculine(lemma[start:-2]))
        return self._reduce(lemma[start:])

    def _can_head(self, lemma: str, start: int) -> bool:
        head = lemma[start:]
        return (
            len(head) > 2
            and lemma[:start] not in _NO_MODIFIER
            and (head not in _NO_HEAD or head == "ende" and lemma[start - 1] in "ns")
        )

    def _reduce(self, word: str) -> str:
        """Goes on where HanTa stops, as it lists frequent compounds whole."""
        if word.endswith(("chen", "lein")):
            return self._base_of_diminutive(word)
        prefix = _WEAK_PREFIX(word)
        if (
            prefix
            and len(rest := word[prefix.end() :]) > (4 if prefix.end() < 4 else 2)
            and rest in self._known
        ):
            return self._reduce(rest)
        for start in range(3, len(word) - 2):
            head = word[start:]
            if head in self._known and self._is_compound(word, start):
                return self._reduce(head)
        return word

    def _is_compound(self, word: str, start: int) -> bool:
        modifier, head = word[:start], word[start:]
        needed = _FREQUENT if len(head) == 3 else _FAMILIAR
        if self._known[head] < needed or not self._can_head(word, start):
            return False
        stems = [modifier.removesuffix(joint) for joint in _JOINTS if modifier.endswith(joint)]
        return any(
            len(stem) > 2 and known.get(stem, -99.0) > (_FREQUENT if len(stem) == 3 else _FAMILIAR)
            for stem in (*stems, modifier + "e")
            for known in self._modifiers
        )

    def _base_of_diminutive(self, word: str) -> str:
        for start in range(len(word) - 5):
            if word[start:] in _DIMINUTIVES:
                return _DIMINUTIVES[word[start:]]
        stem = word[:-4]
        plain = without_umlaut(stem)
        if len(stem) > 3 and stem[-1] not in "aeiou":  # not Zeichen, Kuchen
            for base in (plain, plain + "e", plain + "en", stem):
                if base in self._known:
                    return base
        return word
