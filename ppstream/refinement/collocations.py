"""The collocation base: which words stand in which relation. Chunks stand in for a parser."""

from collections.abc import Iterator

from ppstream.analysis.structure import Analysis, Phrase, Sighting
from ppstream.methods.heads import NOUN, VERB, Side
from ppstream.methods.pantel_lin import OBJECT

_SUBJECT, _MODIFIER, _CONJUNCT = "subject", "modifier", "conjunct"
_VERB_PP, _NOUN_PP = "verb+", "noun+"  # and the preposition


def collocations(analysis: Analysis, language: str) -> Iterator[tuple[str, str, str]]:
    """Relation, head, dependent. Word order does not show a German subject, so it is an object."""
    words = analysis.words
    previous: Phrase | None = None
    for phrase in analysis.phrases:
        clause = phrase.clause
        if not phrase.last_keys or clause is None:
            continue
        noun = phrase.keys[0]
        if clause.lemma and not phrase.preposition:
            before = language == "en" and phrase.end <= clause.verb and not clause.passive
            yield _SUBJECT if before else OBJECT, clause.lemma, noun
        if phrase.head > phrase.start and (word := words[phrase.head - 1]).code in "AJN":
            yield _MODIFIER, noun, word.lemma
        if previous and phrase.start == previous.end + 1 and words[previous.end].code == "&":
            yield _CONJUNCT, previous.last_keys[0], noun
            yield _CONJUNCT, noun, previous.last_keys[0]
        previous = phrase
    for site in analysis.sites:
        if site.phrase.last_keys:
            p, noun = site.phrase.preposition, site.phrase.keys[0]
            if site.sighting is Sighting.SURE_VERB:
                yield _VERB_PP + p, site.clause.lemma, noun
            elif site.left and site.sighting is not Sighting.OTHER:
                yield _NOUN_PP + p, site.left.last_keys[0], noun


def sides(relation: str) -> tuple[Side, Side | None]:
    """What the head and the dependent are. Modifiers have no place in the thesaurus."""
    of_a_verb = relation in (_SUBJECT, OBJECT) or relation.startswith(_VERB_PP)
    return VERB if of_a_verb else NOUN, None if relation in (_MODIFIER, _CONJUNCT) else NOUN
