"""What a sentence adds to the counts (slide 26's learner, with sure and ambiguous kept apart)."""

from collections import Counter
from collections.abc import Iterator
from typing import Final, NamedTuple

from ppstream.analysis.language import Language, load_language
from ppstream.analysis.structure import Analysis, Keys, Phrase, Sighting, Site
from ppstream.pipeline.workers import Job
from ppstream.store import tables
from ppstream.store.log import Sentence
from ppstream.store.snapshot import Settings
from ppstream.store.tables import (
    ALL,
    AdjectiveCounts,
    Attachments,
    Likely,
    NounCounts,
    PackedTally,
    Sightings,
    Table,
    TextSize,
    VerbCounts,
    example_mark,
)
from ppstream.store.tally import Tally

_STAGED: Final = 500  # sentences that go through each stage of the analysis together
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
_Tables = tuple[Table[Sightings], Table[Sightings], Table[Sightings]]
_NOUN_TABLES: Final = (tables.NOUN_PAIRS, tables.NOUN_TRIPLES, tables.NOUN_MONTHS)
_VERB_TABLES: Final = (tables.VERB_PAIRS, tables.VERB_TRIPLES, tables.VERB_MONTHS)
_ADJECTIVE_TABLES: Final = (
    tables.ADJECTIVE_PAIRS,
    tables.ADJECTIVE_TRIPLES,
    tables.ADJECTIVE_MONTHS,
)


class Counted(NamedTuple):
    tally: PackedTally
    tokens: int
    failed: list[Sentence]


def count(settings: Settings, job: Job) -> Counted:
    """The worker function. Its result depends on nothing but its arguments."""
    counter, tokens = _Counter(), 0
    language = load_language(settings.language, settings.words)
    failed: list[Sentence] = []
    for month, sentences in job.months.items():
        for stage in analysed(language, sentences, failed):
            for sentence, analysis in stage:
                counter.add(analysis, example_mark(sentence.fingerprint), month)
        tokens += counter.close_month(month)
    return Counted(counter.finish().packed(), tokens, failed)


def analysed(
    language: Language, sentences: list[Sentence], failed: list[Sentence]
) -> Iterator[list[tuple[Sentence, Analysis]]]:
    """A few at a time. No sentence may end a run: one that cannot be analysed joins `failed`."""
    for start in range(0, len(sentences), _STAGED):
        yield _analysed(language, sentences[start : start + _STAGED], failed)


def _analysed(
    language: Language, sentences: list[Sentence], failed: list[Sentence]
) -> list[tuple[Sentence, Analysis]]:
    try:
        analyses = language.analyse_all(
            [sentence.tokens or sentence.text for sentence in sentences]
        )
    except MemoryError:
        raise
    except Exception:
        if len(sentences) > 1:
            return [pair for one in sentences for pair in _analysed(language, [one], failed)]
        failed += sentences
        return []
    return list(zip(sentences, analyses, strict=True))


class _Counter:
    def __init__(self) -> None:
        self._tally = Tally()
        self._add = self._tally.add
        self._nouns: list[Keys] = []
        self._unrivalled: list[Keys] = []
        self._adjectives: list[str] = []
        self._adjective_slots: list[str] = []
        self._verbs: list[tuple[str, int]] = []  # with the slots of their clauses
        self._sentences = self._tokens = 0

    def add(self, analysis: Analysis, mark: int, month: str) -> None:
        self._sentences += 1
        self._tokens += analysis.tokens
        self._nouns += analysis.nouns
        self._unrivalled += analysis.unrivalled
        self._adjectives += analysis.adjectives
        for clause in analysis.clauses:
            if clause.lemma:
                self._verbs.append((clause.lemma, clause.slots or 1))
        for site in analysis.sites:
            self._add_site(site, mark, month)
            if adjective := analysis.adjective_of(site):
                self._adjective_slots.append(adjective)
                self._add_pair(_ADJECTIVE_TABLES, adjective, site.phrase, False, mark, month)

    def _add_site(self, site: Site, mark: int, month: str) -> None:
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
                self._add_pair(_NOUN_TABLES, noun, phrase, site.is_sure(), mark, month)
        if site.has_verb():
            self._add_pair(_VERB_TABLES, site.clause.lemma, phrase, site.is_sure(), mark, month)

    def _add_pair(
        self, side: _Tables, word: str, phrase: Phrase, is_sure: bool, mark: int, month: str
    ) -> None:
        pairs, triples, monthly_pairs = side
        preposition, seen = phrase.preposition, _SURE
        if not is_sure:
            seen, mark = _AMBIGUOUS, mark + tables.AMBIGUOUS_MARK
        self._add(pairs, (word, preposition), seen)
        for noun in phrase.keys:
            self._add(triples, (word, preposition, noun), seen, mark)
        if month:
            self._add(monthly_pairs, (month, word, preposition), seen)

    def close_month(self, month: str) -> int:
        """Counts the text added since the last call, and returns its tokens."""
        size = TextSize(self._sentences, self._tokens)
        self._sentences = self._tokens = 0
        self._add(tables.TEXT, (ALL,), size)
        if month:
            self._add(tables.MONTHS, (month,), size)
        return size.tokens

    def finish(self) -> Tally:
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
