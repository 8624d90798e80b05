"""Parts the open corpora into text that the teacher labels and text that is counted.

Whole documents go to one side. A PP whose own article had been counted would make counts look far
more telling than they are on new text.
"""

import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ppstream import Store
from ppstream.analysis.cleaning import clean
from ppstream.analysis.segmenting import load_segmenter
from ppstream.reading import Document, ReadOptions, read
from ppstream.store.log import fingerprint
from scripts.corpora import OPEN, STORES
from scripts.teacher.labels import corpus_labels

WORK = STORES / "teacher"
# The share of each corpus that the teacher may label. News and everyday words are scarce.
_LABELLED = {"smartdata": 1.0, "klexikon": 0.6}
_USUALLY_LABELLED = 0.3


class Split(NamedTuple):
    """Each distinct sentence, with the name of its corpus."""

    to_label: dict[str, str]
    to_count: dict[str, str]


@cache
def split(paths: tuple[Path, ...]) -> Split:
    parts, segmenter = Split({}, {}), load_segmenter("de")
    for path in paths:
        name = path.name.partition(".")[0].partition("-")[0]
        for document in read([path], ReadOptions()):
            if isinstance(document, Document):
                draw = fingerprint(document.text)[0] / 256
                part = parts[draw >= _LABELLED.get(name, _USUALLY_LABELLED)]
                for paragraph in document.text.split("\n"):
                    part |= dict.fromkeys(segmenter.split(clean(paragraph)), name)
    for sentence in [*parts.to_label, *corpus_labels(parts.to_count)]:
        parts.to_count.pop(sentence, None)
    return parts


def named_corpora() -> tuple[Path, ...]:
    """Those on the command line, or else the open ones."""
    return tuple(map(Path, sys.argv[1:])) or tuple(OPEN)


_STORES: dict[str, Callable[[int, str], bool]] = {
    "counted": lambda number, corpus: True,
    "encyclopedias": lambda number, corpus: corpus != "bundestag",
    "tenth": lambda number, corpus: number % 10 == 0,
    "hundredth": lambda number, corpus: number % 100 == 0,
}


def counted_store(name: str, paths: tuple[Path, ...]) -> Path:
    """Of a part of the counted text. Delete its folder when the analysis or the corpus changes."""
    store = Store(WORK / name)
    if not store.exists or not store.log()[-1].finished:
        numbered = enumerate(split(paths).to_count.items())
        store.ingest_texts(text for at, (text, corpus) in numbered if _STORES[name](at, corpus))
    return store.path
