"""What a feed adds: counts from encyclopedias alone, and then with the Bundestag's speeches too.

python -m scripts.measure.stream      needs the teacher's labels

The PPs are from other speeches, and nothing is fitted on them. The teacher's answer is the key.
"""

from collections.abc import Iterator

from ppstream import Store
from scripts.corpora import GERMAN
from scripts.measure.treebanks import show
from scripts.teacher.labels import teacher_labels
from scripts.teacher.split import counted_store, split

Labels = list[tuple[str, dict[int, dict[int, float]]]]


def outcomes(store: Store, labels: Labels) -> Iterator[tuple[bool, bool]]:
    """For each PP: whether it follows a noun, and whether its head is the teacher's."""
    for text, heads in labels:
        for pp in store.annotate(text):
            if own := heads.get(pp.start):
                best, site = max(own, key=own.__getitem__), pp.decision.question.site
                yield site.left is not None, pp.head is not None and pp.head.start == best


def main() -> None:
    corpora = GERMAN.open_corpora
    origins = split(GERMAN, corpora).to_label
    labels = [
        each for each in teacher_labels(GERMAN, held_out=True) if origins[each[0]] == GERMAN.feed
    ]
    for name in "encyclopedias", "counted":
        store = Store(counted_store(name, GERMAN, corpora), base=False)
        print(f"{name}: {store.stats()['tokens']:,} tokens")
        judged = list(outcomes(store, labels))
        show("every PP", (is_right for _, is_right in judged))
        show("after a noun", (is_right for after_noun, is_right in judged if after_noun))


if __name__ == "__main__":
    main()
