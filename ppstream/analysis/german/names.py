"""Classes for proper names (slide 33): person, location, organisation."""

from ppstream.analysis.german.words import NOUN_CLASSES
from ppstream.analysis.lexicon import fits_key
from ppstream.analysis.structure import LOCATION, ORGANISATION, PERSON, Keys, Word
from ppstream.analysis.wordlists import read_table

_LEGAL_FORMS = frozenset(NOUN_CLASSES["legal-form"])
_PLACE_ENDINGS = tuple(NOUN_CLASSES["place-ending"])
CLASS_OF_ROLE = {"title": PERSON, "place": LOCATION, "organisation": ORGANISATION}
_PLACE_PREPOSITIONS = frozenset(["in", "nach", "aus", "nahe"])


class Names:
    def __init__(self) -> None:
        table = read_table("german", "names.txt")
        self._given = frozenset(table.pop("given"))
        self._classes = {
            name: f"<{kind}>"
            for source in (table, read_table("german", "known_names.txt"))
            for kind, names in source.items()
            for name in names
        }

    def is_given_name(self, text: str) -> bool:
        return text in self._given

    def is_person(self, name: str) -> bool:
        return name in self._given or self._classes.get(name) == PERSON

    def ends_at(self, words: list[Word], start: int, end: int) -> int:
        """Where the first name in a run of name words ends: in Bonn | Angela Merkel."""
        for at in range(start + 1, end - 1):
            if words[at].text in self._given and self._classes.get(words[at - 1].text) == LOCATION:
                return at
        return end

    def keys(self, name: list[Word], before: Word | None = None) -> Keys:
        """The name's own form and its class. `before` is the word to its left."""
        form = " ".join([word.lemma for word in name]) if len(name) > 1 else name[0].lemma
        if form[-1] == "s" and form not in self._classes and self._is_listed(form[:-1]):
            form = form[:-1]  # Deutschlands
        kind = self._classify(form, name, before)
        return (form, kind) if fits_key(form) else (kind,)

    def institution(self, adjective: Word, noun: Word) -> Keys:
        """A name made of ordinary words: die Deutsche Bank, die Vereinigten Staaten."""
        form = f"{adjective.text.rstrip('mnrs')} {noun.lemma}"
        kind = self._classes.get(form) or CLASS_OF_ROLE[noun.role]
        return (form, kind) if fits_key(form) else (kind,)

    def _is_listed(self, form: str) -> bool:
        return form in self._classes or form.rpartition(" ")[2] in self._classes

    def _classify(self, form: str, name: list[Word], before: Word | None) -> str:
        first, last = name[0].lemma, form.rpartition(" ")[2]
        if len(name) > 1:
            if first in _LEGAL_FORMS or last in _LEGAL_FORMS:
                return ORGANISATION
            if first in self._given and form not in self._classes:
                return PERSON
        cue = CLASS_OF_ROLE.get(before.role) if before else None
        listed = self._classes.get(form)
        if listed:
            # "Präsident Frankreichs" is no person, but "Präsident Washington" is.
            return cue if cue == PERSON and name[-1].lemma == last else listed
        if cue:
            return cue
        if last.isupper() and len(last) > 1:
            return ORGANISATION
        if form in self._given:
            return PERSON
        if before and before.lower in _PLACE_PREPOSITIONS or last.endswith(_PLACE_ENDINGS):
            return LOCATION
        if len(name) > 1 and (listed := self._classes.get(last) or self._classes.get(first)):
            return listed
        return ORGANISATION if before and before.code in "DQA" else PERSON
