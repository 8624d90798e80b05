"""Turns labelled cases into examples for the `combined` method, and fits it and `backoff`."""

import logging
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ppstream.analysis.language import ANALYSIS_VERSION, Language, load_language
from ppstream.analysis.surroundings import Option, Surroundings
from ppstream.errors import InputError
from ppstream.evaluation.case_files import Case
from ppstream.evaluation.placing import Placed, Placer
from ppstream.maintenance.rebuild import bring_up_to_date
from ppstream.methods import backoff
from ppstream.methods.combined.base import evidence_for
from ppstream.methods.combined.classes import learn_classes
from ppstream.methods.combined.clues import Clues
from ppstream.methods.combined.fitting import Design, Example, fit
from ppstream.methods.combined.method import Combined
from ppstream.methods.combined.network import shipped_network
from ppstream.methods.combined.terms import Classes, Terms
from ppstream.methods.combined.weights import Weights
from ppstream.methods.decision import ATTACHMENTS, Question
from ppstream.methods.sources import Sources
from ppstream.pipeline.workers import Workers
from ppstream.store import tables
from ppstream.store.directory import Directory
from ppstream.store.snapshot import Settings, Writer
from ppstream.store.training import BACKOFF, CASES, WEIGHTS

_NAMED_MISSES = 5


class Lesson(NamedTuple):
    """A case as the analysis sees it."""

    question: Question
    around: Surroundings | None
    right: list[int]  # indexes of its choices


def train(store: Directory, cases: list[Case], language: str, use_base: bool) -> dict[str, int]:
    """Where a network ships, the cases adjust it. Elsewhere they are all that the model knows."""
    analyser = load_language(language, store.current().settings.words if store.exists() else "")
    in_sentences = _sentence_lessons(cases, analyser)
    as_words = list(_word_lessons(cases, analyser))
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
            weights = _fit(Sources(language, snapshot, use_base), as_words, in_sentences)
        model = backoff.fit((case.words, case.attachment) for case in cases if case.has_four_words)

        def keep(writer: Writer) -> None:
            writer.training.clear()
            writer.training.put(WEIGHTS, vars(weights))
            writer.training.put(BACKOFF, model)
            # An id may be a file's name, and says nothing about the case.
            writer.training.put(CASES, [case._replace(id="")._asdict() for case in cases])

        store.write(keep)
    return {"cases": len(cases), "with_sentence": len(in_sentences), "as_words": len(as_words)}


def reset(store: Directory) -> None:
    bring_up_to_date(store, Workers())
    with store.maintenance_lock():
        store.write(lambda writer: writer.training.clear())


def _fit(sources: Sources, as_words: list[Lesson], in_sentences: list[Lesson]) -> Weights:
    network, language, classes = shipped_network(sources.language), sources.analyser, Classes()
    # Classes are learned from triples, which a new store lacks. A network has vectors instead.
    if network is None and any(sources.counts.scan(tables.VERB_TRIPLES)):
        classes = learn_classes(sources.counts)
    untrained = Combined(Clues(evidence_for(sources)), language, network, [])
    terms = Terms(language, classes, network.vectors if network else None)

    def design(lessons: list[Lesson]) -> Design:
        examples = []
        for question, around, right in lessons:
            choices = untrained.scored(question, around)
            scores = [choice.score() for choice in choices.all]
            examples.append(Example(scores, [terms.of(c, choices) for c in choices.all], right))
        if network is None:
            return Design(examples)
        # Copies of a case say nothing about other cases, so they must not add up to a trend.
        return Design({repr(example): example for example in examples}.values())

    words = fit(design(as_words), {})
    # With no sentences to learn from, a PP in a sentence is judged by its four words.
    return Weights(fit(design(in_sentences), words), words, classes)


def _sentence_lessons(cases: list[Case], language: Language) -> list[Lesson]:
    """Leaves out, with a note, each case whose PP or head the analysis does not offer."""
    placer, lessons, missed = Placer(language), [], []
    for case in (case for case in cases if case.text):
        placed = placer.place(case)
        options = placed.around.options if placed else []
        right = [at for at, each in enumerate(options) if placed and _fits(each, case, placed)]
        if placed and right:
            question = Question.from_site(placed.around.site, placed.sentence.analysis)
            lessons.append(Lesson(question, placed.around, right))
        else:
            missed.append(f"{case.id} ({'its head is out of reach' if placed else 'no PP found'})")
    if missed:
        more = f", and {len(missed) - _NAMED_MISSES:,} more" * (len(missed) > _NAMED_MISSES)
        logging.getLogger("ppstream").warning(
            f"Not learned in its sentence: {', '.join(missed[:_NAMED_MISSES])}{more}."
        )
    return lessons


def _fits(option: Option, case: Case, placed: Placed) -> bool:
    candidate = option.candidate
    if placed.head is not None or case.names_head:
        return candidate is placed.head
    is_meant = option.rank < 0 if case.attachment == "noun" else True
    return is_meant and ATTACHMENTS[candidate.kind] == case.attachment


def _word_lessons(cases: Iterable[Case], language: Language) -> Iterator[Lesson]:
    for case in cases:
        try:
            if case.has_four_words:
                question = Question.from_words(language, *case.words)
                yield Lesson(question, None, [int(case.attachment == "noun")])
        except InputError:
            continue
