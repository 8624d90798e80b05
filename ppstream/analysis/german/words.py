"""German readings of word forms.

Each reading has a one-letter code, so that chunks and clauses are patterns over a string:

    N noun   n number noun   t time noun   E name   C number   Y year   U truncated (Ein-)
    D determiner   A attributive adjective   J other adjective   B adverb
    P preposition   Q contracted   O postposition   Z right part of a circumposition
    R pronominal adverb   M reciprocal   K comparative (als, wie)
    p pronoun   s reflexive   r relative pronoun   y dessen, deren   w question word
    F finite full verb   I infinitive   G participle   V infinitive with zu (anzurufen)
    f finite auxiliary or modal   i its other forms   z zu   T separated particle
    S subordinator   & conjunction   , - ( ) . punctuation   " quotation mark   x anything else
"""

import re

from ppstream.analysis.german import prepositions
from ppstream.analysis.german.nouns import Nouns
from ppstream.analysis.german.spelling import GENDER_FORM, fold
from ppstream.analysis.lexicon import Lexicon
from ppstream.analysis.segmenting import load_segmenter
from ppstream.analysis.structure import DATE, NUMBER, Word
from ppstream.analysis.tagging.tagger import Tagger
from ppstream.analysis.wordlists import read_table

NOUN_CLASSES = read_table("german", "noun_classes.txt", None)
_ROLES = {
    lemma: role
    for role in ("place", "organisation", "title", "measure", "time", "number", "weekday", "month")
    for lemma in NOUN_CLASSES[role]
}
_TAGS_BY_CODE = {
    "N": "NN NNA NNI",
    "E": "NE",
    "C": "CARD",
    "U": "TRUNC",
    "D": "ART PPOSAT PDAT PIAT PWAT",
    "A": "ADJ(A)",
    "J": "ADJ(D)",
    "B": "ADV PTKNEG PTKA PROAV",
    "P": "APPR APPRART",
    "O": "APPO",
    "Z": "APZR",
    "K": "KOKOM",
    "p": "PPER PIS PDS PPOSS",
    "s": "PRF",
    "r": "PRELS",
    "y": "PRELAT",
    "w": "PWS PWAV",
    "F": "VV(FIN) VV(IMP)",
    "I": "VV(INF)",
    "G": "VV(PP)",
    "V": "VV(IZU)",
    "f": "VA(FIN) VM(FIN) VA(IMP)",
    "i": "VA(INF) VM(INF) VA(PP) VM(PP)",
    "z": "PTKZU",
    "T": "PTKVZ",
    "S": "KOUS KOUI",
    "&": "KON",
}
_CODES = {tag: code for code, tags in _TAGS_BY_CODE.items() for tag in tags.split()}
_PUNCTUATION = {
    **dict.fromkeys("\"'", '"'),
    **dict.fromkeys(["-", "–", "--"], "-"),
    **dict.fromkeys("([{", "("),
    **dict.fromkeys(")]}", ")"),
    **dict.fromkeys(".:;!?", "."),
    ",": ",",
    "/": "&",
    "&": "&",
}
# HanTa's training text has only ASCII punctuation; other marks would pass for foreign words.
_ASCII_MARKS = {"–": "-", "--": "-", "…": "...", "[": "(", "]": ")", "{": "(", "}": ")", "'": '"'}
_SIGNS = {
    "%": "Prozent",
    "€": "Euro",
    "$": "Dollar",
    "£": "Pfund",
    "§": "Paragraf",
    "‰": "Promille",
}
_ONLY_PREPOSITIONS = prepositions.ALWAYS & prepositions.SECONDARY
_LEGAL_FORMS = frozenset(NOUN_CLASSES["legal-form"])
# Words that the tagger's training text spells as two
_NEWER_SPELLINGS = {"sodass": "S", "infrage": "B", "zurzeit": "B", "zuhause": "B"}
_YEAR = re.compile(r"(?:1\d|20)\d\d").fullmatch
_NUMERAL = re.compile(r"[-+]?\d[\d.,:/]*").fullmatch


