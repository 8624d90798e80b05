"""Measures which PPs the analysis finds, their case, and how sure its sure verdicts are.

Usage: python -m scripts.measure.phrases
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from ppstream.analysis.german.agreement import ACCUSATIVE, DATIVE
from ppstream.analysis.german.prepositions import GOVERNED
from ppstream.analysis.structure import Analysis, Site, Verdict
from ppstream.analysis.texts import analyse_text
from scripts.corpora import DATA, GERMAN
from scripts.measure import treebanks
from scripts.measure.treebanks import HDT, show

# Treebanks give these the shape of a PP, and the analysis on purpose does not.
ADVERBS = re.compile(r"vor allem|am \w+sten\b|bis zu \d|zu \d|[vn]\. ?Chr|z\. ?B", re.I).match


@cache
def sites_by_start(text: str) -> dict[int, tuple[Site, Analysis]]:
    return {
        analysis.start(site.phrase.start): (site, analysis)
        for analysis in analyse_text(text, GERMAN.language)
        for site in analysis.sites
    }


def head_cases(name: str) -> list[dict]:
    with (DATA / f"cases/{name}.jsonl").open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def measure_recall(name: str) -> None:
    cases = [(case["text"], case["start"]) for case in head_cases(name)]
    print(f"PPs found, of {name}")
    show("all", (start in sites_by_start(text) for text, start in cases))
    show(
        'without "vor allem", "am besten", "bis zu 300" and the like',
        (start in sites_by_start(text) for text, start in cases if not ADVERBS(text, start)),
    )


def two_way_cases(names: tuple[str, ...]) -> Iterator[tuple[str, int, str, str | None]]:
    """The treebank's case and ours, for each PP that both have."""
    for text, tokens in treebanks.sentences(names):
        for token in tokens:
            site, _ = sites_by_start(text).get(token.start, (None, None))
            is_two_way = site and GOVERNED.get(site.phrase.preposition) == ACCUSATIVE | DATIVE
            if is_two_way and token.relation == "case":
                gold = token.features.get("Case") or tokens[token.head].features.get("Case")
                if gold in ("Acc", "Dat"):
                    yield text, token.start, gold.lower(), site.phrase.case


def counted_head(site: Site) -> range:
    """The words for which a PP without a rival is counted."""
    if noun := site.noun():
        return range(noun.start, noun.end)
    at = site.clause.verb if site.has_verb() else site.other
    return range(at, at + 1) if at >= 0 else range(0)


def judged_sites(name: str) -> Iterator[tuple[dict, Site, bool]]:
    for case in head_cases(name):
        if found := sites_by_start(case["text"]).get(case["start"]):
            site, analysis = found
            spans = [(analysis.start(at), analysis.end(at)) for at in counted_head(site)]
            yield case, site, any(a <= head < b for a, b in spans for head in case["heads"])


def measure_rules(name: str) -> None:
    rules = defaultdict(list)
    for _, site, is_right in judged_sites(name):
        if site.verdict is not Verdict.AMBIGUOUS:
            rules[f"{site.verdict.value}: {site.reason.value}"].append(is_right)
    print(f"The very word that a rule counts the PP for, against {name}")
    for rule in sorted(rules, reverse=True):
        show(rule, rules[rule])


if __name__ == "__main__":
    measure_recall("de-dev-heads")
    print("Case after two-way prepositions, against the HDT sample")
    cases = list(two_way_cases(HDT))
    # A quarter of the sample are this one line of a web page, which has either case by turns.
    others = [case for case in cases if not case[0].startswith("in Telepolis", case[1])]
    for name, chosen in ("all", cases), ('without "in Telepolis"', others):
        show(f"{name}: given", (ours is not None for *_, ours in chosen))
        show(f"{name}: right, where given", (ours == gold for *_, gold, ours in chosen if ours))
    measure_rules("de-train-heads")
