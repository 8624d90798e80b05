"""Measures four parts of the analysis against data that people labelled.

Usage: python -m scripts.measure.parts
"""

import csv
import json
import lzma
from collections.abc import Iterator
from typing import NamedTuple

from ppstream.analysis.structure import Phrase
from ppstream.analysis.texts import analyse_text
from ppstream.analysis.words import LOCATION, NAME, ORGANISATION, PERSON, is_class
from scripts.corpora import DATA, GERMAN
from scripts.measure.treebanks import show

CLASSES = {"PER": PERSON, "LOC": LOCATION, "ORG": ORGANISATION}


class Name(NamedTuple):
    start: int  # in characters
    end: int
    label: str


def treebank_nouns() -> Iterator[tuple[str, str]]:
    """(word, lemma). The treebank's lemma of a compound is its head."""
    with lzma.open(DATA / "treebanks/hdt-dev-sample.conllu.xz", "rt", encoding="utf-8") as file:
        for line in file:
            fields = line.split("\t")
            if len(fields) == 10 and fields[4] == "NN" and fields[2] not in ("unknown", "_"):
                yield fields[1], fields[2]


def measure_compounds() -> None:
    german = GERMAN.language
    nouns = [(german.noun(word), lemma) for word, lemma in treebank_nouns()]
    rows = [(keys[0], keys[-1], gold) for keys, gold in nouns if not is_class(keys[-1])]
    print("Compound heads, against the HDT sample's lemmas")
    show("all nouns", (head == gold for _, head, gold in rows))
    show(
        "where either side differs from the whole word",
        (head == gold for whole, head, gold in rows if not whole == head == gold),
    )


def germeval_sentences() -> Iterator[tuple[str, list[Name]]]:
    """Each sentence with its outer names; derived ones (deutsch) and parts of words left out."""
    content = (DATA / "reference/germeval2014-ner-dev.tsv").read_text("utf-8")
    for block in content.strip().split("\n\n"):
        text, names = "", list[Name]()
        for line in block.split("\n"):
            _, word, tag, _ = line.split("\t")
            if label := CLASSES.get(tag[2:]):
                start = names.pop().start if tag[0] == "I" else len(text)
                names.append(Name(start, len(text) + len(word), label))
            text += word + " "
        yield text, names


def with_inner(phrases: list[Phrase]) -> Iterator[Phrase]:
    for phrase in phrases:
        yield phrase
        yield from with_inner(phrase.inner or [])


def found_names(text: str) -> Iterator[Name]:
    """The last word of each name, as a phrase does not say where its name starts."""
    for analysis in analyse_text(text, GERMAN.language):
        for phrase in with_inner(analysis.phrases):
            for keys, at in ((phrase.keys, phrase.head), (phrase.apposition.keys, phrase.end - 1)):
                if keys and keys[-1] in (NAME, *CLASSES.values()):
                    yield Name(analysis.start(at), analysis.end(at), keys[-1])


def measure_names() -> None:
    rows = []
    for text, names in germeval_sentences():
        found = list(found_names(text))
        for name in names:
            inside = [ours.label for ours in found if name.start < ours.end <= name.end]
            rows.append((name.label, inside[-1] if inside else None))
    print("Name classes, against GermEval 2014")
    show("names found", (ours is not None for _, ours in rows))
    show("given a class, of those found", (ours != NAME for _, ours in rows if ours))
    rows = [(gold, ours) for gold, ours in rows if ours != NAME]
    show("right class, where one is given", (ours == gold for gold, ours in rows if ours))
    for label in CLASSES.values():
        show(f"  {label}", (ours == gold for gold, ours in rows if ours and gold == label))


def verb_of_pp(text: str, start: int) -> str | None:
    """The full verb of the clause of the PP that starts there, as it is written."""
    for analysis in analyse_text(text, GERMAN.language):
        for site in analysis.sites:
            if analysis.start(site.phrase.start) == start and site.clause.verb >= 0:
                return analysis.words[site.clause.verb].text
    return None


def measure_verbs() -> None:
    with (DATA / "cases/de-dev.jsonl").open(encoding="utf-8") as file:
        cases = [json.loads(line) for line in file]
    print("The clause's verb, against de-dev")
    show("all cases", (verb_of_pp(case["text"], case["start"]) == case["verb"] for case in cases))


def is_listed(pp: str, verb: str) -> bool:
    """Krenn writes "zur Verfügung" as zu+:Verfügung."""
    preposition, _, noun = pp.partition(":")
    return GERMAN.language.is_support_verb_unit(verb, preposition.rstrip("+"), noun)


def measure_support_verbs() -> None:
    with (DATA / "reference/krenn-pp-verb.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    listed = [row for row in rows if is_listed(row["PP"], row["verb"])]
    hers = [(row in listed, int(row["freq"])) for row in rows if row["is.SVC"] == "1"]
    print("Support verb units, against Krenn's judgements")
    show("precision: a support verb construction", (row["is.SVC"] == "1" for row in listed))
    show("precision: that, or a figurative expression", (row["is.colloc"] == "1" for row in listed))
    show("recall by type", (ours for ours, _ in hers))
    show("recall by frequency", (ours for ours, frequency in hers for _ in range(frequency)))


if __name__ == "__main__":
    measure_compounds()
    measure_names()
    measure_verbs()
    measure_support_verbs()
