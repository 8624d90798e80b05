"""From documents to paragraphs, and to passages of fingerprinted sentences."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from ppstream.analysis.cleaning import clean
from ppstream.analysis.foreign import LanguageFilter
from ppstream.analysis.paragraphs import Unwrapper
from ppstream.analysis.segmenting import MAX_SENTENCE, load_segmenter
from ppstream.reading import Document, Ending, Skipped
from ppstream.store.log import Passage, Sentence, fingerprint

_TOO_LONG = f"sentence of over {MAX_SENTENCE:,} characters"
_FOREIGN = "sentence in another language"


class Splitter:
    """Takes documents in order, and holds back an open tail until its next line or its end."""

    def __init__(self, language: str, batch: int) -> None:
        self._batch = batch
        self._segmenter = load_segmenter(language)
        self._lines = self._segmenter.unwrapper()
        self._previous = Document("", "", "")  # an open tail began there
        self._article = 0  # of the open one
        self._is_foreign = LanguageFilter(self._segmenter.orthography).is_foreign

    def split(self, document: Document) -> Iterator[Passage | Skipped]:
        """What cannot be counted, and a passage for each article: at least one."""
        sentences: list[Sentence] = []
        for paragraph in paragraphs(document, self._lines, breaks=True):
            for text in self._segmenter.sentences(paragraph) if paragraph else ():
                if reason := self._objection(text):
                    origin = self._previous if text[:20] in self._previous.text else document
                    yield Skipped(_place(origin, text), reason)
                else:
                    sentences.append(Sentence(fingerprint(text), text))
            if not paragraph:
                if sentences:
                    yield self._passage(document, sentences)
                sentences, self._article = [], 0
        self._previous = document if document.ending is Ending.LINE else document._replace(text="")
        for tagged in document.tagged:
            text = " ".join(clean(tagged.text).split())
            tokens = tuple(
                (form, tag, lemma) for raw, tag, lemma in tagged.tokens if (form := _form(raw))
            )
            is_long = sum(len(form) for form, _, _ in tokens) > MAX_SENTENCE
            if reason := _TOO_LONG if is_long else self._objection(text):
                yield Skipped(_place(document, text), reason)
            elif tokens:
                sentences.append(Sentence(fingerprint(text), text, tokens))
        yield self._passage(document, sentences)
        if document.ending is not Ending.LINE:
            self._article = 0

    def _passage(self, document: Document, sentences: list[Sentence]) -> Passage:
        """An article is known by its first sentence, which does not depend on order or timing."""
        if sentences and not self._article:
            self._article = int.from_bytes(sentences[0].fingerprint[:4])
        return Passage(self._batch, document.date, document.source, sentences, self._article)

    def _objection(self, sentence: str) -> str | None:
        if len(sentence) > MAX_SENTENCE:
            return _TOO_LONG
        return _FOREIGN if self._is_foreign(sentence) else None


def paragraphs(document: Document, lines: Unwrapper, *, breaks: bool = False) -> Iterator[str]:
    """The clean paragraphs that this document completes. `lines` keeps the open one.

    With `breaks`, an empty one stands for a blank line in running text, which ends an article.
    """
    if document.ending is Ending.RECORD:
        yield from lines.feed(clean(document.text))
    else:  # with its line end, as every other line of the stream is cleaned
        text = clean(document.text + "\n").removesuffix("\n")
        for is_filled, run in groupby(text.split("\n"), lambda line: bool(line.strip())):
            yield from lines.feed("\n".join(run))
            if breaks and not is_filled:
                yield ""
    if document.ending is not Ending.LINE:
        yield from lines.flush()


@lru_cache(maxsize=100_000)
def _form(token: str) -> str:
    return " ".join(clean(token).split())


def _place(document: Document, text: str) -> str:
    """The line on which the text starts, as nearly as it can be found, and its first words."""
    name, _, first_line = document.place.rpartition(":")
    place, at = document.place, document.text.find(text[:20])
    if document.ending is not Ending.RECORD and first_line.isdigit() and at > 0:
        lines_before = document.text.count("\n", 0, at)
        place = f"{name}:{int(first_line) + lines_before}"
    return f"{place} ({text[:40]}…)"
