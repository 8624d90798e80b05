"""Notices paragraphs in another language than the store's."""

import pycld2

_SAMPLE = 600  # characters
_MIN_WORDS = 5  # fewer may be a name or a title in any language
_SURELY_OWN = 0.25  # share of function words at which asking is not worth the time


def is_foreign(paragraph: str, language: str, function_words: frozenset[str]) -> bool:
    words = paragraph[:150].split(" ")
    own = function_words.intersection(words)
    if len(own) > 2 and len(own) >= _SURELY_OWN * len(words):
        return False
    if len(words) < _MIN_WORDS and max(paragraph[:20], default="") < "\u0370":  # Latin script
        return False
    try:
        reliable, _, guesses = pycld2.detect(paragraph[:_SAMPLE], isPlainText=True)
    except pycld2.error:  # it refuses some unassigned characters
        return False
    shares = {code: percent for _, code, percent, _ in reversed(guesses)}
    return bool(reliable) and guesses[0][1] != "un" and shares.get(language, 0) < 20
