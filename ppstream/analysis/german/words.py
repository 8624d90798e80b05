"""German readings of word forms."""

import re
from collections.abc import Sequence
from math import log
from typing import Final, final

from ppstream.analysis import classes as c
from ppstream.analysis.german import adjectives, prepositions, verbs
from ppstream.analysis.german.agreement import ANY, DATIVE, PLURAL, SINGULAR, cells
from ppstream.analysis.german.dictionary import ADJECTIVES, NOUNS, VERBS, Dictionary
from ppstream.analysis.german.names import LEGAL_FORMS, Names
from ppstream.analysis.german.nouns import NOUN_CLASSES, Noun, Nouns, adjectival
from ppstream.analysis.german.orthography import ORTHOGRAPHY
from ppstream.analysis.german.spelling import GENDER_FORM, PICTOGRAPH, SCORE, fold, one_gender
from ppstream.analysis.german.umlauts import Umlauts
from ppstream.analysis.lexicon import Lexicon
from ppstream.analysis.segmenting import load_segmenter
from ppstream.analysis.tagging.tagger import CHOICE, load_tagger
from ppstream.analysis.user_words import UserWord
from ppstream.analysis.words import DATE, NUMBER, Keys, Word

_ROLES: Final = {
    lemma: role
    for role in ("place", "organisation", "title", "measure", "time", "number", "weekday", "month")
    for lemma in NOUN_CLASSES[role]
}
_TAGS_BY_CLASS: Final = {
    c.NOUN: "NN NNA NNI",
    c.NAME: "NE",
    c.NUMBER: "CARD",
    c.TRUNCATED: "TRUNC",
    c.DETERMINER: "ART PPOSAT PDAT PIAT PWAT",
    c.ATTRIBUTE: "ADJ(A)",
    c.PREDICATE: "ADJ(D)",
    c.ADVERB: "ADV PTKNEG PTKA PROAV",
    c.PREPOSITION: "APPR APPRART",
    c.POSTPOSITION: "APPO",
    c.CLOSER: "APZR",
    c.COMPARATIVE: "KOKOM",
    c.PRONOUN: "PPER PIS PDS PPOSS",
    c.REFLEXIVE: "PRF",
    c.RELATIVE: "PRELS",
    c.RELATIVE_DETERMINER: "PRELAT",
    c.QUESTION_WORD: "PWS PWAV",
    c.FINITE_VERB: "VV(FIN) VV(IMP)",
    c.INFINITIVE: "VV(INF)",
    c.PARTICIPLE: "VV(PP)",
    c.MARKED_INFINITIVE: "VV(IZU)",
    c.FINITE_AUXILIARY: "VA(FIN) VM(FIN) VA(IMP)",
    c.OTHER_AUXILIARY: "VA(INF) VM(INF) VA(PP) VM(PP)",
    c.INFINITIVE_MARK: "PTKZU",
    c.PARTICLE: "PTKVZ",
    c.SUBORDINATOR: "KOUS KOUI",
    c.CONJUNCTION: "KON",
}
_CLASSES: Final = {tag: each for each, tags in _TAGS_BY_CLASS.items() for tag in tags.split()}
_POINTS_BACK: Final = frozenset(["PDS", "PDAT", "PROAV", "KON"])  # das, dieser, deshalb, aber
_THIRD_PERSON: Final = frozenset(["er", "sie", "ihn", "ihm", "ihnen"])
_TAGS_OF_KIND: Final = {  # of the user's words; any other kind is a name
    "noun": ["NN"],
    "verb": ["VV(FIN)", "VV(INF)", "VV(PP)", "VV(IZU)"],
    "adjective": ["ADJ(A)", "ADJ(D)"],
}
_FOOTNOTE_MARKS: Final = "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾*†"
_PUNCTUATION: Final = {
    **dict.fromkeys("\"'", c.QUOTE),
    **dict.fromkeys(["-", "–", "--"], c.DASH),
    **dict.fromkeys("([{", c.OPENING),
    **dict.fromkeys(")]}", c.CLOSING),
    **dict.fromkeys(".:;!?", c.STOP),
    **dict.fromkeys("/&", c.CONJUNCTION),
    ",": c.COMMA,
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
    "§§": "Paragrafen",
    "‰": "Promille",
    **prepositions.SHORT_FORMS,
}
_ONLY_PREPOSITIONS: Final = prepositions.ALWAYS & prepositions.SECONDARY
# Words that the tagger's training text spells as two
_NEWER_SPELLINGS: Final = {"sodass": c.SUBORDINATOR} | dict.fromkeys(
    ["infrage", "zurzeit", "zuhause"], c.ADVERB
)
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
_NOMINAL_TAGS: Final = frozenset(["NN", "NNI", "NE", "FM", "XY"])
_ONCE: Final = -log(36e6 * 3)  # log P of a verb form of weight 0, which has a third of the lemma's
_RARE_WORD: Final = log(1e-5)
_SCORE_CELLS: Final = cells("n")
_LONG_WORD: Final = 8  # letters
_INITIAL: Final = re.compile(r"(?:[a-zäöü]\.)+").fullmatch  # of z. B. or u.a.


