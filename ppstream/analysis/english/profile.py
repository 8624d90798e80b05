"""Puts the English rules together."""

from collections.abc import Sequence

from ppstream.analysis.english import context, derivation, prepositions
from ppstream.analysis.english.chunks import chunk, noun_phrase, standing_alone
from ppstream.analysis.english.clauses import PARTICLES, find_clauses
from ppstream.analysis.english.corrections import codes_of, correct, read_opening
from ppstream.analysis.english.sites import find_sites
from ppstream.analysis.english.words import TAGS, EnglishLexicon
from ppstream.analysis.language import Language
from ppstream.analysis.structure import NAME, NUMBER, Analysis, Keys, Site, Surroundings, Word

_VERB_TAGS = [tag for code in "FIGgfi" for tag in TAGS[code]]
_OBJECT_TAGS = [tag for code in "NCDdpr" for tag in TAGS[code]]


class English(Language):
    name = "english"
    lexicon: EnglishLexicon

    def __init__(self) -> None:
        self.lexicon = EnglishLexicon()

    def parse(self, words: list[Word], *, trust_tags: bool = False) -> Analysis:
        if words:
            read_opening(words, self.lexicon)
        if not trust_tags:
            correct(words, self.lexicon)
        codes = codes_of(words)
        phrases = chunk(words, codes, self.lexicon)
        analysis = Analysis(words, codes, phrases, find_clauses(words, phrases))
        find_sites(analysis)
        return analysis

    def surroundings(self, site: Site, analysis: Analysis) -> Surroundings:
        return context.surroundings(site, analysis)

    def verbs_behind(self, noun: str) -> list[str]:
        return derivation.verbs_behind(noun)

    def tuple_flags(
        self, written: Sequence[str], verb: str, noun: Keys, preposition: str, object: Keys
    ) -> list[str]:
        """Capitals and endings tell names, plurals and participles. Chosen on RRR's dev set."""
        verb_shape, noun_shape, _, object_shape = map(_shape, written)
        pp_noun = object or ("",)
        return [
            f"noun shape={noun_shape}",
            f"noun shape={noun_shape}|{preposition}",
            f"object shape={object_shape}|{preposition}",
            f"shapes={noun_shape}|{object_shape}|{preposition}",
            f"verb shape={verb_shape}|{preposition}",
            f"all={verb}|{noun[-1]}|{preposition}|{pp_noun[-1]}",
            f"verb, object={verb}|{pp_noun[-1]}",
            f"lemmas={noun[0]}|{preposition}|{pp_noun[0]}",
            f"verb, lemma={verb}|{preposition}|{pp_noun[0]}",
            f"same noun={noun[0] == pp_noun[0]}|{preposition}",
        ]

    def verb(self, text: str) -> str:
        *before, last = text.lower().replace("…", " ").replace(".", " ").split()
        if before and last in PARTICLES:
            return f"{self.verb(before[-1])} {last}"
        return self.likeliest(last, _VERB_TAGS, "VVB").lemma

    def noun(self, text: str) -> Keys:
        # One typed word is taken whole: alone, "'s" or "3\/4" would be cut in pieces.
        forms = self.lexicon.forms(text) if " " in text or text[-1] in ".%" else []
        tokens = [form.text for form in forms if form.text != "."] or [text]
        last = self.likeliest(tokens[-1], _OBJECT_TAGS, "NN1")
        if last.code in "Ddpr" and (last.text == "I" or not last.text.isupper()):
            return standing_alone(last)
        if last.code == "$":
            return (NUMBER,)
        if not last.keys and not self.lexicon.form(last.text).spelling:
            return (NAME,)
        words = [self.lexicon.nominal(token) for token in tokens]
        if not words[-1].keys:
            return (NAME,)
        return noun_phrase(words, codes_of(words), 0, len(words)).keys

    def preposition(self, text: str) -> tuple[str, str, Keys]:
        words = self.lexicon.spell(text.lower().rstrip("."))
        if words not in prepositions.FORMS and words in prepositions.SECOND_WORDS:
            words += " " + prepositions.SECOND_WORDS[words]  # tuple files have only "because"
        return prepositions.base(words), prepositions.FORMS.get(words, "unknown"), ()


def _shape(word: str) -> str:
    if any(map(str.isdigit, word)):
        is_year = len(word) == 4 and word.isdigit() and word[:2] in ("19", "20")
        return "year" if is_year else "number"
    if word[:1].isupper():
        return "capital"
    return next((end for end in ("ing", "ed", "s") if word.endswith(end) and word[-2:] != "ss"), "")
