"""A noun's lemma, and the more general word that it counts under too (slides 33 and 34).

No word is invented: an unknown noun inflects like the known word or suffix that it ends in, or else
stays as it is written.
"""

import re
from typing import Final, final

from mypy_extensions import mypyc_attr

from ppstream.analysis.german.adjectives import adjective_lemma
from ppstream.analysis.german.agreement import ANY, GENITIVE, adjective_cells, cells, ending_of
from ppstream.analysis.german.compounds import Compounds
from ppstream.analysis.german.dictionary import NOUNS, UNDECLINED, VERBS, Dictionary
from ppstream.analysis.german.spelling import without_umlaut
from ppstream.analysis.german.verbs import is_infinitive, is_prefix
from ppstream.analysis.wordlists import read_table

NOUN_CLASSES: Final = read_table("german", "noun_classes.txt", None)
_DIMINUTIVES: Final = {
    form.lower(): bases[0].lower()
    for form, bases in read_table("german", "diminutives.txt").items()
}
_INFINITIVE: Final = cells("nom.n acc.n dat.n")
_MASCULINE: Final = cells("nom.m")
# Each suffix with a known word that declines as all words in it do
_SUFFIXES: Final = {
    "ung": "zeitung",
    "heit": "freiheit",
    "keit": "fähigkeit",
    "schaft": "mannschaft",
    "ion": "nation",
    "tät": "qualität",
    "ismus": "organismus",
    "ist": "polizist",
    "erin": "lehrerin",
    "tin": "studentin",
    "nis": "ergebnis",
    "ling": "flüchtling",
    "ator": "senator",
    "eur": "ingenieur",
    "enz": "konferenz",
    "erei": "bäckerei",
    "logie": "technologie",
    "loge": "biologe",
    "ler": "künstler",
    "iker": "politiker",
    "aner": "amerikaner",
    "ierer": "verlierer",
}
_MAY_BE_DERIVED: Final = re.compile("|".join([suffix[:3] for suffix in _SUFFIXES])).search
_USUAL: Final = 6  # the weight of Schaltung, which makes Zusammenschaltung a word
_ATTESTED: Final = 4  # the weight below which a listed verb may be none: bussen
_FAR_COMMONER: Final = 8  # in weight; few uses of a verb are as a noun
_SURNAME: Final = 9  # letters; few are longer
_SURE_HEAD: Final = 6  # letters; a shorter one may be chance, as in Kontin|gent
_DECADE: Final = re.compile(r"\d+0er-Jahr").fullmatch  # it has no singular
_ACRONYM_PLURAL: Final = re.compile("(.*[A-ZÄÖÜ])'?s").fullmatch  # CDs, GmbHs, PC's


@final
@mypyc_attr(acyclic=True)
class Noun:
    def __init__(self, lemma: str, head: str, cells: int, is_known: bool = True) -> None:
        self.lemma = lemma
        self.head = head
        self.cells = cells
        self.is_known = is_known


def adjectival(word: str) -> Noun:
    """der Geimpfte, ein Geimpfter"""
    lemma = word.removesuffix(ending_of(word)) + "e" if ending_of(word) else word
    return Noun(lemma, lemma, adjective_cells(word, True))


