"""Notices paragraphs in another language than the store's."""

import pycld2

_SAMPLE = 600  # characters
_MIN_WORDS = 3  # in lower case, after the first; names, titles and borrowed nouns fit any language
_SURELY_OWN = 0.08  # share of function words at which asking is not worth the time
_OWN_PERCENT = 20  # of a mixed paragraph, at which it is kept
_TELLING_SHARE = 0.14  # of the lower-case words, at which function words overrule the detector
# German function words that neighbouring languages have too
_SHARED = frozenset("in an am was so des du es da um er als die den war man hat".split())


def is_foreign(paragraph: str, language: str, function_words: frozenset[str]) -> bool:
    words = paragraph[:150].split(" ")
    own = function_words.intersection(words) - _SHARED
    if len(own) >= max(2, _SURELY_OWN * len(words)):
        return False
    sample = paragraph[:_SAMPLE]
    try:
        # The hint settles doubtful cases, such as dialect, in favour of the store's language.
        reliable, _, guesses = pycld2.detect(sample, isPlainText=True, hintLanguage=language)
    except pycld2.error:  # it refuses some unassigned characters
        return False
    shares = {code: percent for _, code, percent, _ in reversed(guesses)}
    if not reliable or guesses[0][1] == "un" or shares.get(language, 0) >= _OWN_PERCENT:
        return False
    if sum(character < "\u0370" for character in sample) < 0.8 * len(sample):
        return True  # not in Latin script
    # Long foreign names outvote the rest of a sentence, so its other words have the last say.
    first, *rest = sample.split(" ")
    small = list(filter(str.islower, rest))
    own = function_words.intersection([first.lower(), *small]) - _SHARED
    return len(small) >= _MIN_WORDS and len(own) < _TELLING_SHARE * len(small)
