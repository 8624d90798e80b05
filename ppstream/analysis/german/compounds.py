"""Splits compounds by the dictionary. Of several splits, that with the commonest parts wins."""

from functools import lru_cache
from typing import Final

from ppstream.analysis.german.adjectives import adjective_lemma
from ppstream.analysis.german.agreement import NOMINATIVE, PLURAL, SINGULAR, ending_of
from ppstream.analysis.german.dictionary import (
    ADJECTIVES,
    NOUNS,
    PLACES,
    SURNAMES,
    VERBS,
    Dictionary,
)
from ppstream.analysis.german.verbs import is_prefix
from ppstream.analysis.wordlists import read_words

_WHOLE: Final = frozenset(word.lower() for word in read_words("german", "whole_words.txt"))
# These spell nouns, but are suffixes or the second half of a word that is no compound.
_NO_HEAD: Final = frozenset(
    "schaft tum heit keit ung nis sal ling lein chen ion ismus ist ent ant tion ation ment mente "
    "ei ine ette age eur ur tur ier ern ten gen ger ter ner der sen ren len ler inn halt graf "
    "loge los lose ale ade ise ose ode ole one eis ast art ende rin lin tin tor sie tät ration "
    "nation alt mal sein arier sachse nische haber tee port "
    "ding ich ente elle leiche oleum schall amme".split()
)
_HEAD_AFTER_JOINT: Final = frozenset(["ende", "art", "tor", "eis"])  # Kriegsende, but Legende
_NOUN_PREFIXES: Final = frozenset("ge un ur pro kon inter trans".split())
# Slide 34's weak prefixes, which change a thing's rank and not its prepositions, and their kin.
_PREFIXES: Final = frozenset(
    "vize ex haupt co super mega pseudo gesamt sonder nicht höchst mindest selbst außen innen "
    "binnen neben zwischen mehr ober nieder erst zweit dritt zwei drei vier einzel doppel anti bio "
    "wohl fern eigen rund kilo "
    "öko euro cyber online elektro mikro makro mini multi agrar finanz corona".split()
)
# Weights are log2 of a frequency. Chance splits rely on short or rare words: Kata|strophe.
_SHORT: Final = 3  # letters
_LEAST_WEIGHT: Final = {3: 8, 4: 5}  # of a part with so many letters
_SEEN: Final = 2  # of a longer one
_RARER: Final = 4  # by how much a head may be rarer than its compound
_USUAL: Final = 6
_COMMON: Final = 10
_UNKNOWN: Final = -8
_LETTER: Final = 2  # what each letter of a head counts
_FURTHER_PART: Final = 4  # what each further part of a modifier costs
_UNAIDED: Final = 6  # letters; so long an ending is no chance, even after an unknown word


