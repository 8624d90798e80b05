"""Mends the tagger's commonest mistakes from the neighbouring words."""

import re
from functools import partial

from ppstream.analysis import classes as c
from ppstream.analysis.english import prepositions
from ppstream.analysis.english.words import EnglishLexicon, new_word
from ppstream.analysis.words import Word, codes_of

_rule = partial(re.compile, flags=re.VERBOSE)
_NOUN_AHEAD = _rule(r"B* [DdANnEtCY$p]  # to nearly all").match
_VERB_AHEAD = _rule(r"B* [Ii]  # to quickly sell").match
_CLAUSE_AHEAD = _rule(r"[^,.()S-]*? [Ff]  # after the market closed").match
_SUBJECT_AHEAD = _rule(r"(?: p | [DdANnEtCY']+ ) B* [Ff]  # since it closed").match
_FINITE = re.compile("[Ff]").search
_FUNCTION_WORDS = re.compile("[PSzT]").finditer
_ATTRIBUTE = _rule(r"""
    (?<=[DA']) [GH] (?=[ANE])      # the rising costs
  | (?<=P) G (?=[AN])              # with reduced costs
""").finditer
# After an article, a verb form or a lone adjective is a noun.
_NO_VERB = _rule(r"""
    (?<=D) [FIH] | (?<=DA) [IH]    # the increase; a sharp increase
  | (?<=D) A (?=[PFf.])            # the poor
""").finditer
_LONE_ADJECTIVE = _rule(r"A (?! [ANEnCYt] | [,&]A )  # with a capital, a name: at United").finditer
_MISSED_FINITE = _rule(r"(?<=[NEp]) G  # Prices dropped").search
_MISSED_PARTICIPLE = _rule(r"[fi] B* F  # has also dropped").finditer
_APPROXIMATIONS = frozenset(["about", "around"])
_BOUNDS = frozenset(["more than", "less than", "fewer than", "at least", "at most"])


def correct(words: list[Word], lexicon: EnglishLexicon) -> None:
    codes = codes_of(words)
    for match in _FUNCTION_WORDS(codes):
        _correct_function_word(words, codes, match.start())
    for match in _ATTRIBUTE(codes):
        _recode(words, match.start(), c.ATTRIBUTE)
    for match in _NO_VERB(codes):
        word = words[match.start()]
        if not word.is_a(c.ATTRIBUTE) or codes[match.start()] == "A":
            words[match.start()] = lexicon.nominal(word.text, word.tag)
    for match in _LONE_ADJECTIVE(codes):
        word = words[match.start()]
        if match.start() and word.text[0].isupper():
            words[match.start()] = lexicon.nominal(word.text, word.tag)
    for match in _MISSED_PARTICIPLE(codes):
        if words[match.end() - 1].tag == "VVD" and words[match.start()].lemma in ("be", "have"):
            _recode(words, match.end() - 1, c.PARTICIPLE)
    missed = None if _FINITE(codes) else _MISSED_FINITE(codes)
    if missed and words[missed.start()].lower.endswith("ed"):
        _recode(words, missed.start(), c.FINITE_VERB)


def read_opening(words: list[Word], lexicon: EnglishLexicon) -> None:
    """The capital of a sentence's first word does not make it a name."""
    first = words[0]
    in_name = len(words) > 1 and words[1].is_a(c.NAME)
    if first.is_a(c.NAME) and first.tag.startswith("NN") and not in_name:
        words[0] = lexicon.common_noun(first.text, first.tag)


def _correct_function_word(words: list[Word], codes: str, at: int) -> None:
    lower, code, after = words[at].lower, codes[at], at + 1
    if lower == "to":
        if _VERB_AHEAD(codes, after):
            _recode(words, at, c.INFINITIVE_MARK)
        elif _NOUN_AHEAD(codes, after):
            _recode(words, at, c.PREPOSITION)
    elif lower in _APPROXIMATIONS and codes.startswith(("C", "$"), after):
        _recode(words, at, c.ADVERB)
    elif lower == "as" and [word.lower for word in words[after : at + 3]] == ["well", "as"]:
        _recode(words, at, c.ADVERB)
        _recode(words, at + 2, c.CONJUNCTION)
    elif lower == "than" and at and f"{words[at - 1].lower} than" in _BOUNDS:
        if codes.startswith(("C", "$"), after):
            _recode(words, at - 1, c.ADVERB)
            _recode(words, at, c.ADVERB)
    elif lower == "at" and after < len(words) and f"at {words[after].lower}" in _BOUNDS:
        if words[after].lower == "least" or codes.startswith(("C", "$"), after + 1):
            _recode(words, at, c.ADVERB)
            _recode(words, after, c.ADVERB)
    elif lower in prepositions.CONJUNCTIONS and words[at].code == ord(code):
        if code == "S" and not _CLAUSE_AHEAD(codes, after):
            _recode(words, at, c.PREPOSITION)
        elif code == "P" and _SUBJECT_AHEAD(codes, after) and _FINITE(codes, 0, at):
            _recode(words, at, c.SUBORDINATOR)


def _recode(words: list[Word], at: int, new_class: int) -> None:
    word = words[at]
    if not word.is_a(new_class):
        words[at] = new_word(word.text, word.lower, word.tag, new_class, word.lemma)
