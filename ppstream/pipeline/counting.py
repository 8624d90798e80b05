"""What a sentence adds to the counts (slide 26's learner, with sure and ambiguous kept apart)."""

from collections import Counter
from typing import Final, NamedTuple

import msgpack

from ppstream.analysis.language import ANALYSIS_VERSION, load_language
from ppstream.analysis.structure import Analysis, Keys, Sighting, Site
from ppstream.errors import PpstreamError
from ppstream.store import tables
from ppstream.store.log import Sentence
from ppstream.store.tables import ALL, example_mark
from ppstream.store.tally import Tally

# New sentences by month ("" for undated ones).
Job = dict[str, list[Sentence]]


class Counted(NamedTuple):
    tally: tuple[bytes, bytes]
    tokens: int
    failed: list[Sentence]


def count(language: str, job: Job) -> Counted:
    """The worker function. Its result depends on nothing but its arguments."""
    if not job:
        return Counted(Tally().packed(), 0, [])
    counter, tokens = _Counter(), 0
    failed: list[Sentence] = []
    for month, sentences in job.items():
        for start in range(0, len(sentences), _STAGED):
            for sentence, analysis in analysed(
                language, sentences[start : start + _STAGED], failed
            ):
                counter.add(analysis, example_mark(sentence.fingerprint), month)
        tokens += counter.close_month(month)
    return Counted(counter.finish().packed(), tokens, failed)


def count_packed(language: str, version: int, packed_job: bytes) -> Counted:
    """`count` for another process: msgpack carries a job much faster than pickle."""
    if version != ANALYSIS_VERSION:
        raise PpstreamError("A worker has another version of ppstream than the writer.")
    job = msgpack.unpackb(packed_job, use_list=False)
    return count(language, {month: list(map(Sentence._make, job[month])) for month in job})


def analysed(
    language: str, sentences: list[Sentence], failed: list[Sentence]
) -> list[tuple[Sentence, Analysis]]:
    """No sentence may end a run: one that the analysis fails on goes into `failed`."""
    analyser = load_language(language)
    try:
        analyses = analyser.analyse_all(
            [sentence.tokens or sentence.text for sentence in sentences]
        )
    except MemoryError:
        raise
    except Exception:
        if len(sentences) > 1:
            return [pair for one in sentences for pair in analysed(language, [one], failed)]
        failed += sentences
        return []
    return list(zip(sentences, analyses, strict=True))


_STAGED: Final = 500  # sentences that go through each stage of the analysis together
_NOUN_TABLES: Final = tuple(
    t.letter for t in (tables.NOUN_PAIRS, tables.NOUN_TRIPLES, tables.NOUN_MONTHS)
)
_VERB_TABLES: Final = tuple(
    t.letter for t in (tables.VERB_PAIRS, tables.VERB_TRIPLES, tables.VERB_MONTHS)
)
_OBJECTS: Final = tables.OBJECTS.letter
_PREPOSITIONS: Final = tables.PREPOSITIONS.letter
_VERBS: Final = tables.VERBS.letter


class _Counter:
    def __init__(self) -> None:
        self._tally = Tally()
        self._add = self._tally.add
        self._nouns: list[Keys] = []
        self._unrivalled: list[Keys] = []
        self._sentences = self._tokens = self._verbs = self._slots = 0

    def add(self, analysis: Analysis, mark: int, month: str) -> None:
        self._sentences += 1
        self._tokens += analysis.tokens
        self._nouns += analysis.nouns
        self._unrivalled += analysis.unrivalled
        for clause in analysis.clauses:
            if clause.lemma:
                key, slots = _VERBS + clause.lemma, clause.slots or 1
                self._add(key, 0, 1)
                self._add(key, 1, slots)
                self._verbs += 1
                self._slots += slots
        for site in analysis.sites:
            if site.sighting is not Sighting.OTHER:
                self._add_site(site, mark, month)

    def _add_site(self, site: Site, mark: int, month: str) -> None:
        to_noun = site.sighting is not Sighting.SURE_VERB
        to_verb = site.sighting is not Sighting.SURE_NOUN
        ambiguous = int(to_noun and to_verb)
        mark += ambiguous * tables.AMBIGUOUS_MARK
        preposition, objects = site.phrase.preposition, site.phrase.keys
        self._add(_PREPOSITIONS + preposition, to_verb + ambiguous, 1)
        for noun in objects:
            self._add(f"{_OBJECTS}{preposition}\t{noun}", to_verb + ambiguous, 1)
        if to_noun and site.left is not None:
            for noun in site.left.last_keys:
                self._add_pair(
                    _NOUN_TABLES, f"{noun}\t{preposition}", objects, ambiguous, mark, month
                )
        if to_verb:
            pair = f"{site.clause.lemma}\t{preposition}"
            self._add_pair(_VERB_TABLES, pair, objects, ambiguous, mark, month)

    def _add_pair(
        self, letters: tuple[str, ...], pair: str, objects: Keys, column: int, mark: int, month: str
    ) -> None:
        self._add(letters[0] + pair, column, 1)
        for noun in objects:
            self._add(f"{letters[1]}{pair}\t{noun}", column, 1, mark)
        if month:
            self._add(f"{letters[2]}{month}\t{pair}", column, 1)

    def close_month(self, month: str) -> int:
        """Counts the text added since the last call, and returns its tokens."""
        sentences, tokens = self._sentences, self._tokens
        self._sentences = self._tokens = 0
        for key in [tables.TEXT.letter + ALL] + [tables.MONTHS.letter + month] * bool(month):
            if sentences:
                self._add(key, 0, sentences)
                self._add(key, 1, tokens)
        return tokens

    def finish(self) -> Tally:
        letter = tables.NOUNS.letter
        for column, nouns in enumerate([self._nouns, self._unrivalled]):
            for keys, number in Counter(nouns).items():
                for noun in keys:
                    self._add(letter + noun, column, number)
            if nouns:
                self._add(letter + ALL, column, len(nouns))
        if self._verbs:
            self._add(_VERBS + ALL, 0, self._verbs)
            self._add(_VERBS + ALL, 1, self._slots)
        return self._tally
