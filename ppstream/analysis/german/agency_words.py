"""Whether some words name an agency, a town, a writer or a source. Needs no tagger."""

import re
from functools import cache
from typing import Final

from ppstream.analysis.german.dictionary import (
    ADJECTIVES,
    GIVEN_NAMES,
    NOUNS,
    PLACES,
    SURNAMES,
    VERBS,
    Dictionary,
)
from ppstream.analysis.german.spelling import fold
from ppstream.analysis.orthography import read_function_words
from ppstream.analysis.wordlists import read_table

LISTS: Final = read_table("german", "agency_words.txt", None)
FUNCTION_WORDS: Final = read_function_words("german")
AGENCIES: Final = frozenset(LISTS["agency"])
OUTLETS: Final = AGENCIES.union(LISTS["outlet"])
_LINKS: Final = frozenset(LISTS["link"])
_AUXILIARIES: Final = frozenset(LISTS["auxiliary"])
_PARTICLES: Final = frozenset(LISTS["particle"])
_TOWN_PREFIXES: Final = frozenset(map(str.lower, LISTS["town-prefix"]))
_LANDMARKS: Final = frozenset(map(str.lower, LISTS["landmark"]))
_DATE_WORDS: Final = frozenset([*LISTS["month"], "Uhr"])

TOWN_LINK: Final = r"(?: am | an[ ]der | im | bei | ob[ ]der | vor[ ]der | a\.[ ]?d\. | a\. | de )"
_TOWN_PARTS: Final = re.compile(rf"[ ]{TOWN_LINK}[ ] | ,[ ]", re.VERBOSE).split
_WORDS: Final = re.compile(r"https?:\S+|[^\W_]+(?:\.[a-z]{2,3}\b)?").findall  # as srf.ch
_NO_DATE: Final = re.compile(r"(?<![\d.:])(?<!\. )\d++(?![.:])").search  # a number by itself
_CODE: Final = re.compile(r"\d|\b[A-Z]{2,3}$").search  # VOW3, Leoni AG
_LONGEST_INITIALS: Final = 4


@cache
def _dictionary() -> Dictionary:
    return Dictionary()


@cache
def _name_classes() -> dict[str, str]:
    tables = [read_table("german", file) for file in ("names.txt", "known_names.txt")]
    return {
        name.lower(): kind for table in tables for kind, names in table.items() for name in names
    }


def _has(part: str, word: str) -> bool:
    return bool(_dictionary().get(part, fold(word).lower()))


def is_verb(word: str) -> bool:
    return word.islower() and (word in _AUXILIARIES or _has(VERBS, word))


def _is_ordinary(word: str) -> bool:
    stems = [word, word[:-1], word[:-2]] if "e" in word[-2:] else [word]
    return (
        word.lower() in FUNCTION_WORDS
        or _has(NOUNS, word)
        or _has(VERBS, word)
        or any(_has(ADJECTIVES, stem) for stem in stems)
    )


def is_town(name: str) -> bool:
    """Frankfurt am Main, BAD ISCHL, Berlin-Mitte; not "Berlin im Winter"."""
    town, *additions = _TOWN_PARTS(name.lower())
    first, _, rest = town.partition(" ")
    if not all(each in _LANDMARKS or may_be_town(each) for each in additions):
        return False
    if kind := _name_classes().get(town):
        return _has(PLACES, town) or (kind == "location" and not _has(VERBS, town))
    if rest:
        return _has(PLACES, town) or first in _TOWN_PREFIXES and may_be_town(rest)
    if "-" in town and not _has(PLACES, town):
        first, _, rest = town.partition("-")
        return is_town(first) and (rest in ("stadt", "mitte") or may_be_town(rest))
    return _has(PLACES, town) and (name.isupper() or bool(additions) or not _has(NOUNS, town))


def may_be_town(name: str) -> bool:
    """Most villages are in no list, but then they are not known as anything else."""
    if is_town(name):
        return True
    town, *additions = _TOWN_PARTS(name.lower())
    words = town.replace("-", " ").split()
    return (
        town not in _name_classes()
        and not _CODE(name)
        and not any(_is_ordinary(word) or _has(GIVEN_NAMES, word) for word in words)
        and not _has(SURNAMES, town)
        and all(each in _LANDMARKS or may_be_town(each) for each in additions)
    )


def is_person(name: str) -> bool:
    """A given name and a surname, or two words that are nothing else."""
    words = [word for word in name.split() if word not in _PARTICLES and word[-1] != "."]
    is_name = all(word[0].isupper() and word.lower() not in FUNCTION_WORDS for word in words)
    if not is_name or not 0 < len(words) < 5 or _name_classes().get(name.lower()) == "location":
        return False
    if len(words) == 1:
        return name[1:2] == "."
    first = words[0].partition("-")[0].lower()
    return (
        _name_classes().get(first) == "given"
        or _has(GIVEN_NAMES, first)
        or not (any(map(_is_ordinary, words)) or is_town(name))
    )


def _is_initials(word: str) -> bool:
    """As editors sign: mak, lnw"""
    return (
        word.islower()
        and 1 < len(word) <= _LONGEST_INITIALS
        and word not in ("sic", "ff", "ebd", "usw", "etc")
        and not _is_ordinary(word)
    )


def names_any(text: str, names: frozenset[str]) -> bool:
    return any(word.lower() in names for word in _WORDS(text))


def is_signature(text: str) -> bool:
    """Nothing but agencies, initials and a date: APA/red, 3.5.2016"""
    if _NO_DATE(text) and not names_any(text, OUTLETS):  # 379 bis 395
        return False
    words = [word for word in _WORDS(text) if not (word.isdigit() or word in _DATE_WORDS)]
    named = [word for word in words if word not in ("mit", "und")]
    return bool(named) and all(word.lower() in OUTLETS or _is_initials(word) for word in named)


def is_source(text: str) -> bool:
    """Names, and no statement: Institut für Wirtschaft, Eva Muster/dpa"""
    words: list[str] = _WORDS(text)
    return 0 < len(words) <= 16 and all(
        not word.islower()
        or word in _LINKS
        or word in OUTLETS
        or "." in word
        or not _is_ordinary(word)
        for word in words
    )
