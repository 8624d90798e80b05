"""Which words are names, and their classes (slide 33): person, location, organisation."""

from collections.abc import Sequence
from typing import Final

from ppstream.analysis import classes as c
from ppstream.analysis.german.agreement import ANY, GENITIVE, NOMINATIVE, PLURAL, SINGULAR, cells
from ppstream.analysis.german.dictionary import GIVEN_NAMES, PLACES, SURNAMES, Dictionary
from ppstream.analysis.german.nouns import NOUN_CLASSES
from ppstream.analysis.german.prepositions import GOVERNED
from ppstream.analysis.german.spelling import fold
from ppstream.analysis.lexicon import fits_key
from ppstream.analysis.user_words import NAME_KINDS, UserWord
from ppstream.analysis.wordlists import read_table
from ppstream.analysis.words import LOCATION, NAME, ORGANISATION, PERSON, Keys, Word

CLASS_OF_ROLE: Final = {"title": PERSON, "place": LOCATION, "organisation": ORGANISATION}
PLACE_PREPOSITIONS: Final = frozenset(["in", "nach", "aus", "nahe"])
_MASCULINE: Final = cells("m")
_NEUTER: Final = cells("n")
LEGAL_FORMS: Final = frozenset(NOUN_CLASSES["legal-form"])
TOWN_ENDINGS: Final = tuple(NOUN_CLASSES["town-ending"])
_PLACE_ENDINGS: Final = (*NOUN_CLASSES["place-ending"], *TOWN_ENDINGS)
_PLURALS: Final = frozenset(NOUN_CLASSES["plural-name"])
# The last words of English names, with those names' classes
ENGLISH_HEADS: Final = {
    word: kind
    for kind in (LOCATION, ORGANISATION, NAME)
    for word in NOUN_CLASSES[f"english-{kind[1:-1]}"]
}
_SHORT_NAME: Final = 3  # letters; the dictionary has so many that Sars seems a genitive
_NOUNS_TOO: Final = frozenset(["Allianz", "Bayer", "Eintracht"])
SAYING: Final = frozenset("sagen betonen meinen erzählen fragen antworten so".split())


