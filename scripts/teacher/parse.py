"""Has spaCy parse sentences of the open corpora, for the model of small words to learn from.

python -m scripts.teacher.parse [--language CODE]

Rare constructions are what that model is for, so a sentence is chosen if one of its small words
stands between classes where it has seldom been seen.
"""

import json
import random
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from ppstream.analysis import classes as c
from ppstream.analysis.language import Language
from ppstream.analysis.words import codes_of
from ppstream.reading.conllu import comments, parse_conllu
from scripts.corpora import SCRIPTS, SPACY_PYTHON, command_line, sentences
from scripts.measure.treebanks import Token

ENOUGH = 25  # sentences for each context
LONGEST = 35  # words; the parser errs more in longer sentences
_SMALL = (
    c.PREPOSITION
    | c.POSTPOSITION
    | c.CLOSER
    | c.PARTICLE
    | c.COMPARATIVE
    | c.SUBORDINATOR
    | c.RELATIVE
    | c.RELATIVE_DETERMINER
)

Parsed = tuple[str, list[Token]]


def chosen(texts: Iterable[str], language: Language) -> Iterator[str]:
    seen, lexicon = Counter[tuple[str, str]](), language.lexicon
    texts = [text for text in dict.fromkeys(texts) if 3 < text.count(" ") < LONGEST]
    random.Random(0).shuffle(texts)
    for text in texts:
        words = lexicon.tag(lexicon.tokens(text).forms)
        codes = f".{codes_of(words)}.."
        contexts = [
            (word.lower, codes[at : at + 3]) for at, word in enumerate(words) if word.is_a(_SMALL)
        ]
        if any(seen[each] < ENOUGH for each in contexts):
            seen.update(contexts)
            yield text


def parse(texts: Iterable[str], model: str, conllu: Path) -> None:
    with tempfile.NamedTemporaryFile("w") as file, conllu.open("w") as output:
        file.writelines(json.dumps({"text": text}) + "\n" for text in texts)
        file.flush()
        command = [SPACY_PYTHON, "-P", SCRIPTS / "measure/parse_with_spacy.py", file.name, model]
        subprocess.run(command, stdout=output, check=True)


def parsed(conllu: Path) -> Iterator[Parsed]:
    """Each text whole, even where spaCy took it for several sentences"""
    with conllu.open(encoding="utf-8") as file:
        trees = parse_conllu(("", line.rstrip("\n")) for line in file)
        trees = (tree for tree in trees if getattr(tree, "words", ()))
        for text, parts in groupby(trees, lambda tree: comments(tree.lines)["whole_text"]):
            tokens: list[Token] = []
            for tree in parts:
                first = len(tokens)
                for word in tree.words:
                    start = int(word.misc.removeprefix("Offset="))
                    head = first + word.head - 1 if word.head else -1
                    tokens.append(
                        Token(start, word.form, "", word.upos, word.xpos, {}, head, word.deprel)
                    )
            yield json.loads(text), tokens


def main() -> None:
    material = command_line(__doc__).parse_args().material
    texts = chosen(sentences(material.open_corpora, material.code), material.language)
    material.work.mkdir(parents=True, exist_ok=True)
    parse(texts, material.spacy_model, material.work / "parses.conllu")


if __name__ == "__main__":
    main()
