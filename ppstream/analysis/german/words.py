"""German readings of word forms.

Each reading has a one-letter code, so that chunks and clauses are patterns over a string:

    N noun   n number noun   t time noun   E name   C number   Y year   U truncated (Ein-)
    D determiner   A attributive adjective   J other adjective   B adverb
    P preposition   Q contracted   O postposition   Z right part of a circumposition
    R pronominal adverb   M reciprocal   K comparative (als, wie)
    p pronoun   s reflexive   r relative pronoun   y dessen, deren   w question word
    F finite full verb   I infinitive   G participle   V infinitive with zu (anzurufen)
    f finite auxiliary or modal   i its other forms   z zu   T separated particle
    S subordinator   & conjunction   , - ( ) . punctuation   " quotation or footnote mark
    x anything else

From the context: g a name before its noun (Merkels Plan), b a grading word (in fast allen)
"""

import re
from collections.abc import Sequence
from typing import Final

from ppstream.analysis.german import adjectives, prepositions, verbs
from ppstream.analysis.german.agreement import DATIVE, PLURAL, SINGULAR
from ppstream.analysis.german.dictionary import ADJECTIVES, NOUNS, VERBS, Dictionary
from ppstream.analysis.german.names import LEGAL_FORMS, Names
from ppstream.analysis.german.nouns import NOUN_CLASSES, Noun, Nouns, adjectival
from ppstream.analysis.german.orthography import ORTHOGRAPHY
from ppstream.analysis.german.spelling import GENDER_FORM, fold, one_gender
from ppstream.analysis.lexicon import Lexicon
from ppstream.analysis.segmenting import load_segmenter
from ppstream.analysis.structure import DATE, NUMBER, Word
from ppstream.analysis.tagging.tagger import load_tagger
from ppstream.analysis.user_words import UserWord

