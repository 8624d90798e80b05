"""From running text to sentences in the form that is fingerprinted. Needs no tagger."""

from collections.abc import Sequence
from functools import cache

from ppstream.analysis.orthography import load_orthography
from ppstream.analysis.paragraphs import Unwrapper
from ppstream.analysis.sentences import SentenceSplitter
from ppstream.analysis.tokens import Tokenizer

# Over ten times the longest sentence that an editor lets pass.
MAX_SENTENCE = 10_000


class Segmenter:
    def __init__(self, language: str) -> None:
        self.orthography = load_orthography(language)
        self.tokenizer = Tokenizer(self.orthography)
        self._splitter = SentenceSplitter(self.tokenizer, self.orthography)
        self.sentences = self._splitter.split

    def unwrapper(self, open_lines: Sequence[str] = ()) -> Unwrapper:
        return Unwrapper(self._splitter, self.orthography, open_lines)

    def split(self, cleaned: str) -> list[str]:
        """The sentences of a whole document."""
        lines = self.unwrapper()
        paragraphs = [*lines.feed(cleaned), *lines.flush()]
        return [sentence for paragraph in paragraphs for sentence in self.sentences(paragraph)]


load_segmenter = cache(Segmenter)