@final
class GermanLexicon(Lexicon):
    def __init__(self, own: Sequence[UserWord]) -> None:
        tagger = load_tagger("morphmodel_ger.pgz", "FM")
        lower_case = ["VV(FIN)", "VV(INF)", "VV(PP)", "VV(IZU)", "VV(IMP)", "ADJ(D)"]
        super().__init__(load_segmenter("de").tokenizer, tagger, "XY", lower_case)
        self.dictionary = Dictionary(own)
        whole = frozenset([fold(word.lemma).lower() for word in own if word.kind == "whole"])
        self.nouns = Nouns(self.dictionary, whole)
        self.names = Names(self.dictionary, own)
        self._umlauts = Umlauts(self.dictionary, self.nouns.compounds, self.names, tagger)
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
            if PICTOGRAPH(text):
                return '"'  # so that the tagger looks past it
            if text[0] == "-" and text[1:2].isalpha():  # Stromerzeugung und -verbrauch
                text = text[1:]
            if text[0] in "@#" and len(text) > 1:
                return self._spell_tag(text)
            if len(bare := text.rstrip(_FOOTNOTE_MARKS)) > 3:  # but km²
                text = bare
            text = one_gender(text)
        if ("I" in text or not text.isalpha()) and (marked := GENDER_FORM(text)):
            text = marked[1] + ("innen" if marked[2] else "in")
        text = fold(text)
        return text if text in self.settled_tags else self._umlauts.restored(text)

    def _spell_tag(self, text: str) -> str:
        """A hashtag that is a word is read as that: #Klima, #berlin. Others keep their mark."""
        if text[0] == "@" or not text[1:].isalpha():
            return text
        word = self.spell(text[1:])
        lower, capitalised = word.lower(), word[0].upper() + word[1:]
        is_noun = bool(self.dictionary.get(NOUNS, lower)) or self.names.is_usual(capitalised)
        if is_noun and self.tagger.likeliest(lower) in _NOMINAL_TAGS:
            return capitalised
        is_word = word.istitle() or word.isupper() or self._umlauts.weight(word) >= 0
        return word if is_word else text

    def tags_by_shape(self, spelling: str) -> set[int] | None:
        ids, lower = self.tagger.ids, spelling.lower()
        is_capitalised = spelling.isalpha() and spelling[0].isupper()
        if self.names.is_certain(spelling) or (not is_capitalised and _NOMINAL_SHAPE(spelling)):
            return {ids["NE"], ids["NN"]}  # Google is no form of googeln
        if _is_handle(spelling):
            return {ids["NE"]}
        if SCORE(spelling):
            return {ids["CARD"]}
        if spelling == "a":  # § 28 a
            return {ids["XY"]}
        if is_capitalised and len(lower) >= _LONG_WORD and lower not in self.tagger.frequent_words:
            # Most new forms are such nouns, and the tagger's guess is what they cost.
            is_noun = self.nouns.compounds.ends_in_plain_noun(lower)
            if is_noun and not self.names.may_be_compound_name(spelling):
                return {ids["NN"]}
        return None

    def further_tags(self, spelling: str) -> dict[int, float] | None:
        ids, lower = self.tagger.ids, spelling.lower()
        if lower not in _ONLY_PREPOSITIONS:
            return self._verb_tags(spelling) if spelling == lower else None
        if ids["APPR"] in self.tagger.scores(lower):
            return None
        return {ids["APPR"]: _RARE_WORD, ids["ADV"]: _RARE_WORD}  # the second: anstelle von

    def _verb_tags(self, spelling: str) -> dict[int, float] | None:
        """The tagger ignores case in its lists, so it has punkten only as a form of Punkt."""
        tags = verbs.tags_of(self.dictionary, spelling)
        if not tags or (likeliest := self.tagger.likeliest(spelling)) not in _NOMINAL_TAGS:
            return None
        known = [
            self.tagger.names[tag] for _, tag in CHOICE.iter_unpack(self.tagger.choices(spelling))
        ]
        if likeliest.startswith("NN") and tags[0] in known:
            return None
        if "ADJ(A)" in known and adjectives.adjective_lemma(self.dictionary, spelling, True):
            return None
        score = _ONCE + self.dictionary.get(VERBS, spelling)[0].weight * log(2)
        return {self.tagger.ids[tag]: score for tag in tags}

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
        tagged = _CLASSES.get(name, c.OTHER)
        if not text.strip(_FOOTNOTE_MARKS):
            return _word(text, lower, name, c.QUOTE, text)
        if spelling == '"' and PICTOGRAPH(text):
            return _word(text, text, name, c.OTHER, text, role="pictograph")
        if tagged == c.NOUN and SCORE(spelling):
            score = _word(text, lower, name, c.NOUN, spelling, (spelling, NUMBER))
            score.cells = _SCORE_CELLS
            return score
        if tagged & (c.NOUN | c.NAME) and _is_handle(spelling):
            return self._read_name(text, spelling, name)
        if not (spelling[0].isalnum() or any(map(str.isalnum, spelling))):
            return _word(text, lower, name, _PUNCTUATION.get(text, c.OTHER), text)
        if tagged == c.NUMBER or (tagged != c.ATTRIBUTE and _NUMERAL(spelling)):
            numeral, key = (c.YEAR, DATE) if _YEAR(spelling) else (c.NUMBER, NUMBER)
            return _word(text, lower, name, numeral, spelling, (key,))
        if not spelling[0].isalnum():  # =formula
            return _word(text, lower, name, c.OTHER, spelling)
        if spelling in _NEWER_SPELLINGS or (lower in _NEWER_SPELLINGS and tagged != c.NOUN):
            return _word(text, lower, name, _NEWER_SPELLINGS[lower], lower)
        if spelling in prepositions.CONTRACTED:
            return _word(text, lower, name, c.CONTRACTED, prepositions.CONTRACTED[spelling])
        is_verb = tagged & (c.FINITE_VERB | c.INFINITIVE | c.PARTICIPLE)
        if (spelling[-1] == "." and _INITIAL(spelling)) or (is_verb and lower.endswith("erweise")):
            return _word(text, lower, name, c.ADVERB, lower)
        if tagged == c.NOUN and not self._is_only_a_name(spelling):
            return self._read_noun(text, spelling, name)
        if tagged & (c.NAME | c.FINITE_AUXILIARY | c.OTHER) and _ROLES.get(spelling) == "measure":
            return self._read_noun(text, spelling, name)
        if tagged == c.NAME and spelling != text and GENDER_FORM(text):
            return self._read_noun(text, spelling, name)
        is_foreign = name in ("FM", "XY") and not spelling.islower()
        is_initial = tagged == c.PREPOSITION and spelling.endswith(".")  # Adnan Z. Amin
        if tagged & (c.NOUN | c.NAME) or is_foreign or is_initial:
            return self._read_name(text, spelling, name)
        if lower in _ONLY_PREPOSITIONS or (tagged == c.OTHER and lower in prepositions.ALWAYS):
            return _word(text, lower, name, tagged & c.POSTPOSITION or c.PREPOSITION, lower)
        if tagged & c.VERB:
            return self._read_verb(text, spelling, tag, tagged)
        if tagged & c.ADJECTIVE:
            return self._read_adjective(text, spelling, name, tagged)
        return _word(text, lower, name, *_function_word(lower, tagged))

    def _is_only_a_name(self, spelling: str) -> bool:
        if spelling in LEGAL_FORMS and not spelling[1:].islower():  # Müller GmbH
            return True
        if spelling in _ROLES or spelling in self.settled_tags:
            return False
        is_name = self.names.is_listed(spelling) or self.names.is_genitive(spelling)
        return self.names.is_certain(spelling) or (is_name and not self.nouns.is_listed(spelling))

    def _read_name(self, text: str, spelling: str, tag: str) -> Word:
        """Its alternative is the noun that it may be instead."""
        # Rußland is Russland and Koeln is Köln, but Hoeneß and Mueller stay.
        keeps_spelling = (
            text != spelling
            and text.isalpha()
            and not (text.isupper() or spelling.isupper())
            and not (self.names.is_place(spelling) or self.names.is_place(spelling.rstrip("s")))
        )
        name = _word(
            text,
            spelling.lower(),
            tag,
            c.NAME,
            self.names.lemma(text if keeps_spelling else spelling),
        )
        listed = self.names.cells(spelling)
        name.cells = _possible(listed, spelling) if listed == ANY else listed
        if spelling[0].isupper() and not spelling.isupper() and not self.names.is_usual(spelling):
            noun = self._read_noun(text, spelling, "NN")
            is_compound = len(noun.keys) > 1 and not self.names.may_be_compound_name(spelling)
            name.alternative = noun if is_compound or self.nouns.is_listed(spelling) else None
        return name

    def _read_verb(self, text: str, spelling: str, tag: int, tagged: int) -> Word:
        lower, guess = spelling.lower(), fold(self.tagger.lemma(spelling, tag))
        if tagged == c.PARTICIPLE and verbs.has_homograph(lower):
            guess = verbs.in_context(lower, [])
        lemma = verbs.verb_lemma(
            self.dictionary, lower, guess, bool(tagged & (c.INFINITIVE | c.MARKED_INFINITIVE))
        )
        if not lemma:  # the tagger guesses a verb for many an adjective
            for other in c.PREDICATE, c.ATTRIBUTE:
                if adjectives.adjective_lemma(
                    self.dictionary, lower.removeprefix("un"), other == c.ATTRIBUTE
                ):
                    return self._read_adjective(text, spelling, _TAGS_BY_CLASS[other], other)
        if lemma and lemma not in verbs.AUXILIARIES and tagged & c.AUXILIARY:
            tagged = c.FINITE_VERB if tagged & c.FINITE else c.INFINITIVE
        word = _word(
            text, lower, self.tagger.names[tag], tagged, lemma or verbs.guessed_lemma(lower)
        )
        word.is_known = bool(lemma)
        return word

    def _read_adjective(self, text: str, spelling: str, tag: str, tagged: int) -> Word:
        lower, is_declined = spelling.lower(), tagged == c.ATTRIBUTE
        lemma = adjectives.adjective_lemma(self.dictionary, lower, is_declined)
        is_known = bool(lemma)
        if not is_known and spelling[0].isupper() and lower.endswith("er"):  # Berliner
            lemma = spelling
        elif not is_known:
            lemma = adjectives.guessed_lemma(self.dictionary, lower, is_declined)
        word = _word(text, lower, tag, tagged, lemma)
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


