"""What `ppstream annotate` does to a parser's trees, by the confidence that it takes to move a PP.

python -m scripts.measure.correction [THRESHOLD...]

The default threshold is chosen on the held-out quarter of the open treebanks: the one at which the
weak parsers gain most, among those at which no strong one loses. The dev sets only measure.
Parses are kept in stores/; delete *.encoder.json there after a new tuning.
"""

import json
import logging
import lzma
import random
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

from ppstream import Store
from ppstream.correction.corrector import OVERRULE
from ppstream.correction.trees import ParsedTree, Unmovable
from ppstream.reading.conllu import ConlluSentence, comments, parse_conllu
from scripts.corpora import DATA, GERMAN, SPACY_PYTHON, STORES, without_store
from scripts.measure.treebanks import HDT, OPEN
from scripts.teacher.labels import treebank_labels

THRESHOLDS = (0.0, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95)
WEAK = {"spaCy sm": "de_core_news_sm", "spaCy lg": "de_core_news_lg"}
# Stand-ins for a strong parser
ENCODER, HARD_ERRORS = "lg with the encoder's heads", "lg with only the errors of both"
# It knows half of the labels that no model finds, wrong ones too, so it has no say in the choice.
NEAR_GOLD = "lg with half of those"

Place = tuple[int, int]  # a text's number, and an offset in it
Cases = dict[Place, dict]


def placed(cases: list[dict], texts: list[str]) -> Cases:
    numbers = {text: number for number, text in enumerate(texts)}
    return {(numbers[case["text"]], case["start"]): case for case in cases}


def parsed(name: str, texts: list[str], model: str) -> str:
    cached = STORES / f"{name}.{model}.conllu"
    if not cached.exists():
        script = Path(__file__).with_name("parse_with_spacy.py")
        command = [SPACY_PYTHON, "-P", script, "/dev/stdin", model]
        lines = "".join(json.dumps({"text": text}) + "\n" for text in texts).encode()
        done = subprocess.run(command, input=lines, stdout=subprocess.PIPE, check=True)
        STORES.mkdir(exist_ok=True)
        cached.write_bytes(done.stdout)
    return cached.read_text("utf-8")


def trees_of(conllu: str) -> Iterator[tuple[ConlluSentence, list[Place]]]:
    for sentence in parse_conllu(("", line) for line in conllu.split("\n")):
        if isinstance(sentence, ConlluSentence) and sentence.words:
            text = int(comments(sentence.lines)["text_number"])
            offsets = (word.misc.split("|")[0].removeprefix("Offset=") for word in sentence.words)
            yield sentence, [(text, int(offset)) for offset in offsets]


def right_ones(cases: Cases, conllu: str) -> set[Place]:
    """By the head, if the cases name it. Else all but a noun is the verb, to the parser's good."""
    found = set()
    for sentence, places in trees_of(conllu):
        for word, place in zip(sentence.words, places, strict=True):
            if (case := cases.get(place)) and word.head:
                upos = sentence.words[word.head - 1].upos
                kind = "noun" if upos in ("NOUN", "PROPN", "NUM", "SYM", "X", "PRON") else "verb"
                head = places[word.head - 1][1]
                if head in case["heads"] if "heads" in case else kind == case["attachment"]:
                    found.add(place)
    return found


def with_heads(conllu: str, heads: dict[Place, list[int]]) -> str:
    """Each of these PPs moves to one of the words at its offsets, if the tree allows it."""
    lines = []
    for sentence, places in trees_of(conllu):
        tree, ids = ParsedTree(sentence), {at: id for id, (_, at) in enumerate(places, 1)}
        for word, place in zip(sentence.words, places, strict=True):
            for head in [ids[at] for at in heads.get(place, ()) if at in ids][-1:]:
                with suppress(Unmovable):
                    tree.move(word, head, "verb", as_agent=False)
        lines += tree.lines
    return "\n".join(lines)


def encoder_heads(name: str, texts: list[str]) -> dict[Place, list[int]]:
    """Of the encoder alone: what `combined` has answered, `combined` would never move."""
    cached = STORES / f"{name}.encoder.json"
    if not cached.exists():
        with patch.multiple("ppstream.methods.encoder.method", SURE_ENOUGH=2, COMBINED_SHARE=0):
            store = Store()
            pps = [store.annotate(text, method="encoder") for text in texts]
        found = [(n, pp.start, pp.head.start) for n, own in enumerate(pps) for pp in own if pp.head]
        cached.write_text(json.dumps(found))
    return {(text, start): [head] for text, start, head in json.loads(cached.read_text())}


