"""Corrects the PP heads in a parser's CoNLL-U, where the evidence is strong enough.

Works on trees in which the noun heads a PP (Universal Dependencies) and on those in which the
preposition does (TIGER, spaCy's German models).
"""

import re

from ppstream.analysis.cleaning import clean
from ppstream.analysis.language import Language
from ppstream.analysis.structure import Site
from ppstream.annotation import head_of
from ppstream.methods.decision import Decision, Method
from ppstream.reading.conllu import ConlluSentence, ConlluWord, parse_conllu

# The parser has seen things that the counts have not, so overruling it takes this much confidence.
# Chosen on de-extra-noncommercial as parsed by spaCy lg (scripts/measure/correction.py).
OVERRULE = 0.6

_VERBAL, _NOMINAL = ("VERB", "AUX"), ("NOUN", "PROPN", "NUM", "SYM", "X", "PRON")
_PART_OF_NAME = ("flat", "flat:name", "compound", "pnc")
# The label that goes with each kind of head, for the labels that depend on it.
_LABELS = [
    ({"obl", "obl:arg", "obl:agent", "obl:tmod", "nmod"}, {"verb": "obl", "noun": "nmod"}),
    ({"mo", "mnr", "op", "pg", "sbp", "cvc"}, {"verb": "mo", "noun": "mnr"}),
]
_OWN_KEYS = ("PPAttach=", "PPConfidence=")


def correct_all(conllu: str, language: Language, method: Method, threshold: float) -> str:
    """A sentence that cannot be read comes back as it is."""
    lines: list[str] = []
    for each in parse_conllu(("conllu", line) for line in re.split("\r?\n", conllu)):
        if isinstance(each, ConlluSentence):
            lines += correct(each, language, method, threshold)
        else:
            lines += each.lines
    return ("\r\n" if "\r\n" in conllu else "\n").join(lines)


def correct(
    sentence: ConlluSentence, language: Language, method: Method, threshold: float = OVERRULE
) -> list[str]:
    """The sentence's lines. Only HEAD, DEPREL and MISC of a PP's top word can differ."""
    lines = list(sentence.lines)
    words = {word.id: word for word in sentence.words}
    if not _is_tree(words):
        return lines
    tagged, first_ids = sentence.tagged()
    tokens = tuple(
        (" ".join(clean(form).split()) or "_", tag, "") for form, tag, _ in tagged.tokens
    )
    analysis = language.analyse(tokens)
    ids = [first_ids[at] for at in analysis.positions]
    done: set[int] = set()
    for site in analysis.sites:
        top = top_word(site, ids, words)
        if top is None or top.id in done:
            continue
        done.add(top.id)
        decision = method.decide_site(site, analysis)
        position, _ = head_of(site, decision, analysis)
        new = top
        # A PP with a relative pronoun belongs to its own clause, even where the comma is missing.
        movable = (
            site.left and analysis.codes[site.phrase.head] not in "rwD" and top.xpos != "PRELS"
        )
        if position >= 0 and movable and _overrules(decision, words[top.head or 0], threshold):
            new = _moved(top, words[ids[position]], decision.attachment or "", words)
        words[top.id] = new
        lines[top.line] = _rewritten(lines[top.line], top, new, decision)
    return lines


def _ancestors(start: int, words: dict[int, ConlluWord]) -> list[int]:
    """From a word up to the root, 0. Ends early at a cycle or a missing head."""
    path = [start]
    while path[-1] in words and len(path) <= len(words):
        head = words[path[-1]].head
        path.append(-1 if head is None else head)
    return path


def _is_tree(words: dict[int, ConlluWord]) -> bool:
    return bool(words) and all(_ancestors(start, words)[-1] == 0 for start in words)


def top_word(site: Site, ids: list[int], words: dict[int, ConlluWord]) -> ConlluWord | None:
    """The word whose head is the PP's; None if the parser does not see this PP."""
    phrase = site.phrase
    top = words[ids[phrase.end - 1 if phrase.form == "postposition" else phrase.start]]
    if top.deprel == "case":
        if top.head not in words or top.head < ids[phrase.start]:
            return None
        top = words[top.head]
    return top if top.head else None


def kind_of(word: ConlluWord) -> str:
    if word.upos in _VERBAL or (not word.upos and word.xpos.startswith("V")):
        return "verb"
    return "noun" if word.upos in _NOMINAL or (not word.upos and word.xpos.startswith("N")) else ""


def _overrules(decision: Decision, head: ConlluWord, threshold: float) -> bool:
    confidence = float(decision.is_firm) if decision.confidence is None else decision.confidence
    return confidence >= threshold and {decision.attachment, kind_of(head)} == {"noun", "verb"}


def _moved(
    top: ConlluWord, head: ConlluWord, attachment: str, words: dict[int, ConlluWord]
) -> ConlluWord:
    while head.deprel in _PART_OF_NAME and head.head:
        head = words[head.head]
    if head.id == top.head:
        return top
    labels = next((new for known, new in _LABELS if top.deprel in known), None)
    # Function words take no dependents in UD, and a head inside the PP would make a cycle.
    if not labels or head.deprel.startswith(("cop", "aux")) or top.id in _ancestors(head.id, words):
        return top
    return top._replace(head=head.id, deprel=labels[attachment])


def _rewritten(line: str, old: ConlluWord, new: ConlluWord, decision: Decision) -> str:
    columns = line.split("\t")
    misc = [part for part in old.misc.split("|") if part and not part.startswith(_OWN_KEYS)]
    misc.append(f"PPAttach={decision.attachment}")
    if decision.confidence is not None:
        misc.append(f"PPConfidence={decision.confidence:.2f}")
    if new is not old:
        columns[6:8] = str(new.head), new.deprel
        misc = [part for part in misc if not part.startswith("PPOldHead=")] + [
            f"PPOldHead={old.head}"
        ]
    return "\t".join([*columns[:9], "|".join(misc), *columns[10:]])
