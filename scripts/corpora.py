"""Where the scripts find the corpora and cases, which are not part of the project."""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from unittest.mock import patch

from ppstream import Store
from ppstream.analysis.cleaning import clean
from ppstream.analysis.language import ANALYSIS_VERSION, DEFAULT_LANGUAGE, Language, load_language
from ppstream.analysis.segmenting import load_segmenter
from ppstream.reading import Document, ReadOptions, read
from ppstream.store.directory import Directory
from ppstream.store.replay import replay

ROOT = Path(__file__).resolve().parent.parent
SCRIPTS = ROOT / "scripts"
STORES = ROOT / "stores"
SHARED = Path(os.environ.get("PPSTREAM_SHARED", ROOT.parent / "shared"))
DATA = SHARED / "data"
SPACY_PYTHON = os.environ.get("PPSTREAM_SPACY_PYTHON", str(ROOT / ".venv-spacy/bin/python"))
RELEASED_PYTHON = ROOT / ".venv-released/bin/python"

MIX = [DATA / "corpus/de/wikipedia-1.txt.xz", DATA / "corpus/de/bundestag-2013.jsonl.xz"]
FULL = sorted((DATA / "corpus/de").glob("*.xz"))
NEWS = sorted((DATA / "corpus/de-news").glob("*.xz"))
# Only these may shape what ships with the package.
OPEN = [
    *FULL,
    *sorted((DATA / "corpus/de-more").glob("*.xz")),
    DATA / "corpus/de-news/smartdata.txt.xz",
]

_NOUN = re.compile(r"(?<=[a-zäöüß,] )[A-ZÄÖÜ][a-zäöüß]{3,}\b")


@dataclass(frozen=True, eq=False)
class Material:
    """All that the training and shipping scripts know of a language beyond `Language`."""

    code: str
    base_corpora: tuple[Path, ...]
    base_store: Path  # in which they are counted
    credit: str  # for them
    open_corpora: tuple[Path, ...]
    # A corpus's name is its file's, up to the first hyphen or dot.
    labelled_shares: dict[str, float]  # how much of a corpus the teacher may label, if not 3 in 10
    feed: str  # the corpus that is no encyclopedia
    # The share of sentences that see each kind of counts, so that the network suits any store
    count_shares: dict[str, float]
    treebank_cases: Path
    corpus_labels: Path
    written: tuple[Path, ...]  # labelled sentences, for the teacher and the network
    written_for_network: tuple[Path, ...]
    everyday: tuple[Path, ...]  # frames whose PPs differ in their noun alone, for both
    measured: tuple[Path, ...]  # written sentences whose twins are not fitted on
    title: str  # nor are this one's, or those of the shared examples
    small_words: Path  # written sentences for their model
    role_labels: Path
    spacy_model: str  # for its vectors, and for its parser's second opinion
    verb_ending: str  # it tells an unknown verb's lemma from an adjective's
    encoder: str  # the teacher's base model

    @property
    def language(self) -> Language:
        return load_language(self.code)

    @property
    def work(self) -> Path:
        """The folder for the teacher's files"""
        return STORES / "teacher" / self.code

    def shown(self) -> list[str]:
        table = SHARED / "inputs/sentences.tsv"
        rows = table.read_text("utf-8").splitlines()[1:] if table.exists() else []
        return [self.title, *[row.split("\t")[1].replace("|", "") for row in rows]]


GERMAN = Material(
    code="de",
    base_corpora=tuple(FULL),
    base_store=STORES / "full",
    credit=(
        "Counted from speeches of the Deutscher Bundestag (2009-2015), and from German Wikipedia "
        "and Klexikon (their authors, CC BY-SA)."
    ),
    open_corpora=tuple(OPEN),
    # News and everyday words are scarce.
    labelled_shares={"smartdata": 1.0, "leipzig": 1.0, "klexikon": 0.6},
    feed="bundestag",
    count_shares={
        "base": 0.45,
        "counted": 0.25,
        "encyclopedias": 0.15,
        "tenth": 0.1,
        "hundredth": 0.05,
    },
    treebank_cases=DATA / "cases/de-train-heads.jsonl",
    corpus_labels=SCRIPTS / "teacher/corpus-labels.tsv",
    written=(SCRIPTS / "teacher/written-sentences.txt",),
    written_for_network=(SCRIPTS / "shipped/daily-life.txt", SCRIPTS / "shipped/same-pp.txt"),
    everyday=tuple(sorted((SCRIPTS / "teacher/everyday").glob("*.txt"))),
    measured=(
        SCRIPTS / "measure/everyday-pairs.txt",
        ROOT / "tests/methods/held-out-sentences.txt",
    ),
    title="Check deine Emails in der Badehose.",
    small_words=SCRIPTS / "teacher/small-words.txt",
    role_labels=SCRIPTS / "shipped/role-labels.tsv",
    spacy_model="de_core_news_lg",
    verb_ending="n",
    encoder="deepset/gbert-base",
)
MATERIALS = {each.code: each for each in [GERMAN]}


