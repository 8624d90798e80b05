"""The labels that people or a language model gave: all that the teacher learns from."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ppstream.analysis.language import load_language
from ppstream.analysis.locating import analyse_text
from ppstream.analysis.options import nominal
from ppstream.analysis.structure import Analysis
from ppstream.evaluation.case_files import parse_marked
from ppstream.store.log import fingerprint
from scripts.corpora import DATA

CORPUS_LABELS = Path(__file__).parent / "corpus-labels.tsv"
WRITTEN = Path(__file__).parent / "written-sentences.txt"

Heads = dict[int, list[int]]  # by a PP's offset, the offsets of the words that count as its head


class Labelled(NamedTuple):
    analysis: Analysis
    heads: list[list[int]]  # for each site, positions; empty if it has no label


def key_of(sentence: str) -> str:
    return fingerprint(sentence)[:6].hex()


def corpus_labels(sentences: Iterable[str]) -> dict[str, Heads]:
    by_key: dict[str, Heads] = defaultdict(dict)
    for line in _lines(CORPUS_LABELS):
        key, start, head, _ = line.split("\t")
        by_key[key][int(start)] = [int(head)]
    return {text: by_key[key] for text in sentences if (key := key_of(text)) in by_key}


def written_labels(path: Path = WRITTEN) -> dict[str, Heads]:
    labels: dict[str, Heads] = defaultdict(dict)
    for case in parse_marked((path.name, line) for line in _lines(path)):
        labels[case.text][case.start] = [case.head]
    return labels


def treebank_labels() -> tuple[dict[str, Heads], dict[str, Heads]]:
    """Those to fit on, and a quarter that is held out to choose constants and to calibrate."""
    fitted: dict[str, Heads] = defaultdict(dict)
    held_out: dict[str, Heads] = defaultdict(dict)
    for case in map(json.loads, _lines(DATA / "cases/de-train-heads.jsonl")):
        part = fitted if fingerprint(case["text"])[0] % 4 else held_out
        part[case["text"]][case["start"]] = case["heads"]
    return fitted, held_out


def analysed(labels: dict[str, Heads]) -> Iterator[Labelled]:
    for text, heads in labels.items():
        for analysis, starts, ends in analyse_text(text, load_language("de")):
            found = []
            for site in analysis.sites:
                offsets = heads.get(starts[site.phrase.start], [])
                words = [
                    at
                    for at, start in enumerate(starts)
                    if any(start <= offset < ends[at] for offset in offsets)
                ]
                found.append(_with_names(words, analysis))
            if any(found):
                yield Labelled(analysis, found)


def _with_names(words: list[int], analysis: Analysis) -> list[int]:
    """Any word of "Kanzlerin Merkel" stands for the others."""
    groups = [nominal(phrase, analysis).positions for phrase in analysis.phrases if phrase.is_open]
    return sorted({*words, *(at for group in groups if set(group) & set(words) for at in group)})


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text("utf-8").splitlines() if line and line[0] != "#"]
