"""From documents to passages of fingerprinted sentences."""

from collections.abc import Iterable, Iterator

from ppstream.analysis.cleaning import clean
from ppstream.analysis.segmenting import MAX_SENTENCE, load_segmenter
from ppstream.pipeline.arrivals import Lull
from ppstream.pipeline.report import Report
from ppstream.reading import Document, Ending, Skipped
from ppstream.store.log import Passage, Sentence, fingerprint


def split_documents(
    items: Iterable[Document | Skipped | Lull], language: str, report: Report
) -> Iterator[Passage | Lull]:
    segmenter = load_segmenter(language)
    lines = segmenter.unwrapper()
    document = None

    def passage(document: Document, paragraphs: Iterable[str]) -> Passage:
        sentences = []
        for paragraph in paragraphs:
            for text in segmenter.sentences(paragraph):
                if len(text) > MAX_SENTENCE:
                    report.skip(document.place, f"sentence of over {MAX_SENTENCE:,} characters")
                else:
                    sentences.append(Sentence(fingerprint(text), text))
        return Passage(report.batch, document.date, document.source, sentences)

    for item in items:
        if isinstance(item, Document):
            document = item
            paragraphs = list(lines.feed(clean(item.text)))
            if item.ending in (Ending.RECORD, Ending.CLOSED):
                paragraphs += lines.flush()
            yield passage(item, paragraphs)
        elif isinstance(item, Skipped):
            report.skip(item.place, item.reason)
        else:
            if item is Lull.QUIET and document and document.ending is Ending.LINE:
                yield passage(document, lines.flush())
            yield item
