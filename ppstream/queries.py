"""Answers tuples of words. No snapshot stays open while an input is awaited."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ppstream.errors import InputError
from ppstream.methods.decision import Decision, Question
from ppstream.methods.registry import View, Views
from ppstream.reading import Input, Skipped, read_line_batches

_TUPLES_A_SNAPSHOT = 200  # a few hundredths of a second


class AnsweredLine(NamedTuple):
    place: str
    answer: Decision | InputError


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
