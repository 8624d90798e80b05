"""The sentences behind a count."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from operator import itemgetter

from ppstream.analysis.language import Language
from ppstream.analysis.locating import analyse_logged
from ppstream.analysis.structure import Analysis, Site
from ppstream.explore.words import Reading
from ppstream.methods.decision import Decision
from ppstream.methods.sources import Sources
from ppstream.store.log import Passage
from ppstream.store.tables import ADJECTIVE, AMBIGUOUS_MARK, NOUN, TRIPLES, VERB, Side


@dataclass
class Example:
    text: str
    marks: list[tuple[int, int]]  # spans of the word, the preposition and the PP's noun
    word: str
    kind: str
    sure: bool
    date: str | None
    source: str


def examples(
    sources: Sources,
    reading: Reading,
    preposition: str,
    nouns: Sequence[str],
    limit: int,
) -> list[Example]:
    """Sure sightings first; among them, one for each PP noun in turn, the commonest first."""
    side, word = reading
    counts, table, object = sources.counts, TRIPLES[side], ""
    if nouns:  # the first of them that has been seen
        seen = (noun for noun in nouns if any(counts.get(table, (word, preposition, noun))))
        object = next(seen, nouns[0])
        keys: list[tuple[str, ...]] = [(word, preposition, object)]
    else:
        rows = heapq.nlargest(3 * limit, counts.scan(table, (word, preposition)), key=itemgetter(1))
        keys = [key for key, _ in rows]
    # The smallest marks are a sample that does not depend on the order of the input.
    ranked = sorted(
        (mark >= AMBIGUOUS_MARK, turn, order, mark)
        for order, key in enumerate(keys)
        for turn, mark in enumerate(heapq.nsmallest(2 * limit, set(counts.marks(table, key))))
    )
    log, language, found = sources.store.log, sources.analyser, dict[str, Example]()
    for mark in dict.fromkeys(mark for *_, mark in ranked):
        # A mark is only part of a fingerprint, so each sentence has to prove itself.
        for passage in log.marked(mark):
            for example in _sightings(passage, language, reading, preposition, object):
                if example.text not in found or example.sure:
                    found[example.text] = example
        if len(found) >= limit:
            break
    return sorted(found.values(), key=lambda example: not example.sure)[:limit]


def for_decision(sources: Sources, decision: Decision, limit: int) -> dict[str, list[Example]]:
    if sources.snapshot is None:  # the base has no sentences
        return {NOUN: [], VERB: []}
    question = decision.question
    sides: dict[Side, tuple[str, ...]] = {NOUN: question.noun, VERB: (question.verb,)}
    # The words that the method weighed against each other; of two of one kind, the first.
    sides |= {kind: keys for kind, keys in reversed(decision.rivals) if kind != "pronoun"}
    sides[VERB] = sources.analyser.verb_readings(sides[VERB][0])
    result: dict[str, list[Example]] = {}
    for side, words in sides.items():
        found: dict[str, Example] = {}
        # From the closest match to the loosest
        for word, nouns in product(dict.fromkeys(words), (question.object, ())):
            if word and len(found) < limit:
                more = examples(sources, Reading(side, word), question.preposition, nouns, limit)
                found |= {example.text: example for example in more if example.text not in found}
        result[side] = sorted(list(found.values())[:limit], key=lambda each: not each.sure)
    return result


def _sightings(
    passage: Passage, language: Language, reading: Reading, preposition: str, object: str
) -> Iterator[Example]:
    (sentence,) = passage.sentences
    analysis, starts, ends = analyse_logged(sentence.text, sentence.tokens, language)
    for site in analysis.sites:
        phrase = site.phrase
        fits = phrase.preposition == preposition and (not object or object in phrase.keys)
        if fits and (positions := _positions(site, analysis, reading)):
            own = phrase.end - 1 if phrase.form == "postposition" else phrase.start
            spans = sorted({(starts[at], ends[at]) for at in (*positions, own, phrase.head)})
            sure = site.is_sure() and reading.side != ADJECTIVE
            yield Example(
                sentence.text, spans, reading.word, reading.side, sure, passage.date, passage.source
            )


def _positions(site: Site, analysis: Analysis, reading: Reading) -> list[int]:
    """Where the word stands, if this site counted for it."""
    if reading.side == NOUN:
        noun = site.noun()
        return list(range(noun.head, noun.end)) if noun and reading.word in noun.keys else []
    if reading.side == ADJECTIVE:
        return [site.other] if analysis.adjective_of(site) == reading.word else []
    is_counted = site.has_verb() and site.clause.lemma == reading.word
    return [at for at in (site.clause.verb, site.clause.particle) if is_counted and at >= 0]
