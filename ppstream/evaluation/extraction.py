"""Volk's slides 20 to 24: from a tree to verb, noun, preposition, PP noun and attachment.

A case is a PP directly after a noun, in a clause with a full verb, whose head is that verb or a
noun to its left. In German it stands outside the Vorfeld (slide 9), in English after the verb.
"""

from collections.abc import Iterator

from ppstream.analysis.language import Language
from ppstream.evaluation.case_files import Case
from ppstream.evaluation.trees import Tree

# Slides 47 and 48 treat the last two apart from the PPs proper.
PREPOSITIONAL, PRONOMINAL_ADVERB, COMPARATIVE = "PP", "pronominal adverb", "comparative"

_NOUNS = ("NOUN", "PROPN")
_CLAUSES = ("acl", "advcl", "ccomp", "csubj", "parataxis")


def extract(tree: Tree, language: Language, kind: str = PREPOSITIONAL) -> Iterator[Case]:
    nodes = tree.nodes
    for at in range(1, len(nodes)):
        if nodes[at - 1].tag not in _NOUNS or (top := _top_of_phrase(tree, at, kind, language)) < 0:
            continue
        head = nodes[top].head
        verb = _full_verb(tree, head)
        to_noun = 0 <= head < at and nodes[head].tag in _NOUNS
        if (
            verb < 0
            or nodes[verb].form.lower() in language.copula_forms
            or not (to_noun or head == verb)
        ):
            continue
        if at < verb if language.has_fixed_order else _is_in_vorfeld(tree, at, verb):
            continue
        # ruft ... an is written anruft, as where the particle does not separate.
        particles = tree.dependents(verb, "compound:prt") if language.has_separable_verbs else []
        yield Case(
            tree.id,
            "".join(nodes[part].form for part in (*particles[:1], verb)),
            nodes[at - 1].form,
            nodes[at].form,
            nodes[top].form if top != at else "",
            "noun" if to_noun else "verb",
            tree.text,
            nodes[at].start,
            nodes[head].start if to_noun else -1,
        )


def _top_of_phrase(tree: Tree, at: int, kind: str, language: Language) -> int:
    """The head word of the phrase of this kind that starts here, or -1."""
    node = tree.nodes[at]
    word = node.form.lower()
    if kind == PRONOMINAL_ADVERB:
        return at if word in language.pronominal_adverbs and node.relation != "mark" else -1
    if node.relation != "case" or node.head < at:
        return -1
    if word in language.comparatives:
        return node.head if kind == COMPARATIVE else -1
    # The second conjunct of "in Bonn und in Berlin" attaches wherever the first does.
    is_own = tree.nodes[node.head].relation != "conj" and not tree.dependents(node.head, "cop")
    return node.head if kind == PREPOSITIONAL and node.tag == "ADP" and is_own else -1


def _full_verb(tree: Tree, word: int) -> int:
    """Of the clause that holds this word; -1 if it has a copula, or no verb."""
    for at in tree.upwards(word):
        node = tree.nodes[at]
        if node.tag == "VERB":
            return at
        if node.tag == "AUX" or tree.dependents(at, "cop") or node.relation.startswith(_CLAUSES):
            break
    return -1


def _is_in_vorfeld(tree: Tree, at: int, verb: int) -> bool:
    """Is the word before a finite verb that stands second in its clause?"""
    nodes = tree.nodes
    finite = min((v for v in (verb, *tree.dependents(verb, "aux")) if nodes[v].finite), default=-1)
    if finite < at or finite > verb or _is_subordinate(tree, verb):
        return False
    ignored = tree.dependents(verb, "punct", "cc")
    before = [part for part in tree.children[verb] if part < finite and part not in ignored]
    # Annotators sometimes split a Vorfeld, but a verb-final clause has no argument after the verb.
    after = (verb, *tree.dependents(verb, "nsubj", "obj", "compound:prt"))
    return len(before) == 1 or max(after) > finite


def _is_subordinate(tree: Tree, verb: int) -> bool:
    """A conjunct shares the conjunction or the relative pronoun of the first one."""
    for at in tree.upwards(verb):
        if tree.dependents(at, "mark") or tree.nodes[at].relation == "acl:relcl":
            return True
        if tree.nodes[at].relation != "conj":
            break
    return False
