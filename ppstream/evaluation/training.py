"""Turns labelled cases into examples for the `combined` method, and fits it and `backoff`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ppstream.analysis.language import ANALYSIS_VERSION, load_language
from ppstream.analysis.locating import Located, analyse_text
from ppstream.errors import InputError
from ppstream.evaluation.cases import Case
from ppstream.methods import backoff
from ppstream.methods.combined.classes import learn_classes
from ppstream.methods.combined.clues import options
from ppstream.methods.combined.evidence import Evidence
from ppstream.methods.combined.fitting import Example, fit
from ppstream.methods.combined.weights import Classes, Weights, shipped_weights
from ppstream.methods.decision import Question
from ppstream.methods.sources import Sources
from ppstream.store import tables
from ppstream.store.counts import Counts
from ppstream.store.directory import Directory, Settings
from ppstream.store.environment import Transaction
from ppstream.store.records import put_record


class Lesson(NamedTuple):
    """A case as the analysis sees it. The counts come in later, so any store can supply them."""

    question: Question
    attachment: str
    head: int  # position of the noun that it attaches to; -1 if unknown


def sentence_lessons(cases: Iterable[Case], language: str) -> Iterator[Lesson]:
    """Leaves out the cases whose PP the analysis misses."""
    text, sentences = "", list[Located]()
    for case in cases:
        if case.text != text:
            text = case.text
            try:
                sentences = list(analyse_text(text, language))
            except InputError:
                sentences = []
        for analysis, starts, ends in sentences:
            for site in analysis.sites:
                if starts[site.phrase.start] == case.start:
                    head = next((at for at, end in enumerate(ends) if 0 <= case.head < end), -1)
                    yield Lesson(Question.from_site(site, analysis), case.attachment, head)


def word_lessons(cases: Iterable[Case], language: str) -> Iterator[Lesson]:
    for case in cases:
        try:
            question = Question.from_words(load_language(language), *case.words)
        except InputError:
            continue
        yield Lesson(question, case.attachment, -1)


def examples(
    lessons: Iterable[Lesson],
    evidence: Evidence,
    language: str,
    classes: Classes,
    weight: float = 1.0,
) -> Iterator[Example]:
    for question, attachment, head in lessons:
        site = question.site
        if site and not site.left:
            continue
        # The first option stands for the adjective where the analysis has found one.
        if attachment == "other" and not (site and site.other >= 0):
            continue
        choices = options(question, evidence, load_language(language), classes)
        nouns = range(1, len(choices))
        named = [at for at in nouns if (np := choices[at].phrase) and np.start <= head < np.end]
        yield Example(choices, named or list(nouns) if attachment == "noun" else [0], weight)


def train(store: Directory, cases: list[Case], language: str, use_base: bool) -> dict[str, int]:
    """Starts from the shipped weights, so that a few cases adjust them rather than replace them."""
    in_sentences = list(sentence_lessons(cases, language))
    as_words = list(word_lessons(cases, language))
    if not as_words and not in_sentences:
        raise InputError("None of these cases can be used.")
    # Checked before a store is made, as its language cannot be changed afterwards.
    if sum(lesson.question.form == "unknown" for lesson in as_words) > len(cases) / 2:
        raise InputError(
            f"Most of these prepositions are unknown in the language {language}. "
            "For another language, name a new store and give --language."
        )
    store.create(Settings(language, ANALYSIS_VERSION))
    with store.current().environment.reading() as transaction:
        counts = Counts(transaction)
        evidence = Sources(language, counts, use_base).evidence()
        start = shipped_weights(language) or Weights(classes=_classes(counts))
        words = fit(examples(as_words, evidence, language, start.classes), start.words)
        # With no sentences to learn from, a PP in a sentence is judged by its four words.
        sentence = fit(
            examples(in_sentences, evidence, language, start.classes), start.sentence or words
        )
    weights = replace(start, sentence=sentence, words=words)
    model = backoff.fit((case.words, case.attachment) for case in cases)

    def keep(transaction: Transaction) -> None:
        put_record(transaction, "weights", vars(weights))
        put_record(transaction, backoff.RECORD, model)

    store.write(keep)
    return {"cases": len(cases), "with_sentence": len(in_sentences), "as_words": len(as_words)}


def _classes(counts: Counts) -> Classes:
    """Classes are learned from triples, which a new store lacks."""
    return learn_classes(counts) if any(counts.scan(tables.VERB_TRIPLES)) else {}
