"""What `ppstream annotate` does to trees: to gold ones, and to spaCy lg's.

python -m scripts.measure.correction [THRESHOLD...]
"""

import json
import logging
import lzma
import subprocess
import sys
from pathlib import Path

from ppstream import Store
from ppstream.correction.corrector import OVERRULE
from ppstream.reading.conllu import comments, parse_conllu
from scripts.corpora import DATA, GERMAN, SPACY_PYTHON, STORES, without_store
from scripts.measure.treebanks import HDT, OPEN


def parsed(cases: Path) -> str:
    cached = STORES / f"{cases.name}.spacy.conllu"
    if not cached.exists():
        script = Path(__file__).with_name("parse_with_spacy.py")
        command = [SPACY_PYTHON, "-P", script, cases, GERMAN.spacy_model]
        STORES.mkdir(exist_ok=True)
        cached.write_bytes(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    return cached.read_text("utf-8")


def accuracy(cases: list[dict], conllu: str) -> float:
    """Of the head, if the cases name it. Else all but a noun is the verb, to the parser's good."""
    texts, heads = list(dict.fromkeys(case["text"] for case in cases)), {}
    for sentence in parse_conllu(("", line) for line in conllu.split("\n")):
        words = getattr(sentence, "words", ())
        offsets = [int(word.misc.split("|")[0].removeprefix("Offset=")) for word in words]
        for word, offset in zip(words, offsets, strict=True):
            text, head = texts[int(comments(sentence.lines)["text_number"])], words[word.head - 1]
            is_noun = head.upos in ("NOUN", "PROPN", "NUM", "SYM", "X", "PRON") and word.head
            heads[text, offset] = offsets[word.head - 1], "noun" if is_noun else "verb"

    def is_right(case: dict) -> bool:
        offset, kind = heads.get((case["text"], case["start"]), (-1, ""))
        return offset in case["heads"] if "heads" in case else kind == case["attachment"]

    return sum(map(is_right, cases)) / len(cases)


def main(thresholds: list[float]) -> None:
    logging.getLogger("ppstream").setLevel(logging.ERROR)
    store = Store()
    for name in (*OPEN, *HDT):
        gold = lzma.decompress((DATA / f"treebanks/{name}.conllu.xz").read_bytes()).decode()
        for threshold in thresholds:
            done = store.correct(gold, min_confidence=threshold)
            pps, moved, left = map(done.count, ("PPAttach=", "PPOldHead=", "PPUnmoved="))
            shares = f"{moved / pps:.2%} moved, {left / pps:.2%} could not be"
            print(f"{name}, at {threshold:.2f}: {pps:,} PPs, {shares}", flush=True)
    for name in ("de-dev", "de-dev-heads"):
        path = DATA / f"cases/{name}.jsonl"
        cases, trees = list(map(json.loads, path.read_text("utf-8").splitlines())), parsed(path)
        print(f"{name}, spaCy lg: {accuracy(cases, trees):.1%}")
        for threshold in thresholds:
            corrected = store.correct(trees, min_confidence=threshold)
            print(f"  corrected at {threshold:.2f}: {accuracy(cases, corrected):.1%}", flush=True)


if __name__ == "__main__":
    with without_store():
        main(list(map(float, sys.argv[1:])) or [OVERRULE, 0.6])
