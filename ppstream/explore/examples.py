"""The sentences behind a count."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from ppstream.analysis.locating import analyse_logged
from ppstream.analysis.structure import Sighting, Site
from ppstream.explore.words import Reading
from ppstream.methods.cooccurrence import NOUN, VERB
from ppstream.methods.decision import Decision
from ppstream.store.counts import Counts
from ppstream.store.log import Log, Passage
from ppstream.store.tables import AMBIGUOUS_MARK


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
    counts: Counts,
    language: str,
    reading: Reading,
    preposition: str,
    nouns: Sequence[str],
    limit: int,
) -> list[Example]:
    """Sure sightings first; among them, one for each PP noun in turn, the commonest first."""
    side, word = reading
    object = ""
    if nouns:  # the first of them that has been seen
        by_noun = {
            noun: counts.get(side.triples, f"{word}\t{preposition}\t{noun}") for noun in nouns
        }
        object = next((noun for noun, row in by_noun.items() if row[0] or row[1]), nouns[0])
        rows = [by_noun[object]]
    else:
        rows = [row for _, row in counts.scan(side.triples, f"{word}\t{preposition}\t")]
        rows = heapq.nlargest(3 * limit, rows, key=lambda row: (row[0], row[1]))
    ranked = sorted(
        (mark >= AMBIGUOUS_MARK, turn, order, mark)
        for order, row in enumerate(rows)
        for turn, mark in enumerate(row[2:] if row[0] or row[1] else ())
    )
    log, found = Log(counts.transaction), dict[str, Example]()
    for mark in dict.fromkeys(mark for *_, mark in ranked):
        # A mark is only part of a fingerprint, so each sentence has to prove itself.
        for passage in log.marked(mark):
            for example in _sightings(passage, language, reading, preposition, object):
                if example.text not in found or example.sure:
                    found[example.text] = example
        if len(found) >= limit:
            break
    return sorted(found.values(), key=lambda example: not example.sure)[:limit]


def for_decision(
    counts: Counts, language: str, decision: Decision, limit: int
) -> dict[str, list[Example]]:
    question = decision.question
    verb = question.verb.removeprefix("sich ")
    sides = {
        NOUN: decision.noun.keys if decision.noun else question.noun,
        VERB: (question.verb, verb, f"sich {verb}"),
    }
    result = {}
    for side, words in sides.items():
        found: dict[str, Example] = {}
        # From the closest match to the loosest
        for word, nouns in product(dict.fromkeys(words), (question.object, ())):
            if word and len(found) < limit:
                more = examples(
                    counts, language, Reading(side, word), question.preposition, nouns, limit
                )
                found |= {example.text: example for example in more if example.text not in found}
        result[side.name] = sorted(list(found.values())[:limit], key=lambda each: not each.sure)
    return result


def _sightings(
    passage: Passage, language: str, reading: Reading, preposition: str, object: str
) -> Iterator[Example]:
    (sentence,) = passage.sentences
    analysis, starts, ends = analyse_logged(sentence.text, sentence.tokens, language)
    for site in analysis.sites:
        phrase = site.phrase
        fits = phrase.preposition == preposition and (not object or object in phrase.keys)
        if fits and (positions := _positions(site, reading)):
            own = phrase.end - 1 if phrase.form == "postposition" else phrase.start
            spans = sorted({(starts[at], ends[at]) for at in (*positions, own, phrase.head)})
            sure = site.sighting is not Sighting.AMBIGUOUS
            kind = reading.side.name
            yield Example(
                sentence.text, spans, reading.word, kind, sure, passage.date, passage.source
            )


def _positions(site: Site, reading: Reading) -> list[int]:
    """Where the word stands, if this site counted for it."""
    if reading.side is NOUN:
        counted = site.sighting in (Sighting.SURE_NOUN, Sighting.AMBIGUOUS)
        if counted and site.left and reading.word in site.left.last_keys:
            return list(range(site.left.head, site.left.end))
    elif (
        site.sighting in (Sighting.SURE_VERB, Sighting.AMBIGUOUS)
        and site.clause.lemma == reading.word
    ):
        return [at for at in (site.clause.verb, site.clause.particle) if at >= 0]
    return []