class Compounds:
    """All words are in lower case."""

    def __init__(self, dictionary: Dictionary, whole: frozenset[str]) -> None:
        self._dictionary = dictionary
        self._whole = _WHOLE | whole
        self._modifier = lru_cache(maxsize=30_000)(self._weigh_modifier)
        self.head = lru_cache(maxsize=20_000)(self._find_head)

    def last_part(self, word: str) -> int:
        """Where the known noun starts that an unknown one ends in; 0 if there is none."""
        best, best_score = 0, -99
        for start in self._splits(word):
            front, form = word[:start], word[start:]
            entry = self._dictionary.get(NOUNS, form)[0]
            lemma = entry.lemma(form)
            if not _can_head(front, lemma):
                continue
            modifier = self._modifier(front)
            if modifier == _UNKNOWN:
                least = _SEEN + 1 if len(lemma) >= _UNAIDED else _COMMON
                fits = min(len(lemma), start) > _SHORT and entry.weight >= least
            else:
                fits = len(lemma) > _SHORT or modifier + entry.weight > _COMMON + _SEEN
            score = modifier + entry.weight + _LETTER * len(lemma)
            if fits and score > best_score:
                best, best_score = start, score
        return best

    def weight(self, word: str) -> int:
        """How well a word splits into known parts, of whatever class; 0 if it does not."""
        best, stem = 0, word.removesuffix(ending_of(word))
        for part, form in [(NOUNS, word), (VERBS, word), (ADJECTIVES, stem)]:
            for start in self._dictionary.last_parts(part, form):
                size, weight = len(form) - start, self._weight(part, form[start:])
                if start < 2 or not (size >= _SHORT and _is_no_chance(form[start:], weight)):
                    continue
                modifier = self._modifier(form[:start])
                if modifier != _UNKNOWN:
                    best = max(best, _COMMON + modifier + weight + _LETTER * size)
                elif size >= _UNAIDED:
                    best = max(best, size)
        return best

    def ends_in_plain_noun(self, word: str) -> bool:
        """Whether it is a noun, or a known word and a usual noun, that is nothing else as well."""
        get = self._dictionary.get
        for start in self._dictionary.last_parts(NOUNS, word):
            front, form = word[:start], word[start:]
            least = _USUAL if start else _SEEN + 1
            if 0 < start <= _SHORT or len(form) < _UNAIDED or get(NOUNS, form)[0].weight < least:
                continue
            if form.removesuffix("n") in _NO_HEAD or get(VERBS, form) or get(SURNAMES, form):
                return False
            is_adjective = adjective_lemma(self._dictionary, form, True)
            if is_adjective or (not start and form.endswith("er")):  # Salzburger
                return False
            return not start or self._modifier(front) != _UNKNOWN
        return False

    def _find_head(self, lemma: str) -> str:
        """The last part that is no compound itself: Datenschutzgrundverordnung gives Verordnung."""
        if lemma in self._whole or self._is_derived(lemma):
            return lemma
        own = self._dictionary.as_lemma(NOUNS, lemma)
        genders = (own.cells & SINGULAR or PLURAL) & NOMINATIVE if own else NOMINATIVE
        best, best_score = lemma, -99
        for start in self._splits(lemma):
            front, form = lemma[:start], lemma[start:]
            if form in self._whole and len(form) >= _UNAIDED and not _is_prefix(front):
                return form
            # A compound has its head's gender. One that is always plural has a plural as its head.
            for entry in self._dictionary.get(NOUNS, form):
                if entry.cells & genders and (entry.lemma(form) == form or not genders & SINGULAR):
                    break
            else:
                continue
            head, is_prefixed = entry.lemma(form), _is_prefix(front)
            if not (is_prefixed or (_is_no_chance(form, entry.weight) and _can_head(front, head))):
                continue
            modifier = self._modifier(front)
            score = modifier + entry.weight + _LETTER * len(form)
            if is_prefixed:  # an Einsatz is no Satz, and Eintritt is no Eint|ritt
                head, score = lemma, score + _COMMON * (entry.weight > _RARER)
            elif (modifier == _UNKNOWN and not _needs_no_aid(front, form, entry.weight)) or (
                own and modifier < _COMMON and entry.weight < own.weight - _RARER
            ):
                continue
            if score > best_score:
                best, best_score = head, score
        return lemma if best == lemma else self.head(best)

    def _splits(self, word: str) -> list[int]:
        starts = self._dictionary.last_parts(NOUNS, word)
        return [start for start in starts if 1 < start <= len(word) - _SHORT]

    def _is_derived(self, lemma: str) -> bool:
        """Verbraucher and Bereitstellung come from verbs, and only seem to end in a noun."""
        for suffix in "er", "ung":
            if lemma.endswith(suffix):
                verbs = self._dictionary.get(VERBS, lemma.removesuffix(suffix) + "en")
                return bool(verbs) and verbs[0].weight >= _SEEN and not verbs[0].cut
        return False

    def _weigh_modifier(self, front: str) -> int:
        if front in _PREFIXES or _is_prefix(front):
            return _COMMON
        best = self._weigh_word(front)
        for start in range(_SHORT, len(front) - _SHORT + 1) if best == _UNKNOWN else range(0):
            if (last := self._weigh_word(front[start:])) != _UNKNOWN:
                best = max(best, min(last, self._modifier(front[:start])) - _FURTHER_PART)
        return best

    def _weigh_word(self, front: str) -> int:
        """With its joint (Arbeits), or without its ending (Schul, Schreib)."""
        weight = max(self._weight(NOUNS, front), self._weight(NOUNS, front + "e"))
        weight = max(weight, self._weight(ADJECTIVES, front))
        infinitive = front + ("n" if front.endswith(("e", "el", "er")) else "en")
        for verb in self._dictionary.get(VERBS, infinitive):
            weight = weight if verb.cut else max(weight, verb.weight)
        if len(front) > _SHORT + 1 and front.endswith("s"):
            weight = max(weight, self._weight(NOUNS, front[:-1]))
        if len(front) > _SHORT + 1 and (weight != _UNKNOWN or self._dictionary.get(PLACES, front)):
            return max(weight, 0)
        return weight if len(front) >= _SHORT and _is_no_chance(front, weight) else _UNKNOWN

    def _weight(self, part: str, form: str) -> int:
        inflections = self._dictionary.get(part, form)
        return inflections[0].weight if inflections else _UNKNOWN


def _is_prefix(front: str) -> bool:
    return front in _NOUN_PREFIXES or is_prefix(front)


def _needs_no_aid(front: str, head: str, weight: int) -> bool:
    return len(front) > _SHORT + 1 and len(head) >= _UNAIDED and weight > _LEAST_WEIGHT[_SHORT + 1]


def _is_no_chance(part: str, weight: int) -> bool:
    return weight >= _LEAST_WEIGHT.get(len(part), _SEEN)


def _can_head(front: str, head: str) -> bool:
    return head not in _NO_HEAD or (head in _HEAD_AFTER_JOINT and front[-1] in "ns")
