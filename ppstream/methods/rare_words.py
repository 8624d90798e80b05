"""Under which key a word is looked up, where its own has too little evidence."""

from collections.abc import Callable, Sequence

from ppstream.analysis.words import Keys
from ppstream.methods.cooccurrence import MIN_FREQUENCY


def known_key(keys: Keys, frequency: Callable[[str], float]) -> str:
    """A noun's lemma, or if that is rare, its compound head or class."""
    return next((key for key in keys[:-1] if frequency(key) > MIN_FREQUENCY), keys[-1])


def known_verb(readings: Sequence[str], frequency: Callable[[str], float]) -> str:
    """Slide 40: a verb as given, or another reading of it if only that is frequent."""
    return next((key for key in readings if frequency(key) > MIN_FREQUENCY), readings[0])
