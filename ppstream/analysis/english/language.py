"""Puts the English rules together."""

from collections.abc import Sequence

from ppstream.analysis import classes as c
from ppstream.analysis.english import derivation, prepositions
from ppstream.analysis.english.chunks import chunk, noun_phrase, standing_alone, with_predicates
from ppstream.analysis.english.clauses import PARTICLES, find_clauses
from ppstream.analysis.english.corrections import correct, read_opening
from ppstream.analysis.english.sites import find_sites
from ppstream.analysis.english.words import TAGS, EnglishLexicon
from ppstream.analysis.language import Language, Preposition, WordShapes
from ppstream.analysis.structure import Analysis
from ppstream.analysis.user_words import UserWord
from ppstream.analysis.words import NAME, NUMBER, Keys, Word, codes_of
from ppstream.errors import InputError

_PRO_FORMS = c.DETERMINER | c.FREE_DETERMINER | c.PRONOUN | c.RELATIVE
_VERB_TAGS = [tag for each, tags in TAGS.items() if each & c.VERB for tag in tags]
_OBJECT_TAGS = [
    tag for each, tags in TAGS.items() if each & (c.NOUN | c.NUMBER | _PRO_FORMS) for tag in tags
]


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

    def parse(self, tokens: list[Word], trust_tags: bool) -> Analysis:
        positions = [at for at, word in enumerate(tokens) if not word.is_a(c.QUOTE)]
        words = [tokens[at] for at in positions]
        if words:
            read_opening(words, self.lexicon)
        if not trust_tags:
            correct(words, self.lexicon)
        codes = codes_of(words)
        phrases = chunk(words, codes, self.lexicon)
        codes = with_predicates(codes, phrases)
        analysis = Analysis(words, positions, codes, phrases, find_clauses(words, phrases))
        find_sites(analysis)
        return analysis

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
        forms = self.lexicon.tokens(text).forms if " " in text or text[-1] in ".%" else []
        tokens = [form.text for form in forms if form.text != "."] or [text]
        last = self.likeliest(tokens[-1], _OBJECT_TAGS, "NN1")
        if last.is_a(_PRO_FORMS) and (last.text == "I" or not last.text.isupper()):
            return standing_alone(last)
        if last.is_a(c.CURRENCY):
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
