"""What a sentence adds to the counts (slide 26's learner, with sure and ambiguous kept apart)."""

from collections.abc import Iterator
from functools import partial
from typing import Final, NamedTuple

from ppstream.analysis.language import Language, load_language
from ppstream.analysis.structure import Analysis, Site, Verdict
from ppstream.analysis.words import Lexeme
from ppstream.errors import without_failures
from ppstream.pipeline.indexing import Indexer
from ppstream.pipeline.ledger import Account, Ledger, column, columns
from ppstream.pipeline.workers import Job
from ppstream.store import tables
from ppstream.store.index import NO_RECORD, IndexRecord
from ppstream.store.log import Sentence
from ppstream.store.snapshot import Settings
from ppstream.store.tables import PackedTally
from ppstream.store.tally import Tally

STAGED: Final = 120  # sentences that go through each stage of the analysis together

_TEXT: Final = column(tables.TEXT)
_PREPOSITIONS: Final = column(tables.PREPOSITIONS)
_OBJECTS: Final = column(tables.OBJECTS)
_LIKELY: Final = column(tables.LIKELY)
_PAIRS: Final = columns(tables.PAIRS)
_TRIPLES: Final = columns(tables.TRIPLES)


class Counted(NamedTuple):
    tally: PackedTally
    records: list[IndexRecord]  # for the index: one for each sentence of the job
    tokens: int
    failed: list[Sentence]


def count(settings: Settings, job: Job) -> Counted:
    """The worker function. Its result depends on nothing but its arguments."""
    if not job.sentences:  # or the writer would load the model for it
        return Counted(Tally().packed(), [], 0, [])
    language = load_language(settings.language, settings.words)
    counted, failed = without_failures(partial(_count, language), job.sentences)
    for at in failed:
        counted.records.insert(at, NO_RECORD)
        counted.failed.append(job.sentences[at])
    return counted


def stages(
    language: Language, sentences: list[Sentence]
) -> Iterator[tuple[list[Sentence], list[Analysis]]]:
    for start in range(0, len(sentences), STAGED):
        stage = sentences[start : start + STAGED]
        plain = iter(language.analyse_all([each.text for each in stage if not each.tokens]))
        yield (
            stage,
            [
                language.analyse(each.text, each.tokens) if each.tokens else next(plain)
                for each in stage
            ],
        )


def _count(language: Language, sentences: list[Sentence]) -> Counted:
    ledger = Ledger()
    indexer, records, tokens = Indexer(language, ledger), list[IndexRecord](), 0
    for stage, analyses in stages(language, sentences):
        for analysis in analyses:
            _count_sentence(analysis, ledger)
            tokens += analysis.tokens
        records += indexer.records([each.text for each in stage], analyses)
        ledger.flush()
    ledger.add(_TEXT, ledger.all, amount=len(sentences))
    ledger.add(_TEXT + 1, ledger.all, amount=tokens)
    return Counted(ledger.close().packed(), records, tokens, [])


def _count_sentence(analysis: Analysis, ledger: Ledger) -> None:
    for word in analysis.nouns:
        ledger.account(word).occurrences += 1
    for word in analysis.unrivalled:
        ledger.account(word).chances += 1
    for word in analysis.adjectives:
        ledger.account(word).occurrences += 1
    for clause in analysis.clauses:
        if clause.lemma:
            verb = ledger.account(clause.lexeme)
            verb.occurrences += 1
            verb.chances += clause.slots or 1
    for site in analysis.sites:
        _count_site(site, analysis, ledger)


def _count_site(site: Site, analysis: Analysis, ledger: Ledger) -> None:
    preposition, noun = ledger.account(site.preposition).lemma, ledger.account(site.phrase.lexeme)
    if (adjective := analysis.adjective_of(site)) is not None:
        ledger.account(adjective).chances += 1
        _count_pair(adjective, preposition, noun, False, ledger)
    if site.verdict is Verdict.OTHER:
        return
    left, is_sure = site.noun(), site.is_sure()
    side = 1 if left is None else 0
    ledger.add(_PREPOSITIONS + (side if is_sure else 2), preposition)
    _count_object(_OBJECTS + (side if is_sure else 2), preposition, 0, noun, ledger)
    if not is_sure and site.verdict is not Verdict.AMBIGUOUS:
        ledger.add(_LIKELY + side, preposition, ledger.all)
        _count_object(_LIKELY + side, preposition, 0, noun, ledger)
    if left is not None:
        _count_pair(left.lexeme, preposition, noun, is_sure, ledger)
    if site.has_verb():
        _count_pair(site.clause.lexeme, preposition, noun, is_sure, ledger)


def _count_pair(
    head: Lexeme, preposition: int, noun: Account, is_sure: bool, ledger: Ledger
) -> None:
    word, ambiguous = ledger.account(head), 0 if is_sure else 1
    pairs, triples = _PAIRS[word.kind] + ambiguous, _TRIPLES[word.kind] + ambiguous
    ledger.add(pairs, word.lemma, preposition)
    _count_object(triples, word.lemma, preposition, noun, ledger)
    if word.general:
        ledger.add(pairs, word.general, preposition)
        _count_object(triples, word.general, preposition, noun, ledger)


def _count_object(where: int, first: int, second: int, noun: Account, ledger: Ledger) -> None:
    """Under each of the noun's keys, which follows one or two other fields"""
    ledger.add(where, first, second or noun.lemma, second and noun.lemma)
    if noun.general:
        ledger.add(where, first, second or noun.general, second and noun.general)