def _word(
    text: str, lower: str, tag: str, classes: int, lemma: str, keys: Keys = (), role: str = ""
) -> Word:
    """With its traits"""
    classes |= c.POINTS_BACK if tag in _POINTS_BACK else 0
    classes |= c.THIRD_PERSON if lower in _THIRD_PERSON else 0
    classes |= c.SUPERLATIVE if classes & c.ATTRIBUTE and "ste" in lower[-4:] else 0
    return Word(text, lower, tag, classes, lemma, keys, role)


def _noun_word(text: str, spelling: str, tag: str, noun: Noun) -> Word:
    lemma, head = text if noun.lemma == text else noun.lemma, noun.head  # as in `Word`
    role, classes = _ROLES.get(lemma) or _ROLES.get(head, ""), c.NOUN
    if role == "number" and lemma in _ROLES:
        classes, head = c.NUMBER_NOUN, NUMBER
    elif role == "number":
        role = ""
    elif role in ("month", "weekday"):
        classes, head = c.TIME_NOUN, DATE
    elif role == "time":
        classes = c.TIME_NOUN
    keys: Keys = (lemma,) if head == lemma else (lemma, head)
    word = _word(text, spelling.lower(), tag, classes, lemma, keys, role)
    word.cells, word.is_known = _possible(noun.cells, spelling), noun.is_known
    return word


