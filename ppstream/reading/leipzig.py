"""Sentence files of the Leipzig Corpora Collection: id, tab, sentence."""

import itertools
from collections.abc import Iterator

from ppstream.reading.documents import (
    LONG_SENTENCE,
    MAX_SENTENCE_CHARS,
    Block,
    Document,
    ReadOptions,
    Skipped,
)
from ppstream.reading.lines import Line, line_batches

DOCUMENT_SENTENCES = 1000


def read_leipzig(
    blocks: Iterator[Block], name: str, options: ReadOptions
) -> Iterator[Document | Skipped]:
    for batch in line_batches(blocks, name):
        run: list[Line] = []
        items = (_sentence(line) for line in batch if line[1].strip())
        for item in itertools.chain(items, [None]):
            ends_run = item is None or isinstance(item, Skipped)
            if run and (ends_run or len(run) == DOCUMENT_SENTENCES):
                # The sentences are unrelated, so blank lines keep them from being joined.
                text = "\n\n".join(sentence for _, sentence in run)
                yield Document(text, name, run[0][0], options.date)
                run = []
            if isinstance(item, Skipped):
                yield item
            elif item:
                run.append(item)


def _sentence(line: Line | Skipped) -> Line | Skipped:
    if isinstance(line, Skipped):
        return line
    place, text = line
    id, _, sentence = text.strip().partition("\t")
    if not id.strip().isdecimal() or not sentence or "\t" in sentence:
        return Skipped(place, "not a Leipzig line of id, tab, sentence")
    if len(sentence) > MAX_SENTENCE_CHARS:
        return Skipped(place, LONG_SENTENCE)
    return place, sentence.strip()
