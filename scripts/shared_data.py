"""Where the scripts find the corpora and cases, which are not part of the project."""

import os
from collections.abc import Iterator
from pathlib import Path

from ppstream.analysis.cleaning import clean
from ppstream.analysis.segmenting import load_segmenter
from ppstream.reading import Document, ReadOptions, read

ROOT = Path(__file__).resolve().parent.parent
STORES = ROOT / "stores"
SHARED = Path(os.environ.get("PPSTREAM_SHARED", ROOT.parent / "shared"))
DATA = SHARED / "data"
SPACY_PYTHON = os.environ.get("PPSTREAM_SPACY_PYTHON", str(ROOT / ".venv-spacy/bin/python"))

MIX = [DATA / "corpus/de/wikipedia-1.txt.xz", DATA / "corpus/de/bundestag-2013.jsonl.xz"]
FULL = sorted((DATA / "corpus/de").glob("*.xz"))
NEWS = sorted((DATA / "corpus/de-news").glob("*.xz"))
# Only these may shape what ships with the package.
OPEN = [*FULL, DATA / "corpus/de-news/smartdata.txt.xz"]


def paragraphs(paths: list[Path]) -> Iterator[str]:
    """The corpora's lines as they stand, one paragraph each."""
    for item in read(paths, ReadOptions()):
        if isinstance(item, Document):
            yield from filter(str.strip, item.text.split("\n"))


def sentences(paths: list[Path], language: str = "de") -> Iterator[str]:
    segmenter = load_segmenter(language)
    for paragraph in paragraphs(paths):
        yield from segmenter.split(clean(paragraph))
