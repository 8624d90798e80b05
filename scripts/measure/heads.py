"""Every PP's head, with no store: accuracy, calibration, and how often it is among the options.

python -m scripts.measure.heads      on de-dev-heads, and on the everyday pairs
"""

import json
import time

import numpy as np

from ppstream import Store
from ppstream.analysis.options import Surroundings
from ppstream.analysis.texts import analyse_text
from ppstream.methods.encoder.method import LEVEL
from scripts.corpora import DATA, GERMAN, SCRIPTS, without_store
from scripts.teacher.labels import Heads
from scripts.teacher.written import written_labels

DEV = DATA / "cases/de-dev-heads.jsonl"
EVERYDAY = SCRIPTS / "measure/everyday-pairs.txt"


def calibration_error(confidences: list[float], outcomes: list[bool]) -> float:
    """Over ten bins of equal size, as the shared scorer has it."""
    gaps = (np.array(confidences) - outcomes)[np.argsort(confidences)]
    return sum(abs(part.sum()) for part in np.array_split(gaps, 10)) / len(gaps)


def in_reach(labels: dict[str, Heads]) -> str:
    sizes, hits = [], 0
    for text, heads in labels.items():
        for analysis in analyse_text(text, GERMAN.language):
            for site in analysis.sites:
                if right := heads.get(analysis.start(site.phrase.start)):
                    options = Surroundings(site, analysis).options
                    spans = [(analysis.start(each.at), analysis.end(each.at)) for each in options]
                    sizes.append(len(spans))
                    hits += any(start <= head < end for start, end in spans for head in right)
    found = f"{hits / len(sizes):.1%} of the {len(sizes):,} PPs that are found"
    return f"the head is among {np.mean(sizes):.1f} options for {found}"


def scored(labels: dict[str, Heads], store: Store, method: str) -> str:
    store.check(method)
    started, confidences, outcomes, asked = time.process_time(), [], [], 0
    for heads, pps in zip(labels.values(), store.annotate_many(labels, method=method), strict=True):
        for pp in pps:
            if pp.start in heads:
                word = range(pp.head.start, pp.head.end) if pp.head else ()
                outcomes.append(any(head in word for head in heads[pp.start]))
                confidences.append(pp.confidence)
                asked += pp.decision.level == LEVEL
    words = sum(len(text.split()) for text in labels) / (time.process_time() - started)
    accuracy = sum(outcomes) / sum(map(len, labels.values()))
    sure = [is_right for is_right, p in zip(outcomes, confidences, strict=True) if p > 0.9]
    return (
        f"{method}: {accuracy:.1%} right, and {np.mean(sure):.1%} of the {len(sure)} above 90%, "
        f"calibration error {calibration_error(confidences, outcomes):.3f}, "
        f"{asked / len(outcomes):.0%} by the encoder, {words:,.0f} words a CPU second"
    )


def dev_labels() -> dict[str, Heads]:
    labels: dict[str, Heads] = {}
    for case in map(json.loads, DEV.read_text("utf-8").splitlines()):
        labels.setdefault(case["text"], {})[case["start"]] = case["heads"]
    return labels


if __name__ == "__main__":
    with without_store():
        print(in_reach(dev_labels()))
        for title, labels in {DEV: dev_labels(), EVERYDAY: written_labels(EVERYDAY)}.items():
            for name in ("combined", "encoder"):
                print(f"{title.stem},", scored(labels, Store(), name), flush=True)
