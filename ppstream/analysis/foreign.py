"""Notices sentences in another language than the store's. In doubt, a sentence is kept."""

import re
from functools import cache
from typing import Any

from ppstream.analysis.orthography import Orthography

_ASIDE = re.compile(r'\([^()]*\)|(?<=[\w:,] )"[^"]*"')  # often a title or a translation
_OTHER_SCRIPT = re.compile("[\u0370-\u1dff\u2e80-\ud7ff]")  # Greek to Mongolian; East Asia
_LATIN = re.compile("[A-Za-z]")
_SAMPLE = 600  # characters
# The next three were set by eye, and checked by reading what they skip in German Wikipedia, the
# Bundestag's minutes and news.
_MIN_WORDS = 5  # in lower case; names, titles and borrowed nouns fit any language
_MIN_OTHER = 0.6  # the probability of the likeliest language
_MAX_OWN = 0.002


class LanguageFilter:
    def __init__(self, orthography: Orthography) -> None:
        self._kin = orthography.detector_codes
        self._is_own_verb = orthography.is_own_verb
        self._telling = orthography.telling_words

    def seems_foreign(self, sentence: str) -> bool:
        """For a note, which costs no text and so needs less evidence."""
        return self.is_foreign(sentence, min_words=3, max_own=0.03)

    def is_foreign(
        self, sentence: str, min_words: int = _MIN_WORDS, max_own: float = _MAX_OWN
    ) -> bool:
        if not self.is_doubtful(sentence, min_words):
            return False
        sample = _sample(sentence)
        if _is_in_other_script(sample):
            return True
        odds = dict(_detector().rank(" ".join(_lower_case_words(sample))))
        own = sum(odds[language] for language in self._kin)
        return bool(own < max_own and max(odds.values()) > _MIN_OTHER)

    def is_doubtful(self, sentence: str, min_words: int = _MIN_WORDS) -> bool:
        """The test that needs no detector. One sentence of two hundred passes it."""
        lacks_own = self._telling.isdisjoint  # settles nearly all, mostly within the first words
        if not (lacks_own(sentence.split(" ", 5)) and lacks_own(sentence.split(" "))):
            return False
        sample = _sample(sentence)
        words = _lower_case_words(sample)
        return _is_in_other_script(sample) or (
            len(words) >= max(min_words, sample.count(" ") / 2)
            and not self._is_own_verb(words[0])  # Whitney Houston singt I will always love you
        )


def _sample(sentence: str) -> str:
    return _ASIDE.sub("", sentence[:_SAMPLE])


def _is_in_other_script(sample: str) -> bool:
    other = len(_OTHER_SCRIPT.findall(sample))
    return other > 0 and other > 2 * len(_LATIN.findall(sample))


def _lower_case_words(sample: str) -> list[str]:
    return [word for word in sample.split() if word.islower()]


@cache
def _detector() -> Any:
    """py3langid's own loader would unpack the model's 68 MB into a temporary file."""
    import io
    import lzma

    import numpy as np
    from py3langid.langid import MODEL_DIR, MODEL_FILE, LanguageIdentifier

    with np.load(io.BytesIO(lzma.decompress((MODEL_DIR / MODEL_FILE).read_bytes()))) as model:
        return LanguageIdentifier(
            model["ptc"],
            model["pc"],
            model["classes"].tolist(),
            model["nextmove"].data,
            model["out_feat"].tolist(),
            norm_probs=True,
            tk_row=model["nextmove_row"].data,
        )
