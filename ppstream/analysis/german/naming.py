"""Tells names from nouns by the words around them. A known noun is no name without evidence."""

import re
from typing import Final

from ppstream.analysis import classes as c
from ppstream.analysis.german.names import CLASS_OF_ROLE, PLACE_PREPOSITIONS, SAYING, TOWN_ENDINGS
from ppstream.analysis.german.words import GermanLexicon
from ppstream.analysis.words import Word, codes_of

_NOUN_TO_COME: Final = re.compile(
    r"[BJ]* [,&]? [BJ]* [ANntECYU]   # Grüne und rote Fahnen", re.VERBOSE
).match


def settle_names(words: list[Word], lexicon: GermanLexicon) -> None:
    """Replaces mistagged words in place."""
    for at, word in enumerate(words):
        if (
            at
            and words[at - 1].is_a(c.PREPOSITION)
            and word.text == "Bad"
            and _precedes_name(words, at)
        ):
            words[at], words[at + 1] = [lexicon.retagged(each, "NE") for each in words[at : at + 2]]
        elif word.is_a(c.NAME):
            if word.alternative is not None and _is_noun(words, at, lexicon):
                words[at] = word.alternative
            elif (
                at
                and words[at - 1].is_a(c.DETERMINER | c.CONTRACTED)
                and _is_noun_with_article(words, at, lexicon)
            ):
                words[at] = lexicon.retagged(word, "NN")
        elif word.is_a(c.NOUN) and _is_name(words, at, lexicon):
            words[at] = lexicon.retagged(word, "NE")
        elif (
            word.is_a(c.ADVERB)
            and at
            and words[at - 1].is_a(c.DETERMINER | c.CONTRACTED)
            and word.text.istitle()
        ):
            words[at] = lexicon.retagged(word, "NN")  # in der Früh
        elif word.is_a(c.ATTRIBUTE) and at and not word.text.islower() and _has_no_noun(words, at):
            words[at] = lexicon.retagged(word, "NNA")  # die Grünen


def _precedes_name(words: list[Word], at: int) -> bool:
    """in Bad Elster"""
    return at + 1 < len(words) and words[at + 1].is_a(c.NOUN | c.NAME)


def _has_no_noun(words: list[Word], at: int) -> bool:
    codes = codes_of(words[at + 1 : at + 6])
    return words[at].text[-1].isalpha() and not _NOUN_TO_COME(codes)


def _is_noun(words: list[Word], at: int, lexicon: GermanLexicon) -> bool:
    if at + 1 < len(words) and words[at + 1].is_a(c.NAME):
        return False
    before = words[at - 1] if at else None
    if before is not None:
        if before.is_a(c.NAME) or before.role in CLASS_OF_ROLE or before.lemma in SAYING:
            return False
        if before.is_a(c.DETERMINER | c.CONTRACTED | c.ATTRIBUTE):  # das Coronavirus
            return True
    word, noun = words[at], words[at].alternative
    is_inflected = noun is not None and noun.lemma != word.text  # Corona-Tests
    return is_inflected or lexicon.nouns.is_listed(word.lower)


def _is_noun_with_article(words: list[Word], at: int, lexicon: GermanLexicon) -> bool:
    """Even a usual name: das Essen, die Polen."""
    is_alone = at + 1 == len(words) or not words[at + 1].is_a(c.NAME)
    word = words[at]
    if not (is_alone and word.text.istitle() and lexicon.nouns.is_listed(word.lower)):
        return False
    return word.text not in lexicon.settled_tags


def _is_name(words: list[Word], at: int, lexicon: GermanLexicon) -> bool:
    word, names = words[at], lexicon.names
    before = words[at - 1] if at else word
    if lexicon.settled_tags and word.text in lexicon.settled_tags:
        return False
    if at + 1 < len(words) and words[at + 1].is_a(c.NAME) and not before.is_a(c.DETERMINER):
        return names.is_given_name(word.text)  # Wolf Biermann
    if before.is_a(c.NAME):
        return names.is_given_name(before.text) and (word.text == word.lemma or not word.is_known)
    if at and before.role == "title":  # Minister Maas
        return not word.is_known and not word.text.isupper()
    if (
        before.is_a(c.PREPOSITION) and before.lower in PLACE_PREPOSITIONS
    ):  # in Essen, nach Zwirbelhausen
        return names.is_frequent_place(word.text) or (
            word.text.endswith(TOWN_ENDINGS) and not lexicon.nouns.is_listed(word.lower)
        )
    return False