def _possible(allowed: int, spelling: str) -> int:
    """Even of an unknown word, the dative plural ends in -n or -s: auf den PC."""
    return allowed if spelling.endswith(("n", "s", "a", "i")) else allowed & ~(DATIVE & PLURAL)


def _is_handle(spelling: str) -> bool:
    """Or a hashtag that is no word"""
    return spelling[0] in "@#" and spelling[1:].lstrip("_")[:1].isalnum()


def _function_word(lower: str, tagged: int) -> tuple[int, str]:
    """The class and lemma of a word that does not inflect. A preposition's lemma is its base."""
    if lower in prepositions.CONTRACTED:
        return c.CONTRACTED, prepositions.CONTRACTED[lower]
    if lower in prepositions.PRONOMINAL_ADVERBS and tagged != c.SUBORDINATOR:
        return c.PRONOMINAL_ADVERB, prepositions.PRONOMINAL_ADVERBS[lower]
    if lower in prepositions.RECIPROCALS and tagged != c.PARTICLE:
        return c.RECIPROCAL, prepositions.RECIPROCALS[lower]
    if lower in prepositions.COMPARATIVES and tagged == c.PREPOSITION:
        return c.COMPARATIVE, lower
    return c.REFLEXIVE if lower in _OBJECT_PRONOUNS else tagged, lower