class Nouns:
    def __init__(self, dictionary: Dictionary, whole: frozenset[str]) -> None:
        self._dictionary = dictionary
        self.compounds = Compounds(dictionary, whole)
        self._whole = whole

    def is_listed(self, spelling: str) -> bool:
        """Whether the dictionary has the form as a whole, as a noun or as a verb's infinitive."""
        lower = spelling.lower()
        return bool(self._dictionary.get(NOUNS, lower)) or self._dictionary.has_lemma(VERBS, lower)

    def read(self, spelling: str) -> list[Noun]:
        """The likeliest first. Forschungsinstituts gives Forschungsinstitut and Institut."""
        at = spelling.rfind("-")
        if 0 <= at < len(spelling) - 2 and spelling[at + 1 :].isalpha():
            return self._hyphenated(spelling[:at], spelling[at + 1 :])
        if spelling.endswith("s") and (plural := _ACRONYM_PLURAL(spelling)):
            return [Noun(plural[1], plural[1], ANY)]
        if (
            spelling.isupper()
            and len(spelling) > 4
            and self.is_listed(spelling)
            or spelling.islower()
        ):
            spelling = spelling.capitalize()
        if spelling.isupper() or not spelling.isalpha():
            return [Noun(spelling, spelling, ANY, False)]
        return self._inflected(spelling) or [Noun(spelling, spelling, ANY, False)]

    def masculine(self, stem: str) -> Noun | None:
        """What precedes -in as a word of its own: Ärzt gives Arzt, Kolleg gives Kollege."""
        plain = without_umlaut(stem)
        for word in stem, stem + "e", plain, plain + "e":
            for noun in self.read(word):
                if noun.is_known and noun.lemma == word and noun.cells & _MASCULINE:
                    return noun
        return None

    def _hyphenated(self, front: str, last: str) -> list[Noun]:
        word = f"{front}-{last}"
        if last.islower() and (entries := self._dictionary.get(NOUNS, word.lower())):  # Start-ups
            return [Noun(each.lemma(word), each.lemma(word), each.cells) for each in entries]
        nouns = self.read(last)
        for noun in nouns:
            noun.lemma = f"{front}-{noun.lemma.lower() if last.islower() else noun.lemma}"
            if _DECADE(noun.lemma):
                noun.lemma += "e"
            if noun.lemma.lower() in self._whole:
                noun.head = noun.lemma
        return nouns

    def _inflected(self, word: str) -> list[Noun]:
        lower = word.lower()
        if len(lower) != len(word):
            return []
        nouns = self._like(word, lower)
        if is_infinitive(self._dictionary, lower) and all(noun.lemma != word for noun in nouns):
            nouns.append(self._infinitive(word, _INFINITIVE))
        if nouns:
            return nouns
        if lower.endswith("ns") and is_infinitive(self._dictionary, lower[:-1]):
            return [self._infinitive(word[:-1], GENITIVE)]
        if ending_of(lower) and adjective_lemma(self._dictionary, lower, True):
            return [adjectival(word)]
        start = 0 if self._is_surely_derived(lower) else self.compounds.last_part(lower)
        nouns = self._like(word, lower[start:]) if start else self._derived(word, lower)
        if start and lower.endswith("n"):
            nouns = self._with_activity(word, lower[start:], nouns)
        if start and len(lower) - start >= _SURE_HEAD:
            return nouns
        listed = self._like(word, lower, UNDECLINED)
        if listed and len(lower) <= _SURNAME and lower == listed[0].lemma.lower() + "en":
            listed[0].is_known = False  # it may as well be a name: Drosten
        return listed if listed and not (nouns and nouns[0].lemma == listed[0].lemma) else nouns

    def _with_activity(self, word: str, last: str, nouns: list[Noun]) -> list[Noun]:
        """A compound's last part may be an infinitive too: die Krankentragen, das Maskentragen."""
        verb = self._dictionary.as_lemma(VERBS, last)
        if verb is None or verb.weight < _ATTESTED or any(noun.lemma == word for noun in nouns):
            return nouns
        activity = Noun(word, self._infinitive(last.capitalize(), _INFINITIVE).head, _INFINITIVE)
        is_likelier = verb.weight >= self._dictionary.get(NOUNS, last)[0].weight + _FAR_COMMONER
        return [activity, *nouns] if is_likelier else [*nouns, activity]

    def _like(self, word: str, form: str, part: str = NOUNS) -> list[Noun]:
        """The word's readings if it inflects as this form does."""
        nouns = []
        for entry in self._dictionary.get(part, form):
            lemma = entry.lemma(word)
            if lemma != word and word[0].isupper():  # Äpfel
                lemma = lemma[0].upper() + lemma[1:]
            lower = lemma.lower()
            head = self._general(lower)
            nouns.append(Noun(lemma, lemma if head == lower else head.capitalize(), entry.cells))
        return nouns

    def _is_surely_derived(self, lower: str) -> bool:
        """Bezwingerinnen are no Rinnen, and Synchronisierungen no Rungen."""
        stem = lower.removesuffix("ungen").removesuffix("erinnen")
        return stem != lower and is_infinitive(self._dictionary, stem + "en")

    def _derived(self, word: str, lower: str) -> list[Noun]:
        if not _MAY_BE_DERIVED(lower, 3):
            return []
        for suffix, model in _SUFFIXES.items():
            start = lower.rfind(suffix[:3], -len(suffix) - 3)
            if start > 2:
                form = model.removesuffix(suffix) + lower[start:]
                entries = self._dictionary.get(NOUNS, form)
                if entries and entries[0].lemma(form) == model:
                    return self._like(word, form)[:1]
        return []

    def _general(self, lemma: str) -> str:
        head: str = self.compounds.head(lemma)
        if head in self._whole:
            return head
        if head.endswith(("chen", "lein")):
            return self._base_of_diminutive(head)
        masculine = self._is_feminine(head) and self.masculine(lemma[:-2].capitalize())
        return masculine.head.lower() if masculine else head

    def _is_feminine(self, lemma: str) -> bool:
        """Not every -in: Termin, Benzin."""
        return lemma.endswith("erin") or (
            lemma.endswith("in") and bool(self._dictionary.get(NOUNS, lemma + "nen"))
        )

    def _infinitive(self, word: str, allowed: int) -> Noun:
        """das Zusammenschalten counts as Zusammenschaltung, where such a noun can be formed."""
        stem = word[:-3] + "l" if word.endswith("eln") else word[:-1]
        noun = stem.removesuffix("e") + "ung"
        lower, get = noun.lower(), self._dictionary.get
        formable = any(
            not start
            or (is_prefix(lower[:start]) and get(NOUNS, lower[start:])[0].weight >= _USUAL)
            for start in self._dictionary.last_parts(NOUNS, lower)
        )
        return Noun(word, noun if formable else word, allowed)

    def _base_of_diminutive(self, word: str) -> str:
        for start in range(len(word) - 5):
            if word[start:] in _DIMINUTIVES:
                return _DIMINUTIVES[word[start:]]
        stem = word[:-4]
        plain = without_umlaut(stem)
        if len(stem) > 3 and stem[-1] not in "aeiou":  # not Zeichen, Kuchen
            for base in (stem, plain, plain + "e", plain + "en"):
                if self._dictionary.has_lemma(NOUNS, base):
                    return base
        return word
