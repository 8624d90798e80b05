"""Finds new labels for the teacher: where ppstream and spaCy agree, and where they do not.

python -m scripts.teacher.compare [--language CODE] SENTENCES.txt

The file has a sentence of the open corpora on each line.
Agreed heads go to stdout as lines for the file of corpus labels. The other PPs go to stderr, each
with its key and offset, for someone to read.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from ppstream import Store
from ppstream.reading.conllu import comments, parse_conllu
from scripts.corpora import SCRIPTS, SPACY_PYTHON, command_line
from scripts.teacher.labels import key_of


def parsers_heads(texts: list[str], model: str) -> dict[tuple[int, int], int]:
    """By the number of a text and the offset of a word, the offset of its head."""
    with tempfile.NamedTemporaryFile("w") as file:
        file.writelines(json.dumps({"text": text}) + "\n" for text in texts)
        file.flush()
        command = [SPACY_PYTHON, "-P", SCRIPTS / "measure/parse_with_spacy.py", file.name, model]
        conllu = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.decode()
    heads = {}
    for sentence in parse_conllu(("", line) for line in conllu.split("\n")):
        words = getattr(sentence, "words", ())
        offsets = [int(word.misc.removeprefix("Offset=")) for word in words]
        for word, offset in zip(words, offsets, strict=True):
            if word.head:
                heads[int(comments(sentence.lines)["text_number"]), offset] = offsets[word.head - 1]
    return heads


def compare(path: Path, store: Store, model: str) -> None:
    texts = list(dict.fromkeys(filter(None, path.read_text("utf-8").splitlines())))
    theirs = parsers_heads(texts, model)
    for number, text in enumerate(texts):
        for pp in store.annotate(text):
            if pp.head and pp.head.start == theirs.get((number, pp.start)):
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
