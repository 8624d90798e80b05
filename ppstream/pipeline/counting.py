"""What a sentence adds to the counts (slide 26's learner, with sure and ambiguous kept apart)."""

from collections import Counter
from functools import partial
from typing import Final, NamedTuple

from ppstream.analysis.language import Language, load_language
from ppstream.analysis.structure import Analysis, Keys, Phrase, Sighting, Site
from ppstream.pipeline.indexing import Indexer
from ppstream.pipeline.staging import stages, without_failures
from ppstream.pipeline.workers import Job
from ppstream.store import tables
from ppstream.store.index import NO_RECORD, Record
from ppstream.store.log import Sentence
from ppstream.store.snapshot import Settings
from ppstream.store.tables import (
    ALL,
    AdjectiveCounts,
    Attachments,
    Likely,
    NounCounts,
    PackedTally,
    Side,
    Sightings,
    TextSize,
    VerbCounts,
)
from ppstream.store.tally import Tally

_SURE: Final = Sightings(sure=1)
_AMBIGUOUS: Final = Sightings(ambiguous=1)
_ATTACHMENT: Final = {
    Sighting.SURE_NOUN: Attachments(sure_noun=1),
    Sighting.SURE_VERB: Attachments(sure_verb=1),
    Sighting.LIKELY_NOUN: Attachments(ambiguous=1),
    Sighting.LIKELY_VERB: Attachments(ambiguous=1),
    Sighting.AMBIGUOUS: Attachments(ambiguous=1),
}
_LIKELY: Final = {Sighting.LIKELY_NOUN: Likely(noun=1), Sighting.LIKELY_VERB: Likely(verb=1)}


class Counted(NamedTuple):
    tally: PackedTally
    records: list[Record]  # for the index: one for each sentence of the job
    tokens: int
    failed: list[Sentence]


def count(settings: Settings, job: Job) -> Counted:
    """The worker function. Its result depends on nothing but its arguments."""
    if not job.sentences:  # or the writer would load the model for it
        return Counted(Tally().packed(), [], 0, [])
    language = load_language(settings.language, settings.words)
    (tally, records, tokens), failed = without_failures(partial(_count, language), job.sentences)
    in_order = [records.get(sentence.fingerprint, NO_RECORD) for sentence in job.sentences]
    return Counted(tally.packed(), in_order, tokens, failed)


def _count(language: Language, sentences: list[Sentence]) -> tuple[Tally, dict[bytes, Record], int]:
    counter, indexer = _Counter(), Indexer(language)
    records: dict[bytes, Record] = {}
    for stage, analyses in stages(language, sentences):
        for analysis in analyses:
            counter.add(analysis)
        for sentence, analysis in zip(stage, analyses, strict=True):
            records[sentence.fingerprint] = indexer.record(sentence.text, analysis)
    tally = counter.finish()
    indexer.finish(tally)
    return tally, records, counter.tokens


class _Counter:
    def __init__(self) -> None:
        self._tally = Tally()
        self._add = self._tally.add
        self._nouns: list[Keys] = []
        self._unrivalled: list[Keys] = []
        self._adjectives: list[str] = []
        self._adjective_slots: list[str] = []
        self._verbs: list[tuple[str, int]] = []  # with the slots of their clauses
        self._sentences = self.tokens = 0

    def add(self, analysis: Analysis) -> None:
        self._sentences += 1
        self.tokens += analysis.tokens
        self._nouns += analysis.nouns
        self._unrivalled += analysis.unrivalled
        self._adjectives += analysis.adjectives
        for clause in analysis.clauses:
            if clause.lemma:
                self._verbs.append((clause.lemma, clause.slots or 1))
        for site in analysis.sites:
            self._add_site(site)
            if adjective := analysis.adjective_of(site):
                self._adjective_slots.append(adjective)
                self._add_pair("adjective", adjective, site.phrase, False)

    def _add_site(self, site: Site) -> None:
        phrase, attachment = site.phrase, _ATTACHMENT.get(site.sighting)
        if attachment is None:
            return
        self._add(tables.PREPOSITIONS, (phrase.preposition,), attachment)
        for noun in phrase.keys:
            self._add(tables.OBJECTS, (phrase.preposition, noun), attachment)
        if (likely := _LIKELY.get(site.sighting)) is not None:
            for noun in (ALL, *phrase.keys):
                self._add(tables.LIKELY, (phrase.preposition, noun), likely)
        if left := site.noun():
            for noun in left.keys:
                self._add_pair("noun", noun, phrase, site.is_sure())
        if site.has_verb():
            self._add_pair("verb", site.clause.lemma, phrase, site.is_sure())

    def _add_pair(self, side: Side, word: str, phrase: Phrase, is_sure: bool) -> None:
        preposition, seen = phrase.preposition, _SURE if is_sure else _AMBIGUOUS
        self._add(tables.PAIRS[side], (word, preposition), seen)
        for noun in phrase.keys:
            self._add(tables.TRIPLES[side], (word, preposition, noun), seen)

    def finish(self) -> Tally:
        self._add(tables.TEXT, (ALL,), TextSize(self._sentences, self.tokens))
        unrivalled = Counter(self._unrivalled)
        for keys, number in Counter(self._nouns).items():
            counts = NounCounts(number, unrivalled[keys])
            for noun in keys:
                self._add(tables.NOUNS, (noun,), counts)
        self._add(tables.NOUNS, (ALL,), NounCounts(len(self._nouns), len(self._unrivalled)))
        for (verb, slots), number in Counter(self._verbs).items():
            for word in verb, ALL:
                self._add(tables.VERBS, (word,), VerbCounts(number, number * slots))
        pps = Counter(self._adjective_slots)
        for adjective, number in Counter(self._adjectives).items():
            self._add(tables.ADJECTIVES, (adjective,), AdjectiveCounts(number, pps[adjective]))
        return self._tally
