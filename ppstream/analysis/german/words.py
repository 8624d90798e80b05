"""German readings of word forms."""

import re
from collections.abc import Sequence
from typing import Final, final

from ppstream.analysis import classes as c
from ppstream.analysis.german import adjectives, prepositions, verbs
from ppstream.analysis.german.agreement import ANY, DATIVE, PLURAL, SINGULAR
from ppstream.analysis.german.dictionary import Dictionary
from ppstream.analysis.german.names import LEGAL_FORMS, Names
from ppstream.analysis.german.nouns import NOUN_CLASSES, Noun, Nouns, adjectival
from ppstream.analysis.german.scores import SCORE, SCORE_CELLS
from ppstream.analysis.german.speller import FOOTNOTE_MARKS, PICTOGRAPH, Speller, is_handle
from ppstream.analysis.german.spelling import GENDER_FORM, fold
from ppstream.analysis.german.tag_hints import TagHints, settled_tags
from ppstream.analysis.lexicon import Form, Lexicon
from ppstream.analysis.segmenting import load_segmenter
from ppstream.analysis.tagging.tagger import load_tagger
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
_PUNCTUATION: Final = {
    **dict.fromkeys("\"'", c.QUOTE),
    **dict.fromkeys(["-", "–", "--"], c.DASH),
    **dict.fromkeys("([{", c.OPENING),
    **dict.fromkeys(")]}", c.CLOSING),
    **dict.fromkeys(".:;!?", c.STOP),
    **dict.fromkeys("/&", c.CONJUNCTION),
    ",": c.COMMA,
}
# Words that the tagger's training text spells as two
_NEWER_SPELLINGS: Final = {"sodass": c.SUBORDINATOR} | dict.fromkeys(
    ["infrage", "zurzeit", "zuhause"], c.ADVERB
)
# Whether these are reflexive shows only in the clause's subject.
_OBJECT_PRONOUNS: Final = frozenset(["mich", "dich", "uns", "euch"])
_YEAR: Final = re.compile(r"(?:1\d|20)\d\d").fullmatch
_NUMERAL: Final = re.compile(r"[-+]?\d[\d.,:/]*").fullmatch
_ADJECTIVAL: Final = re.compile(
    r""".{3,} (?: ig | ich | isch | bar | los | end | t | iv | ell | är ) e[mnrs]?  # Jährigen""",
    re.VERBOSE,
).fullmatch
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
        self.settled_tags = settled_tags(own, tagger)
        self._speller = Speller(self.dictionary, self.nouns, self.names, tagger, self.settled_tags)
        self._hints = TagHints(self.dictionary, self.nouns, self.names, tagger)

    def spell(self, text: str) -> str:
        return self._speller.spell(text)

    def spell_in_headline(self, capitals: str) -> str:
        return self._speller.in_headline(capitals)

    def tags_by_shape(self, spelling: str) -> set[int] | None:
        return self._hints.by_shape(spelling)

    def further_tags(self, spelling: str) -> dict[int, float] | None:
        return self._hints.further(spelling)

    def tag(self, forms: list[Form]) -> list[Word]:
        if forms and forms[0].text.islower() and all(f.text == f.text.lower() for f in forms):
            # Where nothing has a capital, a noun has none either.
            return self.decode(forms, [self._opening_choices(form) for form in forms])
        return super().tag(forms)

    def is_written_small(self, noun: str) -> bool:
        """km, dpa"""
        return noun in _ROLES or self.names.is_usual(noun) or noun in self.settled_tags

    def read(self, text: str, spelling: str, tag: int) -> Word:
        name, lower = self.tagger.names[tag], spelling.lower()
        tagged = _CLASSES.get(name, c.OTHER)
        if not text.strip(FOOTNOTE_MARKS):
            return _word(text, lower, name, c.QUOTE, text)
        if spelling == '"' and PICTOGRAPH(text):
            return _word(text, lower, name, c.OTHER, text, role="pictograph")
        if tagged == c.NOUN and SCORE(spelling):
            score = _word(text, lower, name, c.NOUN, spelling, (spelling, NUMBER))
            score.cells = SCORE_CELLS
            return score
        if tagged & (c.NOUN | c.NAME) and is_handle(spelling):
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
        is_adverb = (
            is_verb and lower.endswith("erweise") and not verbs.tags_of(self.dictionary, lower)
        )
        if is_adverb or (spelling[-1] == "." and _INITIAL(spelling)):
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
        if lower in prepositions.UNMISTAKABLE or (
            tagged == c.OTHER and lower in prepositions.ALWAYS
        ):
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
