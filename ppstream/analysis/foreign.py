"""Notices sentences in another language than the store's. In doubt, a sentence is kept."""

import re
from functools import cache
from typing import Any, Final, final

from ppstream.analysis.orthography import Orthography

_ASIDE: Final = re.compile(r'\([^()]*\)|(?<=[\w:,] )"[^"]*"')  # often a title or a translation
_OTHER_SCRIPT: Final = re.compile("[\u0370-\u1dff\u2e80-\ud7ff]")  # Greek to Mongolian; East Asia
_LATIN = re.compile("[A-Za-z]")
_SAMPLE = 600  # characters
# The next three were set by eye, and checked by reading what they skip in German Wikipedia, the
# Bundestag's minutes and news.
_MIN_WORDS: Final = 5  # in lower case; names, titles and borrowed nouns fit any language
_MIN_OTHER = 0.6  # the probability of the likeliest language
_MAX_OWN: Final = 0.002


@final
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
        if self._has_telling_word(sentence):  # settles nearly all, mostly within the first words
            return False
        sample = _ASIDE.sub("", sentence[:_SAMPLE])
        other_letters = len(_OTHER_SCRIPT.findall(sample))
        if other_letters and other_letters > 2 * len(_LATIN.findall(sample)):
            return True
        words = [word for word in sample.split() if word.islower()]
        if len(words) < min_words or 2 * len(words) < sample.count(" "):
            return False
        if self._is_own_verb(words[0]):  # Whitney Houston singt I will always love you
            return False
        odds = dict(_detector().rank(" ".join(words)))  # one sentence of two hundred gets here
        own = sum(odds[language] for language in self._kin)
        return bool(own < max_own and max(odds.values()) > _MIN_OTHER)

    def _has_telling_word(self, sentence: str) -> bool:
        start = 0
        while (end := sentence.find(" ", start)) >= 0:
            if sentence[start:end] in self._telling:
                return True
            start = end + 1
        return sentence[start:] in self._telling


@cache
def _detector() -> Any:
    """py3langid's own loader would unpack the model's 68 MB into a temporary file.

    `np.load` would need two more copies in memory, so the zip archive is read as a stream.
    """
    import lzma
    import struct

    from numpy.lib.format import read_array
    from py3langid.langid import MODEL_DIR, MODEL_FILE, LanguageIdentifier

    model: dict[str, Any] = {}
    with lzma.open(MODEL_DIR / MODEL_FILE) as archive:
        while (header := archive.read(30)).startswith(b"PK\3\4"):  # of a member
            name, _ = map(archive.read, struct.unpack("<2H", header[-4:]))
            model[name.decode().removesuffix(".npy")] = read_array(archive)
    tables = model["classes"].tolist(), model["nextmove"].data, model["out_feat"].data
    return LanguageIdentifier(
        model["ptc"], model["pc"], *tables, norm_probs=True, tk_row=model["nextmove_row"].data
    )