class Names:
    def __init__(self, dictionary: Dictionary, own: Sequence[UserWord]) -> None:
        self._dictionary = dictionary
        table, known = read_table("german", "names.txt"), read_table("german", "known_names.txt")
        self._given = frozenset(table.pop("given"))
        self._classes = _by_name(table) | _by_name(known)
        self._own = {
            spelling: (word.lemma, f"<{word.kind}>")
            for word in own
            for form in word.forms
            for spelling in (form, fold(form))
            if word.kind in NAME_KINDS
        }
        self._certain = frozenset(known["location"] + known["organisation"]) - _NOUNS_TOO
        # Whatever their words are: von der Leyen, Ärzte ohne Grenzen
        self.phrases = [name for name in [*_by_name(known), *self._own] if " " in name]

    def is_given_name(self, text: str) -> bool:
        return text in self._given

    def may_be_given_name(self, text: str) -> bool:
        return text in self._given or bool(self._dictionary.get(GIVEN_NAMES, text.lower()))

    def is_certain(self, spelling: str) -> bool:
        """Whether it is a name even though it spells a noun: die Alpen."""
        return spelling in self._certain

    def is_listed(self, spelling: str) -> bool:
        return bool(spelling in self._given or self.listed_class(spelling))

    def is_usual(self, spelling: str) -> bool:
        """Not by the dictionary, which has nearly any noun as someone's surname or a village."""
        return spelling in self._given or spelling in self._classes or spelling in self._own

    def listed_class(self, form: str) -> str:
        if form in self._own:
            return self._own[form][1]
        if form in self._classes:
            return self._classes[form]
        if form[0].isupper() and not form.isupper():
            if self.is_place(form):
                return LOCATION
            if self.may_be_given_name(form) or self._dictionary.get(SURNAMES, form.lower()):
                return PERSON
        return ""

    def is_place(self, form: str) -> bool:
        return bool(self._dictionary.get(PLACES, form.lower()))

    def is_frequent_place(self, form: str) -> bool:
        """The dictionary's places are not all: it has villages named Norden and Regen."""
        return self._classes.get(form) == LOCATION

    def may_be_compound_name(self, form: str) -> bool:
        return self.is_listed(form) or self.is_genitive(form) or form.endswith(TOWN_ENDINGS)

    def is_genitive(self, form: str) -> bool:
        if form.endswith("'"):
            return True
        return (
            len(form) > 1
            and form.endswith("s")
            and self._has_genitive(form[:-1])
            and not self.is_listed(form)
        )

    def _has_genitive(self, name: str) -> bool:
        return self.is_listed(name) if len(name) > _SHORT_NAME else self.is_usual(name)

    def lemma(self, spelling: str) -> str:
        """in den Niederlanden"""
        entries = self._dictionary.get(PLACES, spelling.lower())
        return entries[0].lemma(spelling) if entries else spelling

    def cells(self, spelling: str) -> int:
        entries = self._dictionary.get(PLACES, spelling.lower())
        return PLURAL if spelling in _PLURALS else entries[0].cells if entries else ANY

    def keys(self, name: list[Word], before: Word | None = None) -> Keys:
        """The name's own form and its class. `before` is the word to its left."""
        form = " ".join([word.lemma for word in name]) if len(name) > 1 else name[0].lemma
        has_s = form[-1] == "s" and form[-2:] != "ss" and not self.listed_class(form)
        may_lose_s = has_s and (form[:-1].isupper() or _may_be_genitive(name, before))
        if may_lose_s and self._ends_in_listed(form[:-1]):
            form = form[:-1]  # Deutschlands, KMUs
        if form[-1] == "." and len(form) > 2 and form[:-1] in self._classes:  # Hartz IV.
            form = form[:-1]
        if len(name) > 1 and self.listed_class(form[0].lower() + form[1:]):  # Von der Leyen
            form = form[0].lower() + form[1:]
        if form in self._own:
            return self._own[form]
        kind = self._classify(form, name, before)
        return (form, kind) if fits_key(form) else (kind,)

    def institution(self, adjective: Word, noun: Word, allowed: int) -> Keys:
        """A name made of ordinary words: die Deutsche Bank, die Vereinigten Staaten."""
        if allowed & SINGULAR:
            ending = "r" if allowed & _MASCULINE else "s" if allowed & _NEUTER else ""
            form = f"{adjective.text.rstrip('mnrs')}{ending} {noun.lemma}"
        else:  # only the dative differs: den Ländern
            plural = noun.text if noun.cells & NOMINATIVE else noun.text.removesuffix("n")
            form = f"{adjective.text.rstrip('mnrs')} {plural}"
        kind = self._classes.get(form) or CLASS_OF_ROLE[noun.role]
        return (form, kind) if fits_key(form) else (kind,)

    def _ends_in_listed(self, form: str) -> bool:
        last = form.rpartition(" ")[2]
        return bool(last and (self.is_usual(form) or self._has_genitive(last)))

    def _classify(self, form: str, name: list[Word], before: Word | None) -> str:
        first, last = name[0].lemma, form.rpartition(" ")[2]
        if first in LEGAL_FORMS or last in LEGAL_FORMS:
            return ORGANISATION
        if len(name) > 1 and form not in self._classes:
            head = form.partition(" of ")[0].rpartition(" ")[2]
            if head in ENGLISH_HEADS:
                return ENGLISH_HEADS[head]
        if first[0] in "@#":
            return NAME
        if len(name) > 1 and first in self._given and form not in self._classes:
            return PERSON
        cue = CLASS_OF_ROLE.get(before.role) if before else None
        if listed := self.listed_class(form):
            # "Präsident Frankreichs" is no person, but "Präsident Washington" is.
            return cue if cue == PERSON and name[-1].lower == last.lower() else listed
        if cue:
            return cue
        if last.isupper() and len(last) > 1 and last.isalpha():
            return ORGANISATION
        if form in self._given or (before and before.lemma in SAYING):
            return PERSON
        if before and before.lower in PLACE_PREPOSITIONS or last.endswith(_PLACE_ENDINGS):
            return LOCATION
        return len(name) > 1 and (self.listed_class(last) or self.listed_class(first)) or NAME


def _may_be_genitive(name: list[Word], before: Word | None) -> bool:
    """Not in "mit Mertens" or "sagte Bernie Sanders"."""
    if before is None or before.is_a(c.NOUN | c.TIME_NOUN):
        return True
    if before.is_a(c.PREPOSITION):
        return bool(GOVERNED.get(before.lemma, ANY) & GENITIVE) and before.lemma != "laut"
    return len(name) == 1 and not before.is_a(c.VERB)


def _by_name(table: dict[str, list[str]]) -> dict[str, str]:
    return {name: f"<{kind}>" for kind, names in table.items() for name in names}