_ROLES: Final = {
    lemma: role
    for role in ("place", "organisation", "title", "measure", "time", "number", "weekday", "month")
    for lemma in NOUN_CLASSES[role]
}
_TAGS_BY_CODE: Final = {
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
_CODES: Final = {tag: code for code, tags in _TAGS_BY_CODE.items() for tag in tags.split()}
_TAGS_OF_KIND: Final = {  # of the user's words; any other kind is a name
    "noun": ["NN"],
    "verb": ["VV(FIN)", "VV(INF)", "VV(PP)", "VV(IZU)"],
    "adjective": ["ADJ(A)", "ADJ(D)"],
}
_FOOTNOTE_MARKS: Final = "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾*†"
_PUNCTUATION: Final = {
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
_ASCII_MARKS: Final = {"–": "-", "--": "-", "…": "...", "'": '"'} | dict(
    zip("[]{}", "()()", strict=True)
)
_SHORT_FORMS: Final = {
    "%": "Prozent",
    "€": "Euro",
    "$": "Dollar",
    "£": "Pfund",
    "§": "Paragraf",
    "‰": "Promille",
    **prepositions.SHORT_FORMS,
}
_ONLY_PREPOSITIONS: Final = prepositions.ALWAYS & prepositions.SECONDARY
# Words that the tagger's training text spells as two
_NEWER_SPELLINGS: Final = {"sodass": "S", "infrage": "B", "zurzeit": "B", "zuhause": "B"}
# Whether these are reflexive shows only in the clause's subject.
_OBJECT_PRONOUNS: Final = frozenset(["mich", "dich", "uns", "euch"])
_LONGEST_ACRONYM: Final = 4  # letters, of one that no list has
_YEAR: Final = re.compile(r"(?:1\d|20)\d\d").fullmatch
_NUMERAL: Final = re.compile(r"[-+]?\d[\d.,:/]*").fullmatch
_NOMINAL_SHAPE: Final = re.compile(
    r"""[\da-z] .* - [A-ZÄÖÜ] [a-zäöüß]+   # 1960er-Jahren
      | [A-Z] [\w-]* - \d+              # F-35
      | [a-z] [A-Z] \w+                 # iPhone
      | [\w-]{2,} \. [a-z]{2,4}         # tagesschau.de""",
    re.VERBOSE,
).fullmatch
_ADJECTIVAL: Final = re.compile(
    r""".{3,} (?: ig | ich | isch | bar | los | end | t | iv | ell | är ) e[mnrs]?  # Jährigen""",
    re.VERBOSE,
).fullmatch
_INITIAL: Final = re.compile(r"(?:[a-zäöü]\.)+").fullmatch  # of z. B. or u.a.


class GermanLexicon(Lexicon):
    def __init__(self, own: Sequence[UserWord]) -> None:
        tagger = load_tagger("morphmodel_ger.pgz", "FM")
        lower_case = ["VV(FIN)", "VV(INF)", "VV(PP)", "VV(IZU)", "VV(IMP)", "ADJ(D)"]
        super().__init__(load_segmenter("de").tokenizer, tagger, "XY", lower_case)
        self.dictionary = Dictionary(own)
        whole = frozenset([fold(word.lemma).lower() for word in own if word.kind == "whole"])
        self.nouns = Nouns(self.dictionary, whole)
        self.names = Names(self.dictionary, own)
        self.settled_tags = {
            fold(form): {tagger.ids[tag] for tag in _TAGS_OF_KIND.get(word.kind, ["NE"])}
            for word in own
            for form in word.forms
            if word.kind != "whole"
        }

    def spell(self, text: str) -> str:
        text = _SHORT_FORMS.get(text.lower(), text)
        if not text.isalpha():
            text = _ASCII_MARKS.get(text, text)
            if text[0] in "-#" and text[1:2].isalpha():  # Stromerzeugung und -verbrauch; #Klima
                text = text[1:]
            if len(bare := text.rstrip(_FOOTNOTE_MARKS)) > 3:  # but km²
                text = bare
            text = one_gender(text)
        if text.endswith(("n", ")")) and (marked := GENDER_FORM(text)):
            text = marked[1] + ("innen" if marked[2] else "in")
        return fold(text)

    def tags_by_shape(self, spelling: str) -> set[int] | None:
        is_nominal = not (spelling.isalpha() and spelling[0].isupper()) and _NOMINAL_SHAPE(spelling)
        if is_nominal or self.names.is_certain(spelling):  # Google is no form of googeln
            return {self.tagger.ids["NE"], self.tagger.ids["NN"]}
        return None

    def is_written_small(self, noun: str) -> bool:
        """km, dpa"""
        return noun in _ROLES or self.names.is_usual(noun) or noun in self.settled_tags

    def spell_in_headline(self, capitals: str) -> str:
        """An acronym keeps its capitals."""
        word, get = self.spell(capitals.capitalize()), self.dictionary.get
        lower = word.lower()
        is_plain = lower in ORTHOGRAPHY.function_words or self.names.is_frequent_place(word)
        if self.names.is_listed(capitals) and not is_plain:
            return capitals
        is_word = (
            len(word) > _LONGEST_ACRONYM
            or bool(get(NOUNS, lower) or get(VERBS, lower) or get(ADJECTIVES, lower))
            or self.names.is_listed(word)
            or self.tagger.likeliest(lower) not in ("NE", "NN", "FM", "XY")
            and lower in self.tagger.frequent_words
        )
        return word.title() if is_word else capitals

    def read(self, text: str, spelling: str, tag: int) -> Word:
        name, lower = self.tagger.names[tag], spelling.lower()
        code = _CODES.get(name, "x")
        if not text.strip(_FOOTNOTE_MARKS):
            return Word(text, lower, name, '"', text)
        if not any(map(str.isalnum, spelling)):
            return Word(text, lower, name, _PUNCTUATION.get(text, "x"), text)
        if code == "C" or (code != "A" and _NUMERAL(spelling)):
            code, key = ("Y", DATE) if _YEAR(spelling) else ("C", NUMBER)
            return Word(text, lower, name, code, spelling, (key,))
        if not spelling[0].isalnum():  # @name, =formula
            return Word(text, lower, name, "x", spelling)
        if spelling in _NEWER_SPELLINGS or (lower in _NEWER_SPELLINGS and code != "N"):
            return Word(text, lower, name, _NEWER_SPELLINGS[lower], lower)
        if spelling in prepositions.CONTRACTED:
            return Word(text, lower, name, "Q", prepositions.CONTRACTED[spelling])
        if _INITIAL(spelling) or (lower.endswith("erweise") and code in "FIG"):
            return Word(text, lower, name, "B", lower)
        if code == "N" and not self._is_only_a_name(spelling):
            return self._read_noun(text, spelling, name)
        if code in "Efx" and _ROLES.get(spelling) == "measure":
            return self._read_noun(text, spelling, name)
        if code == "E" and spelling != text and GENDER_FORM(text):
            return self._read_noun(text, spelling, name)
        is_foreign = code == "x" and name in ("FM", "XY") and not spelling.islower()
        if code in "NE" or is_foreign or (code == "P" and spelling.endswith(".")):  # Adnan Z. Amin
            return self._read_name(text, spelling, name)
        if lower in _ONLY_PREPOSITIONS or (code == "x" and lower in prepositions.ALWAYS):
            return Word(text, lower, name, "O" if code == "O" else "P", lower)
        if code in "FIGVfi":
            return self._read_verb(text, spelling, tag, code)
        if code in "AJ":
            return self._read_adjective(text, spelling, name, code)
        return Word(text, lower, name, *_function_word(lower, code))

    def _is_only_a_name(self, spelling: str) -> bool:
        if spelling in LEGAL_FORMS and not spelling[1:].islower():  # Müller GmbH
            return True
        if spelling in _ROLES or spelling in self.settled_tags:
            return False
        is_name = self.names.is_listed(spelling) or self.names.is_genitive(spelling)
        return self.names.is_certain(spelling) or (is_name and not self.nouns.is_listed(spelling))

    def _read_name(self, text: str, spelling: str, tag: str) -> Word:
        """Its alternative is the noun that it may be instead."""
        # Rußland is Russland, but Hoeneß stays.
        keeps_spelling = text.isalpha() and not text.isupper() and not self.names.is_place(spelling)
        name = Word(
            text, spelling.lower(), tag, "E", self.names.lemma(text if keeps_spelling else spelling)
        )
        name.cells = _possible(self.names.cells(spelling), spelling)
        if spelling[0].isupper() and not spelling.isupper() and not self.names.is_usual(spelling):
            noun = self._read_noun(text, spelling, "NN")
            is_compound = len(noun.keys) > 1 and not self.names.may_be_compound_name(spelling)
            name.alternative = noun if is_compound or self.nouns.is_listed(spelling) else None
        return name

    def _read_verb(self, text: str, spelling: str, tag: int, code: str) -> Word:
        lower, guess = spelling.lower(), fold(self.tagger.lemma(spelling, tag))
        if code == "G" and verbs.has_homograph(lower):
            guess = verbs.in_context(lower, [])
        lemma = verbs.verb_lemma(self.dictionary, lower, guess, code in "IV")
        if not lemma:  # the tagger guesses a verb for many an adjective
            for other in "JA":
                if adjectives.adjective_lemma(
                    self.dictionary, lower.removeprefix("un"), other == "A"
                ):
                    return self._read_adjective(text, spelling, _TAGS_BY_CODE[other], other)
        if lemma and lemma not in verbs.AUXILIARIES and code in "fi":
            code = "F" if code == "f" else "I"
        word = Word(text, lower, self.tagger.names[tag], code, lemma or verbs.guessed_lemma(lower))
        word.is_known = bool(lemma)
        return word

    def _read_adjective(self, text: str, spelling: str, tag: str, code: str) -> Word:
        lower, is_declined = spelling.lower(), code == "A"
        lemma = adjectives.adjective_lemma(self.dictionary, lower, is_declined)
        is_known = bool(lemma)
        if not is_known and spelling[0].isupper() and lower.endswith("er"):  # Berliner
            lemma = spelling
        elif not is_known:
            lemma = adjectives.guessed_lemma(self.dictionary, lower, is_declined)
        word = Word(text, lower, tag, code, lemma)
        word.is_known = is_known
        return word

    def _read_noun(self, text: str, spelling: str, tag: str) -> Word:
        readings = self.nouns.read(spelling)
        if spelling in _ROLES and _ROLES[spelling] in ("measure", "month", "weekday"):
            readings = [Noun(spelling, spelling.rpartition("-")[2], readings[0].cells)]
        elif text != spelling and (marked := GENDER_FORM(text)):
            noun = self.nouns.masculine(fold(marked[1])) or self.nouns.read(fold(marked[1]))[0]
            readings = [Noun(noun.lemma, noun.head, PLURAL if marked[2] else SINGULAR)]
        elif tag == "NNA" and _ADJECTIVAL(spelling) and not self.nouns.is_listed(spelling):
            readings = [adjectival(spelling[0].upper() + spelling[1:])]
        first = last = _noun_word(text, spelling, tag, readings[0])
        for reading in readings[1:]:
            last.alternative = _noun_word(text, spelling, tag, reading)
            last = last.alternative
        return first


def _noun_word(text: str, spelling: str, tag: str, noun: Noun) -> Word:
    lemma, head = text if noun.lemma == text else noun.lemma, noun.head  # as in `Word`
    role, code = _ROLES.get(lemma) or _ROLES.get(head, ""), "N"
    if role == "number":
        role, code, head = (role, "n", NUMBER) if lemma in _ROLES else ("", code, head)
    elif role in ("month", "weekday"):
        code, head = "t", DATE
    elif role == "time":
        code = "t"
    word = Word(
        text, spelling.lower(), tag, code, lemma, (lemma,) if head == lemma else (lemma, head), role
    )
    word.cells, word.is_known = _possible(noun.cells, spelling), noun.is_known
    return word


def _possible(cells: int, spelling: str) -> int:
    """Even of an unknown word, the dative plural ends in -n or -s: auf den PC."""
    return cells if spelling.endswith(("n", "s", "a", "i")) else cells & ~(DATIVE & PLURAL)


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
    if lower in _OBJECT_PRONOUNS:
        return "s", lower
    return code, lower
