"""What the methods with refined tables have in common: the words that a PP may attach to."""

from collections.abc import Callable
from typing import Final, Literal

from ppstream.analysis.structure import Keys

Side = Literal["noun", "verb"]
NOUN: Final = "noun"
VERB: Final = "verb"
SIDES: tuple[Side, Side] = (NOUN, VERB)

# English "of" all but always attaches to the noun. No German preposition is that one-sided.
OF = {"en": "of"}
_FREQUENT = 10  # occurrences; Volk's limit for trusting a word's counts


def known_key(keys: Keys, frequency: Callable[[str], float]) -> str:
    """A noun's lemma, or if that is rare, its compound head or class."""
    for key in keys[:-1]:
        if frequency(key) > _FREQUENT:
            return key
    return keys[-1]


def known_verb(verb: str, frequency: Callable[[str], float]) -> str:
    """A German verb as given, or if only that is frequent, with or without its "sich"."""
    other = verb.removeprefix("sich ") if verb.startswith("sich ") else "sich " + verb
    return next((key for key in (verb, other) if frequency(key) > _FREQUENT), verb)
