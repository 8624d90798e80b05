"""A parser's tree, and how a PP is moved in it.

The noun may head a PP (Universal Dependencies), or the preposition (TIGER as in spaCy, and ParZu).
"""

from typing import NamedTuple

from ppstream.analysis.words import Kind
from ppstream.reading.conllu import ConlluSentence, ConlluWord


class _Scheme(NamedTuple):
    of_pps: frozenset[str]  # the relations that a PP may have, without their subtypes
    to_noun: str
    to_verb: str  # or adjective
    of_agent: str  # of a passive
    # These hand their dependents on: parts of names, and in UD the function words of a verb group.
    hands_on: frozenset[str] = frozenset(["flat", "compound", "pnc", "cop", "aux"])


# A PP's own relation tells the scheme, as nothing else in a short sentence may.
_SCHEMES = (
    # The Hamburg Dependency Treebank has prepositional objects as obj.
    _Scheme(frozenset(["obl", "nmod", "obj", "iobj"]), "nmod", "obl", "obl:agent"),
    _Scheme(frozenset(["advmod"]), "advmod", "advmod", "advmod"),  # darauf
    _Scheme(frozenset(["mo", "mnr", "op", "pg", "sbp", "cvc"]), "mnr", "mo", "sbp"),
    # ParZu's "aux" is the full verb below its auxiliary.
    _Scheme(frozenset(["pp", "objp"]), "pp", "pp", "pp", hands_on=frozenset()),
)
_UNKNOWN = _Scheme(frozenset(), "", "", "")
# A conjunct goes where its partner goes, and the others make the phrase a clause's predicate.
_HAS_NO_HEAD_OF_ITS_OWN = frozenset(["conj", "cj", "kon", "appos", "app", "pd", "pred", "xcomp"])
_HEAD, _DEPREL, _DEPS, _MISC = 6, 7, 8, 9


class Unmovable(Exception):
    """With the cause, in a word or two."""


class ParsedTree:
    def __init__(self, sentence: ConlluSentence) -> None:
        self.lines = list(sentence.lines)
        self.words = {word.id: word for word in sentence.words}

    def is_sound(self) -> bool:
        return all(self._ancestors(start)[-1] == 0 for start in self.words)

    def top_of(self, preposition: int, span: range) -> ConlluWord | None:
        """The word whose head is the PP's; None if the parser sees no PP with a head here."""
        top = self.words[preposition]
        if top.deprel == "case":
            if top.head not in self.words or top.head < span.start:
                return None
            top = self.words[top.head]
        if not top.head or top.head in span or "cop" in self._relations_below(top.id):
            return None
        return None if _base(top.deprel) in _HAS_NO_HEAD_OF_ITS_OWN else top

    def governor(self, word: int, top: ConlluWord) -> int:
        """The word that takes this PP in that word's place."""
        hands_on = _scheme(top).hands_on
        while (head := self.words[word].head) and _base(self.words[word].deprel) in hands_on:
            word = head
        return word

    def is_passive(self, verb: int) -> bool:
        """By UD's relations. A conjunct without an auxiliary shares that of its partner."""
        while True:
            own, word = self._relations_below(verb), self.words[verb]
            if any(relation.endswith(":pass") for relation in own):
                return True
            if own & {"aux", "cop"} or word.deprel != "conj" or not word.head:
                return False
            verb = word.head

    def move(self, top: ConlluWord, head: int, kind: Kind, as_agent: bool) -> None:
        scheme = _scheme(top)
        if scheme is _UNKNOWN:
            raise Unmovable("relation")
        if top.id in self._ancestors(head):
            raise Unmovable("cycle")
        relation = scheme.to_noun if kind in ("noun", "pronoun") else scheme.to_verb
        if as_agent and scheme.of_agent not in self._relations_below(head):
            relation = scheme.of_agent
        conjuncts = [w for w in self.words.values() if w.head == top.id and w.deprel == "conj"]
        for word in top, *conjuncts:
            self._set(word, _DEPS, self._enhanced(word, top, head, relation))
        self._set(top, _HEAD, str(head))
        self._set(top, _DEPREL, relation)
        self.words[top.id] = top._replace(head=head, deprel=relation)

    def note(self, word: ConlluWord, **values: object) -> None:
        """Sets keys in MISC, or removes those whose value is None."""
        parts = self._get(word, _MISC).strip().split("|")
        kept = [p for p in parts if p not in ("", "_") and p.partition("=")[0] not in values]
        added = [f"{key}={value}" for key, value in values.items() if value is not None]
        self._set(word, _MISC, "|".join(kept + added))

    def _enhanced(self, word: ConlluWord, top: ConlluWord, head: int, relation: str) -> str:
        """DEPS. An edge keeps its preposition and case, and loses its copies to conjoined heads."""
        old, edges = _base(top.deprel), list[tuple[str, str]]()
        former = self.words.get(top.head or 0)
        first = former.head if former and former.deprel == "conj" else top.head
        conjuncts = (w.id for w in self.words.values() if w.head == first and w.deprel == "conj")
        copies = set(map(str, (first, *conjuncts)))
        for edge in self._get(word, _DEPS).split("|"):
            source, _, label = edge.partition(":")
            if source == str(top.head) and _base(label) == old:
                own = top.deprel if label.startswith(top.deprel) else old
                markers = "" if ":" in relation else label.removeprefix(own)  # obl:agent has none
                edges.append((str(head), relation + markers))
            elif not (source in copies and _base(label) == old):
                edges.append((source, label))
        edges.sort(key=lambda edge: [number.zfill(5) for number in edge[0].split(".")])
        return "|".join(":".join(filter(None, edge)) for edge in edges) or "_"

    def _relations_below(self, head: int) -> set[str]:
        return {word.deprel for word in self.words.values() if word.head == head}

    def _ancestors(self, start: int) -> list[int]:
        """From a word up to the root, 0. Ends early at a cycle or a missing head."""
        path = [start]
        while path[-1] in self.words and len(path) <= len(self.words):
            head = self.words[path[-1]].head
            path.append(-1 if head is None else head)
        return path

    def _get(self, word: ConlluWord, column: int) -> str:
        return self.lines[word.line].split("\t")[column]

    def _set(self, word: ConlluWord, column: int, value: str) -> None:
        columns = self.lines[word.line].split("\t")
        columns[column] = value
        self.lines[word.line] = "\t".join(columns)


def _scheme(top: ConlluWord) -> _Scheme:
    # HDT's darauf is an obj of the verb that governs it, and else an advmod.
    relation = "advmod" if (top.upos, top.deprel) == ("ADV", "obj") else _base(top.deprel)
    return next((each for each in _SCHEMES if relation in each.of_pps), _UNKNOWN)


def _base(relation: str) -> str:
    return relation.partition(":")[0].lower()
