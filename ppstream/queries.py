"""Answers tuples of words and whole inputs. No snapshot stays open while an input is awaited."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ppstream.annotation import PP, annotate
from ppstream.correction.corrector import OVERRULE, Changes, correct
from ppstream.errors import InputError
from ppstream.methods.decision import Decision, Question
from ppstream.methods.registry import View, Views
from ppstream.pipeline.units import TextUnit, read_units
from ppstream.reading import Input, ReadOptions, Skipped, read_line_batches
from ppstream.reading.conllu import ConlluSentence, SkippedSentence

_TUPLES_A_SNAPSHOT = 200  # a few hundredths of a second


class AnsweredLine(NamedTuple):
    place: str
    answer: Decision | InputError


class AnnotatedUnit(NamedTuple):
    """A record, a paragraph, or a stretch of CoNLL-U."""

    place: str
    text: str = ""
    pps: Sequence[PP] = ()
    error: str | None = None  # why it could not be annotated
    conllu: str | None = None  # its lines: corrected, or after an error as they came
    changes: Changes | None = None  # what the correction did, and could not do


def answer(view: View, words: Sequence[str], method: str | None, min_confidence: float) -> Decision:
    decider = view.method(method, min_confidence)
    if len(words) not in (3, 4):
        raise InputError("expected three or four fields, which in a file are parted by tabs")
    return decider.decide(Question.from_words(view.language, *words)).unless_below(min_confidence)


def answer_all(
    views: Views, tuples: list[Sequence[str]], method: str | None, min_confidence: float
) -> list[Decision | InputError]:
    answers: list[Decision | InputError] = []
    for start in range(0, len(tuples) or 1, _TUPLES_A_SNAPSHOT):
        with views.latest() as view:
            view.method(method, min_confidence)  # an unusable one is no fault of a tuple
            for words in tuples[start : start + _TUPLES_A_SNAPSHOT]:
                try:
                    answers.append(answer(view, words, method, min_confidence))
                except InputError as error:
                    answers.append(error.with_traceback(None))
    return answers


def answer_lines(
    views: Views, file: Input, method: str | None, min_confidence: float
) -> Iterator[list[AnsweredLine]]:
    for arrived in read_line_batches(file):
        for start in range(0, len(arrived), _TUPLES_A_SNAPSHOT):
            lines = arrived[start : start + _TUPLES_A_SNAPSHOT]
            tuples: list[Sequence[str]] = [text.rstrip("\t").split("\t") for _, text in lines]
            answers = answer_all(views, tuples, method, min_confidence)
            yield [
                AnsweredLine(line[0], InputError(line.reason) if isinstance(line, Skipped) else one)
                for line, one in zip(lines, answers, strict=True)
            ]


def annotate_units(
    views: Views,
    file: Input,
    options: ReadOptions,
    method: str | None,
    min_confidence: float | None,
    trees: bool,
) -> Iterator[AnnotatedUnit]:
    with views.latest() as view:
        language = view.sources.language
    for unit in read_units(file, options, language, trees=trees):
        with views.latest() as view:
            annotated = _annotated(view, unit, method, min_confidence)
        yield annotated


def _annotated(
    view: View,
    unit: TextUnit | ConlluSentence | Skipped,
    method: str | None,
    min_confidence: float | None,
) -> AnnotatedUnit:
    if isinstance(unit, SkippedSentence):
        return AnnotatedUnit(
            unit.place, error=unit.reason, conllu=_joined(unit.lines, unit.newline)
        )
    if isinstance(unit, Skipped):
        return AnnotatedUnit(unit.place, error=unit.reason)
    if isinstance(unit, ConlluSentence):
        threshold = OVERRULE if min_confidence is None else min_confidence
        changes = Changes()
        lines = correct(unit, view.language, view.method(method), threshold, changes)
        text = " ".join(word.form for word in unit.words)
        return AnnotatedUnit(unit.place, text, conllu=_joined(lines, unit.newline), changes=changes)
    decider = view.method(method, min_confidence or 0)
    try:
        pps = annotate(unit.text, view.language, decider, min_confidence or 0)
    except InputError as error:
        return AnnotatedUnit(unit.place, unit.text, error=str(error))
    return AnnotatedUnit(unit.place, unit.text, pps)


def _joined(lines: Sequence[str], newline: str) -> str:
    return "".join(line + newline for line in lines)
