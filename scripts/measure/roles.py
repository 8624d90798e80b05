"""The lexicon's roles and cases, on model-labelled pairs that nothing is fitted or chosen on.

python -m scripts.measure.roles      needs stores/full

A pair counts as an object if the entries that are objects have a tenth of its sightings.
"""

from collections import defaultdict
from pathlib import Path

from scripts.corpora import full_store
from scripts.measure.treebanks import show
from scripts.shipped.roles import labelled_pairs

SAMPLE = Path(__file__).parent / "role-sample.tsv"


def main() -> None:
    labels, entries = labelled_pairs(SAMPLE), defaultdict(list)
    for entry in full_store().lexicon(min_frequency=2):
        entries[entry.kind, entry.word, entry.preposition].append(entry)
    cases = {}  # of each pair that counts as an object
    for pair in labels:
        objects = [entry for entry in entries[pair] if entry.role == "object"]
        seen = sum(entry.frequency for entry in entries[pair])
        if objects and sum(entry.frequency for entry in objects) >= seen / 10:
            cases[pair] = max(objects, key=lambda entry: entry.frequency).case or "none"
    wanted = [pair for pair, case in labels.items() if case != "-"]
    show("objects that are found", (pair in cases for pair in wanted))
    show("found ones that are objects", (labels[pair] != "-" for pair in cases))
    show("of those, with the right case", (cases[p] == labels[p] for p in wanted if p in cases))


if __name__ == "__main__":
    main()
