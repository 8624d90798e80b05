"""How many reported PPs are none, or reach past their phrase, by the treebanks.

python -m scripts.measure.spans [--show]      --show lists those of the open treebanks

Pronominal adverbs are left out, as the treebanks make no PPs of them.
"""

import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ppstream.analysis.structure import Analysis, Phrase
from ppstream.analysis.texts import analyse_text
from ppstream.evaluation.trees import Node, Tree
from scripts.corpora import GERMAN
from scripts.measure.treebanks import HDT, OPEN, pcc_trees, ud_trees

NONE, OVERLONG = "no PP", "overlong"
_WITHIN_PHRASE = ("amod", "appos", "case", "compound", "det", "flat", "nummod")


class Reported(NamedTuple):
    fault: str  # empty for a true PP
    marked: str  # the sentence, with brackets around the PP


def reported(trees: Iterable[Tree]) -> Iterator[Reported]:
    for tree in trees:
        for analysis in analyse_text(tree.text, GERMAN.language):
            for phrase in [site.phrase for site in analysis.sites]:
                if phrase.form not in ("pronominal adverb", "reciprocal"):
                    start, end = analysis.start(phrase.start), analysis.end(phrase.end - 1)
                    marked = f"{tree.text[:start]}[{tree.text[start:end]}]{tree.text[end:]}"
                    yield Reported(_fault(phrase, analysis, tree), marked)


def _fault(phrase: Phrase, analysis: Analysis, tree: Tree) -> str:
    """Where the treebanks' schemes differ, any of them counts."""
    nodes = {node.start: at for at, node in reversed(list(enumerate(tree.nodes)))}
    own = [nodes.get(analysis.start(each)) for each in range(phrase.start, phrase.end)]
    words = [each for each in own if each is not None and tree.nodes[each].tag != "PUNCT"]
    openers = words[-1:] if phrase.form == "postposition" else words[:2]  # innerhalb von
    markers = [tree.nodes[at] for at in openers if _marks_phrase(tree.nodes[at])]
    if phrase.form == "comparative":
        first = tree.nodes[words[0]]
        if first.relation in ("mark", "advmod") and tree.nodes[first.head].tag in ("VERB", "AUX"):
            return NONE
        markers = [first]
    if not markers:
        return NONE
    top = markers[0].head
    while tree.nodes[top].relation.startswith(_WITHIN_PHRASE) and tree.nodes[top].head in words:
        top = tree.nodes[top].head
    later = [at for at in words if at > top]
    return "" if all(top in tree.upwards(at) for at in later) else OVERLONG


def _marks_phrase(node: Node) -> bool:
    return node.relation == "case" or (node.tag == "ADP" and node.relation != "compound:prt")


def summary(found: list[Reported]) -> str:
    none, overlong = [sum(each.fault == fault for each in found) for fault in (NONE, OVERLONG)]
    share = (none + overlong) / len(found)
    return f"{share:.2%} of {len(found):,} reported PPs: {none} are none, {overlong} are overlong"


if __name__ == "__main__":
    found = list(reported(ud_trees(OPEN)))
    print("GSD and PUD:", summary(found))
    if "--show" in sys.argv:
        print(*[f"{each.fault}: {each.marked}" for each in found if each.fault], sep="\n")
    else:
        print("HDT sample and PCC:", summary(list(reported([*ud_trees(HDT), *pcc_trees()]))))
