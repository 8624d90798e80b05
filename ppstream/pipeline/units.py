"""An input in the units that `annotate` answers one by one."""

from collections.abc import Iterator
from typing import NamedTuple

from ppstream.analysis.segmenting import Unwrapper, load_segmenter
from ppstream.pipeline.splitting import paragraphs
from ppstream.reading import Document, Ending, Input, Notice, Reader, ReadOptions, Skipped
from ppstream.reading.conllu import ConlluSentence
from ppstream.reading.inputs import expand


class TextUnit(NamedTuple):
    place: str
    text: str


def read_units(
    given: Input, options: ReadOptions, language: str, *, trees: bool = False
) -> Iterator[TextUnit | ConlluSentence | Skipped]:
    """Each record as it came, each tagged sentence, or each clean paragraph of running text.

    With `trees`, CoNLL-U comes as whole sentences. Dates play no part, so notices are left out.
    """
    reader, lines = Reader(options), Unwrapper(load_segmenter(language))
    read = reader.read_with_trees if trees else reader.read
    for entry in expand([given]):
        for item in [entry] if isinstance(entry, Skipped) else read(entry.name, entry.content):
            if not isinstance(item, Document):
                if not isinstance(item, Notice):
                    yield item
            elif item.tagged:
                yield from (TextUnit(item.place, sentence.text) for sentence in item.tagged)
            elif item.ending is Ending.RECORD:
                yield TextUnit(item.place, item.text)
            else:
                yield from (TextUnit(item.place, text) for text in paragraphs(item, lines))
    reader.check_fields()
