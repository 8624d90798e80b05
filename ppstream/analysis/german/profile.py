"""Puts the German rules together."""

from ppstream.analysis.german import prepositions
from ppstream.analysis.german.chunks import Chunker
from ppstream.analysis.german.clauses import find_clauses
from ppstream.analysis.german.context import surroundings
from ppstream.analysis.german.corrections import Corrector
from ppstream.analysis.german.names import Names
from ppstream.analysis.german.sites import find_sites
from ppstream.analysis.german.units import SUPPORT_VERB_UNITS
from ppstream.analysis.german.words import GermanLexicon
from ppstream.analysis.language import Language
from ppstream.analysis.structure import (
    ADVERB,
    NAME,
    PERSON,
    PRONOMINAL_ADVERB,
    PRONOUN,
    RECIPROCAL,
    Analysis,
    Keys,
    Site,
    Surroundings,
    Word,
)
from ppstream.analysis.wordlists import read_table

_VERB_TAGS = ("VV(FIN)", "VV(INF)", "VV(PP)", "VV(IZU)", "VV(IMP)")
_AUXILIARY_TAGS = ("VA(FIN)", "VA(INF)", "VA(PP)", "VM(FIN)")
_DEVERBAL = read_table("german", "deverbal_nouns.txt")


class German(Language):
    name = "german"
    lexicon: GermanLexicon

    def __init__(self) -> None:
        self.lexicon = GermanLexicon()
        self.names = Names()
        self._corrector = Corrector(self.lexicon, self.names)
        self._chunker = Chunker(self.names)

    def parse(self, words: list[Word], *, trust_tags: bool = False) -> Analysis:
        if trust_tags or not words:
            codes = "".join([word.code for word in words])
        else:
            codes = self._corrector.correct(words)
        phrases = self._chunker.chunk(words, codes, 0, len(words))
        analysis = Analysis(words, codes, phrases, find_clauses(words, phrases))
        find_sites(analysis)
        return analysis

    def surroundings(self, site: Site, analysis: Analysis) -> Surroundings:
        return surroundings(site, analysis)

    def verb(self, text: str) -> str:
        parts = text.lower().replace("…", " ").replace("...", " ").split()
        reflexive = "sich" in parts and len(parts) > 1
        verb, *particles = [part for part in parts if part != "sich"] or parts
        while particles and (verb == "zu" or self._is_auxiliary(verb)):  # hat gesperrt
            verb = particles.pop(0)
        particles = [part for part in particles if not self._is_auxiliary(part)]
        word = self.likeliest(verb, _VERB_TAGS + _AUXILIARY_TAGS, "VV(IMP)")
        return "sich " * reflexive + "".join(particles) + word.lemma

    def _is_auxiliary(self, text: str) -> bool:
        return self.likeliest(text, (*_VERB_TAGS, *_AUXILIARY_TAGS, "PTKVZ"), "PTKVZ").code in "fi"

    def noun(self, text: str) -> Keys:
        # Typed words may lack their capital; pronouns and adverbs are told by their tags.
        parts = text.split()
        words = self.lexicon.tag(self.lexicon.forms(f"mit {text}"))[1:]
        if len(words) > 1 and words[-1].text == ".":
            words.pop()
        if len(words) == 1 and text.islower() and words[0].code in "psrwD":
            return (PRONOUN,)
        if len(words) == 1 and text.islower() and words[0].code in "BR":
            return (ADVERB,)
        if words[-1].code not in "NntECY":
            last = words[-1].text
            words[-1] = self.likeliest(last[0].upper() + last[1:], ("NN", "NE"), "NN")
        elif words[-1].code == "E" and text.islower():
            words = [self.lexicon.reading(part.capitalize(), "NE") for part in parts]
        codes = "".join([word.code for word in words])
        phrases = self._chunker.chunk([words[0], words[0], *words], "xx" + codes, 2, len(codes) + 2)
        keys = (phrases and (phrases[-1].last_keys or phrases[-1].keys)) or (NAME,)
        if len(words) == 1 and keys[-1] == PERSON and not self.names.is_person(keys[0]):
            # In a text, a bare unknown name is mostly a person's. A lone word may be anything.
            return self.lexicon.reading(words[0].text, "NN").keys or keys
        return keys

    def preposition(self, text: str) -> tuple[str, str, Keys]:
        first, *rest = (
            self.lexicon.spell(text.lower()).replace("…", " ").replace("...", " ").split()
        )
        if first in prepositions.PRONOMINAL_ADVERBS:
            return prepositions.PRONOMINAL_ADVERBS[first], "pronominal adverb", (PRONOMINAL_ADVERB,)
        if first in prepositions.RECIPROCALS:
            return prepositions.RECIPROCALS[first], "reciprocal", (RECIPROCAL,)
        base = prepositions.CONTRACTED.get(first, first)
        if rest and (base, rest[-1]) in prepositions.CIRCUMPOSITIONS:
            return f"{base}…{rest[-1]}", "circumposition", ()
        if base in prepositions.COMPARATIVES:
            return base, "comparative", ()
        if base != first:
            return base, "contracted", ()
        if base in prepositions.PRIMARY:
            return base, "primary", ()
        known = base in prepositions.SECONDARY or base in prepositions.POSTPOSITIONS
        return base, "secondary" if known else "unknown", ()

    def is_support_verb_unit(self, verb: str, preposition: str, noun: str) -> bool:
        spelling = self.lexicon.spell(noun).lower()
        return (preposition, spelling, verb.removeprefix("sich ")) in SUPPORT_VERB_UNITS

    def verbs_behind(self, noun: str) -> list[str]:
        lower = noun.lower()
        if noun in _DEVERBAL:
            verbs = _DEVERBAL[noun]
        elif lower.endswith("ung"):  # Beteiligung, Änderung, Entwicklung
            verbs = [lower[:-3] + "en", lower[:-3] + "n", lower[:-4] + "eln"]
        else:
            verbs = [lower] if lower.endswith("n") else []
        return [*verbs, *("sich " + verb for verb in verbs)]