class GermanLexicon(Lexicon):
    def __init__(self) -> None:
        tagger = Tagger("morphmodel_ger.pgz", "FM")
        lower_case = ["VV(FIN)", "VV(INF)", "VV(PP)", "VV(IZU)", "ADJ(D)"]
        super().__init__(load_segmenter("de").tokenizer, tagger, "XY", lower_case)
        self.nouns = Nouns(self.tagger)

    def spell(self, text: str) -> str:
        if not text.isalpha():
            text = _ASCII_MARKS.get(text) or _SIGNS.get(text, text)
            if text[0] == "-" and text[1:2].isalpha():  # Stromerzeugung und -verbrauch
                text = text[1:]
        if text.endswith(("n", ")")) and (marked := GENDER_FORM(text)):
            text = marked[1] + ("innen" if marked[2] else "in")
        return fold(text)

    def read(self, text: str, spelling: str, tag: int) -> Word:
        name, lower = self.tagger.names[tag], spelling.lower()
        code = _CODES.get(name, "x")
        if not any(map(str.isalnum, spelling)):
            return Word(text, lower, name, _PUNCTUATION.get(text, "x"), text)
        if code == "C" or (code != "A" and _NUMERAL(spelling)):
            code, key = ("Y", DATE) if _YEAR(spelling) else ("C", NUMBER)
            return Word(text, lower, name, code, spelling, (key,))
        if not spelling[0].isalnum():  # @name, #tag, =formula
            return Word(text, lower, name, "x", spelling)
        if spelling in _LEGAL_FORMS and code == "N" and not spelling[1:].islower():  # Müller GmbH
            return Word(text, lower, name, "E", spelling)
        if code == "N" or (code in "Efx" and _ROLES.get(spelling) == "measure"):
            return self._read_noun(text, spelling, name)
        if code == "E" and spelling != text and GENDER_FORM(text):
            return self._read_noun(text, spelling, name)
        if code == "E" or (code == "x" and name in ("FM", "XY") and not spelling.islower()):
            return Word(text, lower, name, "E", spelling)
        if lower in _NEWER_SPELLINGS or (lower.endswith("erweise") and code in "FIG"):
            return Word(text, lower, name, _NEWER_SPELLINGS.get(lower, "B"), lower)
        if lower in _ONLY_PREPOSITIONS or (code == "x" and lower in prepositions.ALWAYS):
            return Word(text, lower, name, "O" if code == "O" else "P", lower)
        if code in "FIGVfiJ":
            return Word(text, lower, name, code, fold(self.tagger.lemma(spelling, tag)))
        return Word(text, lower, name, *_function_word(lower, code))

    def _read_noun(self, text: str, spelling: str, tag: str) -> Word:
        if tag == "NNI":
            lemma, head = spelling.capitalize(), self.nouns.nominalisation(spelling)
        elif tag == "NNA":  # der Abgeordnete, ein Abgeordneter
            lemma = head = re.sub("(?<=e)[mnrs]$", "", spelling[0].upper() + spelling[1:])
        elif spelling in _ROLES:
            lemma = head = spelling
            if _ROLES[spelling] not in ("measure", "month", "weekday"):
                head = self.nouns.read(spelling)[1]
        elif (
            spelling.endswith(("in", "innen"))
            and text != spelling
            and (marked := GENDER_FORM(text))
        ):
            lemma, head = self.nouns.read(self.nouns.masculine(fold(marked[1])))
        else:
            lemma, head = self.nouns.read(spelling)
        role, code = _ROLES.get(lemma) or _ROLES.get(head, ""), "N"
        if role == "number":
            role, code, head = (role, "n", NUMBER) if lemma in _ROLES else ("", code, head)
        elif role in ("month", "weekday"):
            code, head = "t", DATE
        elif role == "time":
            code = "t"
        keys = (lemma,) if head == lemma else (lemma, head)
        return Word(text, spelling.lower(), tag, code, lemma, keys, role)


def _function_word(lower: str, code: str) -> tuple[str, str]:
    """The code and lemma of a word that does not inflect. A preposition's lemma is its base."""
    if lower in prepositions.CONTRACTED:
        return "Q", prepositions.CONTRACTED[lower]
    if lower in prepositions.PRONOMINAL_ADVERBS and code != "S":
        return "R", prepositions.PRONOMINAL_ADVERBS[lower]
    if lower in prepositions.RECIPROCALS and code != "T":
        return "M", prepositions.RECIPROCALS[lower]
    if lower in prepositions.COMPARATIVES and code == "P":
        return "K", lower
    return code, lower
