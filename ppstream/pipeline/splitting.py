"""From documents to paragraphs, and to passages of fingerprinted sentences.

All that one piece of running text needs of the pieces before it is the lines that they left open.
Those are cheap to find, so workers can split many pieces at once.
"""

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import groupby
from typing import Any, Generic, NamedTuple, TypeVar

from ppstream.analysis.cleaning import clean
from ppstream.analysis.foreign import LanguageFilter
from ppstream.analysis.paragraphs import Unwrapper
from ppstream.analysis.segmenting import MAX_SENTENCE, Segmenter, load_segmenter
from ppstream.pipeline.pauses import Pause
from ppstream.pipeline.workers import Workers
from ppstream.reading import Document, Ending, Skipped
from ppstream.store.log import Passage, Sentence, fingerprint

_TOO_LONG = f"sentence of over {MAX_SENTENCE:,} characters"
_FOREIGN = "sentence in another language"
_JOB_CHARACTERS = 500_000
_ITEM_CHARACTERS = 100  # are added for each item, so that a job of empty ones has a limit too

Other = TypeVar("Other")
_Article = list[tuple[Any, ...]]  # the fields of each sentence


class _Split(NamedTuple):
    """Of one document"""

    articles: list[_Article]  # a blank line parts them
    too_long: list[str]  # their first words
    doubtful: list[str]  # may be foreign; the detector is large, so only one process asks it


@dataclass
class _Texts(Generic[Other]):
    documents: list[tuple[Document, list[str]]] = field(default_factory=list)  # with open lines
    items: list[Document | Other] = field(default_factory=list)  # all, in order
    size: int = 0
    urgent: bool = False

    def is_worth_sending(self, has_workers: bool) -> bool:
        """A small file would wait for longer in the workers' queue than it takes to split."""
        return self.size >= _JOB_CHARACTERS

    def __reduce__(self) -> tuple[Any, ...]:
        return _Texts, (self.documents,)


def split(
    items: Iterable[Document | Other], language: str, batch: int, workers: Workers
) -> Iterator[Passage | Skipped | Other]:
    """Replaces each document by what cannot be counted, and a passage for each of its articles.

    An open tail comes with the document that has its next line or its end.
    """
    previous, article = Document("", "", ""), 0
    segmenter = load_segmenter(language)
    jobs, is_foreign = _jobs(items, segmenter), LanguageFilter(segmenter.orthography).is_foreign
    with closing(workers.map(partial(_split_all, language), jobs)) as done:
        for job, results in done:
            results.reverse()
            for item in job.items:
                if not isinstance(item, Document):
                    yield item
                    continue
                articles, too_long, doubtful = results.pop()
                foreign = list(filter(is_foreign, doubtful))
                for texts, reason in (too_long, _TOO_LONG), (foreign, _FOREIGN):
                    for text in texts:
                        origin = previous if text[:20] in previous.text else item
                        yield Skipped(_place(origin, text), reason)
                for number, fields in enumerate(_without(set(foreign), articles)):
                    article = 0 if number else article
                    if fields:
                        # Known by its first sentence, which does not depend on order or timing
                        article = article or int.from_bytes(fields[0][0][:4])
                        sentences = list(map(_as_sentence, fields))
                        yield Passage(batch, item.date, item.source, sentences, article)
                if item.ending is Ending.LINE:
                    previous = item
                else:
                    previous, article = Document("", "", ""), 0


_as_sentence = partial(tuple.__new__, Sentence)


def _without(texts: set[str], articles: list[_Article]) -> list[_Article]:
    if not texts:
        return articles
    return [[fields for fields in article if fields[1] not in texts] for article in articles]


def _jobs(items: Iterable[Document | Other], segmenter: Segmenter) -> Iterator[_Texts[Other]]:
    job, open_lines = _Texts[Other](), list[str]()
    for item in items:
        job.items.append(item)
        job.size += _ITEM_CHARACTERS
        if isinstance(item, Document):
            job.documents.append((item, open_lines))
            job.size += len(item.text) + sum([len(each.text) for each in item.tagged])
            open_lines = _left_open(item, open_lines, segmenter)
        job.urgent = isinstance(item, Pause)
        if job.urgent or job.size >= _JOB_CHARACTERS:
            yield job
            job = _Texts()
    yield job


def _left_open(document: Document, before: list[str], segmenter: Segmenter) -> list[str]:
    """Reads only from the last line on that closes a paragraph whatever came before it."""

    def after(start: int, end: int, open_lines: list[str]) -> list[str]:
        lines = segmenter.unwrapper(open_lines)
        for _ in paragraphs(document._replace(text=document.text[start:end]), lines):
            pass
        return lines.open_lines

    if document.ending is not Ending.LINE:
        return []
    end = size = len(document.text)
    while end >= 0:
        start = document.text.rfind("\n", 0, end) + 1
        if not after(start, end, []):
            return after(start, size, [])
        end = start - 1
    return after(0, size, before)


def _split_all(language: str, job: _Texts[Any]) -> list[_Split]:
    """The worker function."""
    segmenter = load_segmenter(language)
    return [_split(document, lines, segmenter) for document, lines in job.documents]


def _split(document: Document, open_lines: list[str], segmenter: Segmenter) -> _Split:
    found, is_doubtful = _Split([[]], [], []), LanguageFilter(segmenter.orthography).is_doubtful

    def add(text: str, tokens: tuple[Any, ...] | None, size: int) -> None:
        if size > MAX_SENTENCE:
            found.too_long.append(text[:40])
        elif tokens != ():
            found.articles[-1].append((fingerprint(text), text, tokens))
            if is_doubtful(text):
                found.doubtful.append(text)

    for paragraph in paragraphs(document, segmenter.unwrapper(open_lines), breaks=True):
        for text in segmenter.sentences(paragraph):
            add(text, None, len(text))
        if not paragraph:
            found.articles.append([])
    for tagged in document.tagged:
        text = " ".join(clean(tagged.text).split())
        tokens = tuple(
            (form, tag, lemma) for raw, tag, lemma in tagged.tokens if (form := _form(raw))
        )
        add(text, tokens, max(len(text), sum(len(form) for form, _, _ in tokens)))
    return found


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
