"""English readings of word forms.

Each reading has a one-letter code, so that chunks and clauses are patterns over a string:

    N noun   n number noun   t month or weekday   E name   C number   Y year   $ currency sign
    D determiner   d one that can stand alone (this, some)   ' possessive   A adjective   B adverb
    P preposition   p pronoun   r relative or question word
    F finite full verb   I infinitive   G past participle   g form in -ing
    f finite auxiliary or modal   i its other forms   z to   T particle
    S subordinator   & conjunction   , - ( ) . punctuation   " quotation mark   x anything else
"""

import re

from ppstream.analysis.english import prepositions
from ppstream.analysis.english.lemmas import Lemmas
from ppstream.analysis.lexicon import Form, Lexicon
from ppstream.analysis.segmenting import load_segmenter
from ppstream.analysis.structure import DATE, LOCATION, NAME, NUMBER, ORGANISATION, Word
from ppstream.analysis.tagging.tagger import Tagger
from ppstream.analysis.wordlists import read_table

CLASSES = {
    name: frozenset(words)
    for name, words in read_table("english", "word_classes.txt", None).items()
}
_ROLES = {lemma: role for role in ("time", "measure") for lemma in CLASSES[role]}
_NAME_CLASSES = {
    **dict.fromkeys(CLASSES["location"], LOCATION),
    **dict.fromkeys(CLASSES["organisation"], ORGANISATION),
}
_SPELLINGS = {
    variant: word
    for word, variants in read_table("english", "spellings.txt", None).items()
    for variant in variants
}
TAGS = {
    code: tags.split()
    for code, tags in {
        "N": "NN1 NN2 NN0 NN NP0 UNC ZZ0",
        "C": "CRD",
        "D": "AT0 DPS",
        "d": "DT0",
        "'": "POS",
        "A": "AJ0 AJC AJS ORD",
        "B": "AV0 XX0",
        "P": "PRP PRF IN",
        "p": "PNP PNI EX0",
        "r": "PNQ DTQ AVQ",
        "F": "VVB VVD VVZ",
        "I": "VVI",
        "G": "VVN",
        "g": "VVG",
        "f": "VBB VBD VBZ VHB VHD VHZ VDB VDD VDZ VM0",
        "i": "VBI VBN VBG VHI VHN VHG VDI VDN VDG",
        "z": "TO0",
        "T": "AVP",
        "S": "CJS CJT",
        "&": "CJC",
    }.items()
}
_CODES = {tag: code for code, tags in TAGS.items() for tag in tags}
_PUNCTUATION = {
    **{mark: mark for mark in "\"',-()&$"},
    **dict.fromkeys([*".:;!?", "..."], "."),
    "--": "-",
    "/": "&",
}
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d|(?:mid-)?(?:1\d|20)\d0s").fullmatch
_NUMERAL = re.compile(r"[-+.]?\d[\d.,:/\\-]*").fullmatch
_HYPHENATED = re.compile(r'(?<![^ "(])(\w+(?:-\w+)+)(?![\w/@]|-\w|[.,]\w)').split


class EnglishLexicon(Lexicon):
    def __init__(self) -> None:
        tagger = Tagger("morphmodel_en.pgz", "UNC")
        super().__init__(
            load_segmenter("en").tokenizer, tagger, "UNC", ["VVB", "VVD", "VVZ", "VVI"]
        )
        self.lemmas = Lemmas(tagger)

    def forms(self, sentence: str) -> list[Form]:
        """SoMaJo cuts "long-term" in three, but the tagger learned such words in one piece."""
        if "-" not in sentence:
            return super().forms(sentence)
        forms: list[Form] = []
        for at, part in enumerate(_HYPHENATED(sentence)):
            if at % 2:
                forms.append(self.form(part))
            elif part.strip():
                forms += super().forms(part.strip())
        return forms

    def spell(self, text: str) -> str:
        return _SPELLINGS.get(text, text)

    def read(self, text: str, spelling: str, tag: int) -> Word:
        name, lower = self.tagger.names[tag], spelling.lower()
        code = _CODES.get(name, "x")
        if not any(map(str.isalnum, spelling)):
            return Word(text, lower, name, _PUNCTUATION.get(spelling, "x"), text)
        if lower in prepositions.ALWAYS:
            return Word(text, lower, name, "P", lower)
        if lower == "to":
            return Word(text, lower, name, "z" if code == "z" else "P", lower)
        if lower == "including":  # a verb to the treebanks, and a preposition to the tagger
            return Word(text, lower, name, "g", "include")
        if code in "NC" or _NUMERAL(lower) or _is_always_nominal(spelling):
            return self.nominal(text, name)
        if code in "FIGgfi":
            return Word(text, lower, name, code, self.lemmas.verb(lower, tag))
        return Word(text, lower, name, code, lower)

    def nominal(self, text: str, tag: str = "NN1") -> Word:
        """A word as a noun, name or number. Its keys ignore the tag, which a query lacks."""
        spelling = self.spell(text)
        lower = spelling.lower()
        if _YEAR(lower):
            return Word(text, lower, tag, "Y", lower, (DATE,))
        if lower in CLASSES["number"]:
            return Word(text, lower, tag, "n", lower, (lower, NUMBER), "number")
        if _NUMERAL(lower) or self.lemmas.is_number(lower):
            return Word(text, lower, tag, "C", lower, (NUMBER,))
        if not spelling[0].isalnum():  # @name, #tag
            return Word(text, lower, tag, "x", spelling)
        if spelling in CLASSES["date"]:
            return Word(text, lower, tag, "t", spelling, (spelling, DATE), "time")
        if spelling[0].isupper():
            lemma = spelling + "." * (spelling in CLASSES["legal-form"])
            return Word(text, lower, tag, "E", lemma, (lemma, _NAME_CLASSES.get(lemma, NAME)))
        return self.common_noun(text, tag)

    def common_noun(self, text: str, tag: str) -> Word:
        lower = self.spell(text).lower()
        modifier, hyphen, last = lower.rstrip("-").rpartition("-")
        head = self.lemmas.noun(last)
        lemma = modifier + hyphen + head
        keys = (lemma, head) if modifier and head.isalpha() else (lemma,)
        return Word(text, lower, tag, "N", lemma, keys, _ROLES.get(head, ""))


def _is_always_nominal(spelling: str) -> bool:
    """The tagger takes "Inc." for an adjective, and "percent" for an adverb."""
    return spelling.rstrip(".") in CLASSES["legal-form"] or spelling == "percent"
