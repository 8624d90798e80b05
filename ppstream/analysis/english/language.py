"""Puts the English rules together."""

from collections.abc import Sequence

from ppstream.analysis.english import derivation, prepositions
from ppstream.analysis.english.chunks import chunk, noun_phrase, standing_alone
from ppstream.analysis.english.clauses import PARTICLES, find_clauses
from ppstream.analysis.english.corrections import codes_of, correct, read_opening
from ppstream.analysis.english.sites import find_sites
from ppstream.analysis.english.surroundings import surroundings
from ppstream.analysis.english.words import TAGS, EnglishLexicon
from ppstream.analysis.language import Language, Preposition, WordShapes
from ppstream.analysis.structure import NAME, NUMBER, Analysis, Keys, Word
from ppstream.analysis.surroundings import Surroundings
from ppstream.analysis.user_words import UserWord
from ppstream.errors import InputError

_VERB_TAGS = [tag for code in "FIGgfi" for tag in TAGS[code]]
_OBJECT_TAGS = [tag for code in "NCDdpr" for tag in TAGS[code]]


class English(Language):
    name = "english"
    code = "en"
    lexicon: EnglishLexicon

    has_fixed_order = True
    has_separable_verbs = False
    copula = "be"
    agent_preposition = "by"
    genitive_preposition = "of"
    noun_preposition = "of"

    def __init__(self, own: Sequence[UserWord]) -> None:
        if own:
            raise InputError("Only a German store can have a word list.")
        self.lexicon = EnglishLexicon()

    def parse(self, tokens: list[Word], *, trust_tags: bool = False) -> Analysis:
        positions = [at for at, word in enumerate(tokens) if word.code != '"']
        words = [tokens[at] for at in positions]
        if words:
            read_opening(words, self.lexicon)
        if not trust_tags:
            correct(words, self.lexicon)
        codes = codes_of(words)
        phrases = chunk(words, codes, self.lexicon)
        analysis = Analysis(words, positions, codes, phrases, find_clauses(words, phrases))
        find_sites(analysis)
        return analysis

    def surroundings(self, analysis: Analysis) -> list[Surroundings]:
        return [surroundings(site, analysis) for site in analysis.sites]

    def verbs_behind(self, noun: str) -> list[str]:
        return derivation.verbs_behind(noun)

    def shapes(self, verb: str, noun: str, object: str) -> WordShapes:
        """Capitals and endings tell names, plurals and participles."""
        return WordShapes(_shape(verb), _shape(noun), _shape(object))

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

    def preposition(self, text: str) -> Preposition:
        words = self.lexicon.spell(text.lower().rstrip("."))
        if words not in prepositions.FORMS and words in prepositions.SECOND_WORDS:
            words += " " + prepositions.SECOND_WORDS[words]  # tuple files have only "because"
        return Preposition(prepositions.base(words), prepositions.FORMS.get(words, "unknown"))


def _shape(word: str) -> str:
    if any(map(str.isdigit, word)):
        is_year = len(word) == 4 and word.isdigit() and word[:2] in ("19", "20")
        return "year" if is_year else "number"
    if word[:1].isupper():
        return "capital"
    return next((end for end in ("ing", "ed", "s") if word.endswith(end) and word[-2:] != "ss"), "")
