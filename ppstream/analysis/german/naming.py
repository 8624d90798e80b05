"""Tells names, nouns and numbers apart by context. A known noun is no name without evidence."""

import re
from typing import Final

from ppstream.analysis import classes as c
from ppstream.analysis.german.agreement import ending_of
from ppstream.analysis.german.fines import is_fine
from ppstream.analysis.german.names import (
    CLASS_OF_ROLE,
    ENGLISH_HEADS,
    PLACE_PREPOSITIONS,
    SAYING,
    TOWN_ENDINGS,
)
from ppstream.analysis.german.scores import is_result
from ppstream.analysis.german.words import GermanLexicon
from ppstream.analysis.words import Word, codes_of

_NOUN_TO_COME: Final = re.compile(
    r"[BJ]* [,&]? [BJ]* [ANntECYU]   # Grüne und rote Fahnen", re.VERBOSE
).match
_BEFORE_NOUN: Final = c.DETERMINER | c.CONTRACTED | c.ATTRIBUTE | c.NUMERAL
_INNER_UMLAUT: Final = re.compile(".[äöü]").search  # the Swiss write Aerzte beside für


def settle_names(words: list[Word], lexicon: GermanLexicon) -> None:
    """Replaces mistagged words in place."""
    for at, word in enumerate(words):
        if at and word.is_a(c.NOMINAL | c.OTHER) and _joins_english_name(words, at):
            for each in range(at - 1, at + 1 + (word.text == "of")):
                words[each] = lexicon.retagged(words[each], "NE")
        elif word.is_a(c.NUMBER):
            if ":" in word.text and is_result(words, at):
                words[at] = lexicon.retagged(word, "NN")
                if at and words[at - 1].is_a(c.PRONOUN):
                    words[at - 1] = lexicon.retagged(words[at - 1], "ART")
        elif at and word.is_a(c.NAME) and _is_appended_tag(words[at - 1], word):
            words[at] = lexicon.retagged(word, "XY")
        elif (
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
        elif word.alternative is not None and "ß" in word.alternative.lemma:
            words[at] = word.alternative if is_fine(words, at, word.alternative.lemma) else word
        elif (
            word.is_a(c.ADVERB)
            and at
            and words[at - 1].is_a(c.DETERMINER | c.CONTRACTED)
            and word.text.istitle()
        ):
            words[at] = lexicon.retagged(word, "NN")  # in der Früh
        elif word.is_a(c.ATTRIBUTE) and at and not word.text.islower() and _has_no_noun(words, at):
            words[at] = lexicon.retagged(word, "NNA")  # die Grünen


def _joins_english_name(words: list[Word], at: int) -> bool:
    """Premier League; Bank of America"""
    text, before = words[at].text, words[at - 1]
    if text == "of":
        return before.is_a(c.NOMINAL) and _precedes_name(words, at)
    if text not in ENGLISH_HEADS or not before.text.istitle():
        return False
    if at + 1 < len(words) and words[at + 1].text == "of":  # der Thriller Bridge of Spies
        return False
    is_english = before.is_a(c.ADJECTIVE) and at > 1 and not ending_of(before.lower)  # Super Bowl
    return is_english or (before.is_a(c.NOUN | c.NAME) and before.role != "organisation")


def _is_appended_tag(before: Word, word: Word) -> bool:
    """Hashtags and handles are strung on where a phrase has ended. But: Ministerin @name."""
    mark = word.text[0]
    if mark != "#" and mark != "@":
        return False
    return before.is_a(c.NAME) or before.text[0] in "#@" or (mark == "#" and before.is_a(c.NOMINAL))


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
    if word.text.isascii() and not word.lower.isascii() and _keeps_its_pair(words, at):
        return True
    if before.is_a(c.NAME):
        is_uninflected = word.lower == word.lemma.lower()
        return names.is_given_name(before.text) and (is_uninflected or not word.is_known)
    if at and before.role == "title":  # Minister Maas
        return not word.is_known and not word.text.isupper()
    if not (word.is_known or word.is_lemma) and word.text == word.lemma + "en":  # Drosten
        return not before.is_a(_BEFORE_NOUN) and word.lower not in lexicon.tagger.frequent_words
    if (
        before.is_a(c.PREPOSITION) and before.lower in PLACE_PREPOSITIONS
    ):  # in Essen, nach Zwirbelhausen
        return names.is_frequent_place(word.text) or (
            word.text.endswith(TOWN_ENDINGS) and not lexicon.nouns.is_listed(word.lower)
        )
    return False


def _keeps_its_pair(words: list[Word], at: int) -> bool:
    """Kaeser is no Käser where the writer has umlauts, or as the one who speaks."""
    if not _INNER_UMLAUT(words[at].lower) or (at and words[at - 1].is_a(_BEFORE_NOUN)):
        return False
    speaks = at > 0 and words[at - 1].lemma in SAYING and words[at].lower == words[at].lemma.lower()
    return speaks or any(_INNER_UMLAUT(word.text) for word in words)
