"""Tagged sentences to documents, for every format that brings its own tokens."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from ppstream.reading.documents import (
    LONG_SENTENCE,
    MAX_SENTENCE_CHARS,
    Document,
    ReadOptions,
    Skipped,
    TaggedSentence,
    Unreadable,
)
from ppstream.reading.records import to_document

DOCUMENT_SENTENCES = 300


class Found(NamedTuple):
    sentence: TaggedSentence
    place: str
    fields: Mapping[str, str]  # of the text that it belongs to: date, source


def bundle(
    items: Iterable[Found | Skipped], name: str, options: ReadOptions
) -> Iterator[Document | Skipped]:
    """Neighbours with the same fields share a document."""
    options = replace(options, text_field=None)
    run: list[Found] = []
    for item in itertools.chain(map(_within_limit, items), [None]):
        continues = isinstance(item, Found) and run and item.fields == run[0].fields
        if run and (not continues or len(run) == DOCUMENT_SENTENCES):
            yield from _document(run, name, options)
            run = []
        if isinstance(item, Found):
            run.append(item)
        elif item:
            yield item


def _within_limit(item: Found | Skipped) -> Found | Skipped:
    if isinstance(item, Found):
        text, tokens = item.sentence
        if max(len(text), sum(len(form) for form, _, _ in tokens)) > MAX_SENTENCE_CHARS:
            return Skipped(item.place, LONG_SENTENCE)
    return item


def _document(run: list[Found], name: str, options: ReadOptions) -> Iterator[Document | Skipped]:
    try:
        document = to_document({**run[0].fields, "text": ""}, name, run[0].place, options)
    except Unreadable as problem:
        yield from (Skipped(found.place, str(problem)) for found in run)
    else:
        yield document._replace(text="", tagged=tuple(found.sentence for found in run))