def material_of(code: str) -> Material:
    if code not in MATERIALS:
        raise argparse.ArgumentTypeError(
            f"there are no corpora and labels for {code!r}, only for {', '.join(MATERIALS)}. "
            "Add a row to MATERIALS in scripts/corpora.py."
        )
    return MATERIALS[code]


def command_line(description: str | None) -> argparse.ArgumentParser:
    """Its `--language` arrives as `material`."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--language",
        dest="material",
        type=material_of,
        default=DEFAULT_LANGUAGE,
        metavar="CODE",
        help="default: %(default)s",
    )
    return parser


def paragraphs(paths: Iterable[Path]) -> Iterator[str]:
    """The corpora's lines as they stand, one paragraph each."""
    for item in read(list(paths), ReadOptions()):
        if isinstance(item, Document):
            yield from filter(str.strip, item.text.split("\n"))


def sentences(paths: Iterable[Path], language: str = DEFAULT_LANGUAGE) -> Iterator[str]:
    segmenter = load_segmenter(language)
    for paragraph in paragraphs(paths):
        yield from segmenter.split(clean(paragraph))


def varied(texts: list[str]) -> Iterator[str]:
    """The corpus again and again, each time with one noun of each sentence exchanged.

    The new one has the same ending and comes as often as in the corpus. One in fifty is a new
    compound, so that words, pairs and triples keep growing as they do in a real feed.
    """
    draw, by_ending = random.Random(0), defaultdict(list)
    for text in texts[::4]:
        for noun in _NOUN.findall(text):
            by_ending[noun[-2:]].append(sys.intern(noun))
    texts = [text for text in texts if _NOUN.search(text)]
    draw.shuffle(chunks := [texts[at : at + 3000] for at in range(0, len(texts), 3000)])
    for _ in count():
        for text in (text for chunk in chunks for text in chunk):
            old = draw.choice(list(_NOUN.finditer(text)))
            alike = by_ending[old[0][-2:]] or [old[0]]
            new = draw.choice(alike)
            if draw.random() < 0.02:
                new = draw.choice(alike) + new.lower()
            yield text[: old.start()] + new + text[old.end() :]


def full_store(material: Material = GERMAN) -> Store:
    """The store of the full corpus, counted by today's analysis. `make bench` leaves one."""
    if not material.base_corpora:
        sys.exit(f"There is no corpus in {DATA}. docs/architecture.md says where it comes from.")
    store = Store(material.base_store, base=False)
    if not (store.path / "current").exists() or not store.log()[-1].finished:
        store.ingest(*material.base_corpora, language=material.code, workers=os.cpu_count() or 1)
    elif store.stats()["analysis"] != ANALYSIS_VERSION:
        store.rebuild(workers=os.cpu_count() or 1)
    return store


def logged_sentences(store: Store) -> list[str]:
    passages = replay(Directory(store.path).current(), repeats=False)
    return [sentence.text for passage in passages for sentence in passage.sentences]


@contextmanager
def without_store() -> Iterator[None]:
    """Meanwhile, the default store is one that does not exist."""
    with tempfile.TemporaryDirectory() as nowhere, patch.dict(os.environ, XDG_DATA_HOME=nowhere):
        os.environ.pop("PPSTREAM_STORE", None)
        yield


def score(cases: Path, *options: object) -> dict[str, float]:
    """The figures of the shared scorer, which sees ppstream only through its command line."""
    scorer = "score_heads.py" if cases.stem.endswith("heads") else "score.py"
    command = [sys.executable, SHARED / "tools" / scorer, cases, *options]
    return json.loads(
        subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, check=True).stdout
    )
