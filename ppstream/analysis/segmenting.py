"""From running text to sentences in the form that is fingerprinted. Needs no tagger."""

from functools import cache

from ppstream.analysis.paragraphs import Unwrapper
from ppstream.analysis.sentences import SentenceSplitter
from ppstream.analysis.tokens import Tokenizer
from ppstream.analysis.wordlists import read_lines

# Over ten times the longest sentence that an editor lets pass.
MAX_SENTENCE = 10_000
LANGUAGES = {"de": ("german", "de_CMC"), "en": ("english", "en_PTB")}


class Segmenter:
    def __init__(self, language: str) -> None:
        package, somajo_language = LANGUAGES[language]
        lines = read_lines(package, "function_words.txt")
        self.function_words = frozenset(" ".join(lines).split())
        self.tokenizer = Tokenizer(somajo_language)
        self._splitter = SentenceSplitter(self.tokenizer, self.function_words)
        self.sentences = self._splitter.split

    def unwrapper(self) -> Unwrapper:
        return Unwrapper(self._splitter, self.function_words)

    def split(self, cleaned: str) -> list[str]:
        """The sentences of a whole document."""
        lines = self.unwrapper()
        paragraphs = [*lines.feed(cleaned), *lines.flush()]
        return [sentence for paragraph in paragraphs for sentence in self.sentences(paragraph)]


load_segmenter = cache(Segmenter)
