"""The collocation base: which words stand in which relation. Chunks stand in for a parser."""

from collections.abc import Iterator

from ppstream.analysis import classes as c
from ppstream.analysis.language import Language
from ppstream.analysis.structure import Analysis, Phrase
from ppstream.methods.pantel_lin import OBJECT
from ppstream.store.tables import NOUN, VERB, Side

_SUBJECT, _MODIFIER, _CONJUNCT = "subject", "modifier", "conjunct"
_VERB_PP, _NOUN_PP = "verb+", "noun+"  # and the preposition


def collocations(analysis: Analysis, language: Language) -> Iterator[tuple[str, str, str]]:
    """Relation, head, dependent. Where word order shows no subject, it counts as an object."""
    words = analysis.words
    previous: Phrase | None = None
    for phrase in analysis.phrases:
        clause = phrase.clause
        if not phrase.is_open or clause is None:
            continue
        noun = phrase.keys[0]
        if clause.lemma and not phrase.preposition:
            before = language.has_fixed_order and phrase.end <= clause.verb and not clause.passive
            yield _SUBJECT if before else OBJECT, clause.lemma, noun
        if phrase.head > phrase.start and (word := words[phrase.head - 1]).is_a(
            c.ADJECTIVE | c.NOUN
        ):
            yield _MODIFIER, noun, word.lemma
        if (
            previous
            and phrase.start == previous.end + 1
            and words[previous.end].is_a(c.CONJUNCTION)
        ):
            yield _CONJUNCT, previous.keys[0], noun
            yield _CONJUNCT, noun, previous.keys[0]
        previous = phrase
    for site in analysis.sites:
        if site.phrase.is_open:
            p, noun = site.phrase.preposition, site.phrase.keys[0]
            if left := site.noun():
                yield _NOUN_PP + p, left.keys[0], noun
            elif site.has_verb():
                yield _VERB_PP + p, site.clause.lemma, noun


def sides(relation: str) -> tuple[Side, Side | None]:
    """What the head and the dependent are. Modifiers have no place in the thesaurus."""
    of_a_verb = relation in (_SUBJECT, OBJECT) or relation.startswith(_VERB_PP)
    return VERB if of_a_verb else NOUN, None if relation in (_MODIFIER, _CONJUNCT) else NOUN
