"""From documents to passages of fingerprinted sentences."""

from collections.abc import Iterable, Iterator

from ppstream.analysis.cleaning import clean
from ppstream.analysis.foreign import is_foreign
from ppstream.analysis.segmenting import MAX_SENTENCE, load_segmenter
from ppstream.pipeline.arrivals import Lull
from ppstream.pipeline.report import Report
from ppstream.reading import Document, Ending, Skipped
from ppstream.store.log import Passage, Sentence, fingerprint

_TOO_LONG = f"sentence of over {MAX_SENTENCE:,} characters"
_LINES_JUDGED = 3


def split_documents(
    items: Iterable[Document | Skipped | Lull], language: str, report: Report
) -> Iterator[Passage | Lull]:
    splitter = _Splitter(language, report)
    for item in items:
        if isinstance(item, Document):
            yield splitter.split(item)
        elif isinstance(item, Skipped):
            report.skip(item.place, item.reason)
        else:
            yield from splitter.release(item)
            yield item


class _Splitter:
    def __init__(self, language: str, report: Report) -> None:
        self._language, self._report = language, report
        self._segmenter = load_segmenter(language)
        self._lines = self._segmenter.unwrapper()
        self._last: Document | None = None
        self._tail: list[str] = []  # the latest lines, if a continuation is possible
        self._overdue = False  # lines have been held since before the last lull

    def split(self, document: Document) -> Passage:
        self._last = document
        cleaned = clean(document.text)
        paragraphs = list(self._lines.feed(cleaned))
        if paragraphs:
            self._tail, self._overdue = [], False
        if document.ending in (Ending.RECORD, Ending.CLOSED):
            paragraphs += self._lines.flush()
            self._tail = []
        else:
            latest = cleaned.rsplit("\n", _LINES_JUDGED)[-_LINES_JUDGED:]
            self._tail = (self._tail + latest)[-_LINES_JUDGED:]
        passage = self._passage(document, paragraphs)
        for tagged in document.tagged:
            text = " ".join(clean(tagged.text).split())
            tokens = tuple(
                (form, tag, lemma)
                for raw, tag, lemma in tagged.tokens
                if (form := " ".join(clean(raw).split()))
            )
            if max(len(text), len(tokens)) > MAX_SENTENCE:
                self._report.skip(document.place, _TOO_LONG)
            elif tokens and not self._skips_as_foreign(text, document):
                passage.sentences.append(Sentence(fingerprint(text), text, tokens))
        return passage

    def release(self, lull: Lull) -> Iterator[Passage]:
        """Gives up lines held too long for a continuation, unless that is plainly on its way."""
        if not self._last or not self._tail:
            return
        if (self._overdue or lull is Lull.QUIET) and (
            self._lines.holds_whole_sentences
            or (self._last.ending is Ending.LINE and not self._in_mid_sentence())
        ):
            self._tail = []
            yield self._passage(self._last, list(self._lines.flush()))
        self._overdue = bool(self._tail)

    def _in_mid_sentence(self) -> bool:
        """Tells the start of a hard-wrapped sentence from a headline, which has no stop either."""
        trial = self._segmenter.unwrapper()
        paragraphs = [*trial.feed("\n".join([*self._tail, "Wort"])), *trial.flush()]
        # The last line asks for any word to follow, or itself continues the line above.
        return paragraphs[-1] != "Wort" or (
            len(paragraphs) > 1 and paragraphs[-2] != " ".join(self._tail[-1].split())
        )

    def _passage(self, document: Document, paragraphs: list[str]) -> Passage:
        sentences = []
        for paragraph in paragraphs:
            if self._skips_as_foreign(paragraph, document):
                continue
            for text in self._segmenter.sentences(paragraph):
                if len(text) > MAX_SENTENCE:
                    self._report.skip(_place(document, text), _TOO_LONG)
                else:
                    sentences.append(Sentence(fingerprint(text), text))
        return Passage(self._report.batch, document.date, document.source, sentences)

    def _skips_as_foreign(self, paragraph: str, document: Document) -> bool:
        if not is_foreign(paragraph, self._language, self._segmenter.function_words):
            return False
        self._report.skip(_place(document, paragraph), "paragraph in another language")
        return True


def _place(document: Document, text: str) -> str:
    """The line on which the text starts, as nearly as it can be found, and its first words."""
    name, _, first_line = document.place.rpartition(":")
    place, at = document.place, document.text.find(text[:20])
    if document.ending is not Ending.RECORD and first_line.isdigit() and at > 0:
        lines_before = document.text.count("\n", 0, at)
        place = f"{name}:{int(first_line) + lines_before}"
    return f"{place} ({text[:40]}…)"
