"""How a job's sentences pass through the analysis: a few at a time, and none may end a run."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from ppstream.analysis.language import Language
from ppstream.analysis.structure import Analysis
from ppstream.errors import is_machine_failure
from ppstream.store.log import Sentence

R = TypeVar("R")

_STAGED = 500  # sentences that go through each stage of the analysis together


def stages(
    language: Language, sentences: list[Sentence]
) -> Iterator[tuple[list[Sentence], list[Analysis]]]:
    for start in range(0, len(sentences), _STAGED):
        stage = sentences[start : start + _STAGED]
        yield stage, language.analyse_all([each.tokens or each.text for each in stage])


def without_failures(
    work: Callable[[list[Sentence]], R], sentences: list[Sentence]
) -> tuple[R, list[Sentence]]:
    """The result for all sentences but those that the work fails on, and those.

    They are found by halving, so the work must leave nothing behind but its result.
    """
    try:
        return work(sentences), []
    except Exception as error:
        if is_machine_failure(error):
            raise
        work([])  # a failure that is no sentence's doing ends the run here
    failed = list(_failing(work, sentences))
    left_out = {sentence.fingerprint for sentence in failed}
    return work([each for each in sentences if each.fingerprint not in left_out]), failed


def _failing(
    work: Callable[[list[Sentence]], object], suspects: list[Sentence]
) -> Iterator[Sentence]:
    """The work has failed on the suspects together."""
    if len(suspects) <= 1:
        yield from suspects
        return
    for half in suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]:
        try:
            work(half)
            continue
        except Exception as error:
            if is_machine_failure(error):
                raise
        # Out of the handler, whose traceback holds all that the work had made
        yield from _failing(work, half)
