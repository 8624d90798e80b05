"""Finds new labels for the teacher: where ppstream and spaCy agree, and where they do not.

python -m scripts.teacher.compare [--language CODE] SENTENCES.txt

The file has a sentence of the open corpora on each line.
Agreed heads go to stdout as lines for the file of corpus labels. The other PPs go to stderr, each
with its key and offset, for someone to read.
"""

import sys
import tempfile
from pathlib import Path

from ppstream import Store
from scripts.corpora import command_line
from scripts.teacher.labels import key_of
from scripts.teacher.parse import parse, parsed


def parsers_heads(texts: list[str], model: str) -> dict[tuple[str, int], int]:
    """By a text and the offset of a word, the offset of its head."""
    with tempfile.NamedTemporaryFile() as file:
        parse(texts, model, Path(file.name))
        return {
            (text, token.start): tokens[token.head].start
            for text, tokens in parsed(Path(file.name))
            for token in tokens
            if token.head >= 0
        }


def compare(path: Path, store: Store, model: str) -> None:
    texts = list(dict.fromkeys(filter(None, path.read_text("utf-8").splitlines())))
    theirs = parsers_heads(texts, model)
    for text in texts:
        for pp in store.annotate(text):
            if pp.head and pp.head.start == theirs.get((text, pp.start)):
                print(key_of(text), pp.start, pp.head.start, "agreed", sep="\t")
            else:
                marked = f"{text[: pp.start]}▶{text[pp.start :]}"
                print(key_of(text), pp.start, marked, sep="\t", file=sys.stderr)


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("sentences", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        store = Store(folder)  # it stays empty, so that only what ships answers
        store.ingest_texts([], language=arguments.material.code)
        compare(arguments.sentences, store, arguments.material.spacy_model)


if __name__ == "__main__":
    main()
