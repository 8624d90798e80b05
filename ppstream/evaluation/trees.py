"""A treebank's sentence as a dependency tree with the labels of Universal Dependencies (UD)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from ppstream.errors import InputError
from ppstream.reading import Skipped
from ppstream.reading.conllu import ConlluSentence, comments, parse_conllu

_CLOSING = frozenset(".,;:!?)]")
_OPENING = frozenset("([")


@dataclass
class Node:
    form: str  # as written: both words of "im" have the form "im"
    tag: str  # UD's part of speech
    head: int = -1  # a position in the tree; -1 for the root
    relation: str = ""
    finite: bool = False
    start: int = -1  # in the text


@dataclass
class Tree:
    id: str
    text: str
    nodes: list[Node]

    @cached_property
    def children(self) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in self.nodes]
        for at, node in enumerate(self.nodes):
            if node.head >= 0:
                found[node.head].append(at)
        return found

    def dependents(self, head: int, *relations: str) -> list[int]:
        """A relation also matches its subtypes: aux matches aux:pass."""
        prefixes = tuple(relation + ":" for relation in relations)
        return [
            at for at in self.children[head] if f"{self.nodes[at].relation}:".startswith(prefixes)
        ]

    def upwards(self, at: int) -> Iterator[int]:
        """The node, its head, and so on. Ends even if the annotation has a cycle."""
        for _ in self.nodes:
            if at < 0:
                return
            yield at
            at = self.nodes[at].head


def spell_out(tokens: Sequence[str]) -> tuple[str, list[int]]:
    """A text for tokens that came without one, and where each starts in it."""
    text, starts, quoting, glued = "", [], False, True
    for token in tokens:
        quoting ^= token == '"'
        if not (glued or token in _CLOSING or token == '"' and not quoting):
            text += " "
        starts.append(len(text))
        text += token
        glued = token in _OPENING or token == '"' and quoting
    return text, starts


def read_ud(lines: Iterable[tuple[str, str]]) -> Iterator[Tree]:
    for sentence in parse_conllu(lines):
        if isinstance(sentence, Skipped):
            raise InputError(f"{sentence.place}: {sentence.reason}")
        if sentence.words:
            yield _as_tree(sentence)


def _as_tree(sentence: ConlluSentence) -> Tree:
    tagged, ids = sentence.tagged()
    tokens = [token[0] for token in tagged.tokens]
    text, starts = _find(tokens, tagged.text) or spell_out(tokens)
    token_at = {id: at for at, id in enumerate(ids)}
    nodes, token = [], 0
    for word in sentence.words:
        if word.head is None or word.head > len(sentence.words):
            raise InputError(f"{sentence.place}: a treebank needs a head for every word.")
        token = token_at.get(word.id, token)
        features = sentence.lines[word.line].split("\t")[5]
        finite = "VerbForm=Fin" in features or "Mood=" in features or word.xpos.endswith("FIN")
        nodes.append(
            Node(tokens[token], word.upos, word.head - 1, word.deprel, finite, starts[token])
        )
    return Tree(comments(sentence.lines).get("sent_id") or sentence.place, text, nodes)


def _find(tokens: Sequence[str], text: str) -> tuple[str, list[int]] | None:
    starts, end = [], 0
    for token in tokens:
        start = text.find(token, end)
        if start < 0:
            return None
        starts.append(start)
        end = start + len(token)
    return text, starts
