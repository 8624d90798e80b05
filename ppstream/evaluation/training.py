"""Turns labelled cases into examples for the `combined` method, and fits it and `backoff`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ppstream.analysis.language import ANALYSIS_VERSION, Language, load_language
from ppstream.analysis.locating import Located, analyse_text
from ppstream.analysis.structure import Sighting
from ppstream.errors import InputError
from ppstream.evaluation.cases import Case
from ppstream.maintenance.rebuild import bring_up_to_date
from ppstream.methods import backoff
from ppstream.methods.combined.classes import learn_classes
from ppstream.methods.combined.clues import options
from ppstream.methods.combined.evidence import Evidence, evidence_for
from ppstream.methods.combined.fitting import Design, Example, fit
from ppstream.methods.combined.weights import RECORD, Classes, Weights, shipped_weights
from ppstream.methods.decision import Question
from ppstream.methods.sources import Sources
from ppstream.pipeline.workers import Workers
from ppstream.store import tables
from ppstream.store.counts import Counts
from ppstream.store.directory import Directory
from ppstream.store.snapshot import Settings, Writer

CASES = "cases"  # the record from which a later model can be fitted again


class Lesson(NamedTuple):
    """A case as the analysis sees it. The counts come in later, so any store can supply them."""

    question: Question
    attachment: str
    head: int  # position of the noun that it attaches to; -1 if unknown


def sentence_lessons(cases: Iterable[Case], language: Language) -> Iterator[Lesson]:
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
                    later = [at for at, end in enumerate(ends) if 0 <= case.head < end]
                    head = min(later, key=ends.__getitem__, default=-1)
                    yield Lesson(Question.from_site(site, analysis), case.attachment, head)


def word_lessons(cases: Iterable[Case], language: Language) -> Iterator[Lesson]:
    for case in cases:
        try:
            question = Question.from_words(language, *case.words)
        except InputError:
            continue
        yield Lesson(question, case.attachment, -1)


def examples(
    lessons: Iterable[Lesson],
    evidence: Evidence,
    language: Language,
    classes: Classes,
    weight: float = 1.0,
) -> Iterator[Example]:
    for question, attachment, head in lessons:
        site = question.site
        if site and not site.left:
            continue
        # The first option stands for the adjective where the analysis has found one.
        if attachment == "other" and not (site and site.sighting is Sighting.OTHER):
            continue
        choices = options(question, evidence, language, classes)
        nouns = range(1, len(choices))
        named = [at for at in nouns if (np := choices[at].phrase) and np.start <= head < np.end]
        yield Example(choices, named or list(nouns) if attachment == "noun" else [0], weight)


def train(store: Directory, cases: list[Case], language: str, use_base: bool) -> dict[str, int]:
    """Starts from the shipped weights, so that a few cases adjust them rather than replace them."""
    analyser = load_language(language, store.current().settings.words if store.exists() else "")
    in_sentences = list(sentence_lessons(cases, analyser))
    as_words = list(word_lessons(cases, analyser))
    if not as_words and not in_sentences:
        raise InputError("None of these cases can be used.")
    # Checked before a store is made, as its language cannot be changed afterwards.
    if sum(lesson.question.form == "unknown" for lesson in as_words) > len(cases) / 2:
        raise InputError(
            f"Most of these prepositions are unknown in the language {language}. "
            "For another language, name a new store and give --language."
        )
    store.create(Settings(language, ANALYSIS_VERSION))
    bring_up_to_date(store, Workers())
    with store.maintenance_lock():  # or a `forget` could miss the words of the new classes
        with store.snapshot() as snapshot:
            evidence = evidence_for(Sources(language, snapshot, use_base))
            start = shipped_weights(language) or Weights(classes=_classes(snapshot.counts))
            of_words = Design(examples(as_words, evidence, analyser, start.classes))
            of_sentences = Design(examples(in_sentences, evidence, analyser, start.classes))
        words = fit(of_words, start.words)
        # With no sentences to learn from, a PP in a sentence is judged by its four words.
        weights = replace(start, sentence=fit(of_sentences, start.sentence or words), words=words)
        model = backoff.fit((case.words, case.attachment) for case in cases)

        def keep(writer: Writer) -> None:
            writer.training.put(RECORD, vars(weights))
            writer.training.put(backoff.RECORD, model)
            # An id may be a file's name, and says nothing about the case.
            writer.training.put(CASES, [case._replace(id="")._asdict() for case in cases])

        store.write(keep)
    return {"cases": len(cases), "with_sentence": len(in_sentences), "as_words": len(as_words)}


def reset(store: Directory) -> None:
    bring_up_to_date(store, Workers())
    with store.maintenance_lock():
        store.write(lambda writer: writer.training.clear())


def _classes(counts: Counts) -> Classes:
    """Classes are learned from triples, which a new store lacks."""
    return learn_classes(counts) if any(counts.scan(tables.VERB_TRIPLES)) else {}