def with_fewer_errors(cases: Cases, sm: str, lg: str) -> dict[str, str]:
    """The errors that both models make are the hard ones, which a better parser would keep."""
    wrong = cases.keys() - right_ones(cases, lg)
    easy = wrong & right_ones(cases, sm)
    hard = sorted(wrong - easy)
    half = random.Random(0).sample(hard, len(hard) // 2)
    return {
        name: with_heads(lg, {place: cases[place]["heads"] for place in mended})
        for name, mended in [(HARD_ERRORS, easy), (NEAR_GOLD, [*easy, *half])]
    }


def sweep(
    store: Store, conllu: str, thresholds: list[float], *case_sets: Cases
) -> list[list[float]]:
    """For each set, the accuracy of the trees as they are, and then at each threshold.

    One pass serves all thresholds, by the confidence in MISC, which is rounded to two places.
    """
    corrected = store.correct(conllu, min_confidence=0)
    confidences = {
        place: float(found[1])
        for sentence, places in trees_of(corrected)
        for word, place in zip(sentence.words, places, strict=True)
        if (found := re.search(r"PPConfidence=([\d.]+)", word.misc))
    }
    rows = []
    for cases in case_sets:
        before, after = right_ones(cases, conllu), right_ones(cases, corrected)
        changes = [(confidences[each], 1 if each in after else -1) for each in before ^ after]
        gains = [sum(gain for sure, gain in changes if sure >= each) for each in thresholds]
        rows.append([(len(before) + gain) / len(cases) for gain in (0, *gains)])
    return rows


def measure(
    store: Store, name: str, sets: dict[str, list[dict]], thresholds: list[float]
) -> dict[str, list[float]]:
    """Prints a row for each set and parser. The first set names heads, and its rows come back."""
    texts = list(dict.fromkeys(case["text"] for cases in sets.values() for case in cases))
    cases = [placed(each, texts) for each in sets.values()]
    parses = {parser: parsed(name, texts, model) for parser, model in WEAK.items()}
    sm, lg = parses.values()
    parses[ENCODER] = with_heads(lg, encoder_heads(name, texts))
    parses |= with_fewer_errors(cases[0], sm, lg)
    rows = {parser: sweep(store, trees, thresholds, *cases) for parser, trees in parses.items()}
    for at, title in enumerate(sets):
        columns = ["as is", *(f"{each:.2f}" for each in thresholds)]
        print(f"{f'{title}, {len(cases[at]):,} PPs':<36}", *(f"{each:>5}" for each in columns))
        for parser, row in rows.items():
            print(f"  {parser:<34}", *(f"{100 * each:5.1f}" for each in row[at]), flush=True)
    return {parser: row[0] for parser, row in rows.items()}


def best_threshold(rows: dict[str, list[float]], thresholds: list[float]) -> float | None:
    harmless = [
        (sum(rows[parser][at] for parser in WEAK), threshold)
        for at, threshold in enumerate(thresholds, 1)
        if all(rows[parser][at] >= rows[parser][0] for parser in (ENCODER, HARD_ERRORS))
    ]
    return max(harmless)[1] if harmless else None


def read_cases(name: str) -> list[dict]:
    lines = (DATA / f"cases/{name}.jsonl").read_text("utf-8").splitlines()
    return list(map(json.loads, lines))


def main(thresholds: list[float]) -> None:
    logging.getLogger("ppstream").setLevel(logging.ERROR)
    store, (_, held_out) = Store(), treebank_labels(GERMAN)
    cases = [case for case in read_cases("de-train-heads") if case["text"] in held_out]
    rows = measure(store, "de-held-out", {"held-out quarter": cases}, thresholds)
    print(f"The best threshold is {best_threshold(rows, thresholds)}; the default is {OVERRULE}.")
    dev = {name: read_cases(name) for name in ("de-dev-heads", "de-dev")}
    measure(store, "de-dev", dev, thresholds)
    for name in (*OPEN, *HDT):
        gold = lzma.decompress((DATA / f"treebanks/{name}.conllu.xz").read_bytes()).decode()
        done = store.correct(gold)
        pps, moved, left = map(done.count, ("PPAttach=", "PPOldHead=", "PPUnmoved="))
        shares = f"{moved / pps:.2%} moved, {left / pps:.2%} could not be"
        print(f"{name}, gold trees at the default: {pps:,} PPs, {shares}", flush=True)


if __name__ == "__main__":
    with without_store():
        main(sorted(set(map(float, sys.argv[1:])) or {*THRESHOLDS, OVERRULE}))
