"""query and annotate."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from ppstream import annotation
from ppstream.analysis.language import load_language
from ppstream.annotation import PP
from ppstream.api.core import Core
from ppstream.correction import OVERRULE, correct
from ppstream.errors import InputError
from ppstream.methods.decision import Decision, Question
from ppstream.reading.conllu import ConlluSentence, parse_conllu


class Deciding(Core):
    def query(
        self,
        verb: str,
        noun: str,
        preposition: str,
        object: str = "",
        *,
        method: str | None = None,
        min_confidence: float = 0.0,
    ) -> Decision:
        """Does the PP attach to the verb or to the noun? Words may be inflected."""
        words = (verb, noun, preposition, object)
        (answer,) = self.query_many([words], method=method, min_confidence=min_confidence)
        if isinstance(answer, InputError):
            raise answer
        return answer

    def query_many(
        self,
        tuples: Iterable[Sequence[str]],
        *,
        method: str | None = None,
        min_confidence: float = 0.0,
    ) -> list[Decision | InputError]:
        """One answer for each tuple of three or four words, or what is wrong with it."""
        answers: list[Decision | InputError] = []
        with self._views.latest() as view:
            decide, language = (
                self._method(view, method, min_confidence).decide,
                load_language(view.language),
            )
            for words in tuples:
                try:
                    if len(words) not in (3, 4):
                        raise InputError(
                            "expected three or four fields, which in a file are parted by tabs"
                        )
                    answers.append(
                        decide(Question.from_words(language, *words)).unless_below(min_confidence)
                    )
                except InputError as error:
                    answers.append(error)
        return answers

    def annotate(
        self, text: str, *, method: str | None = None, min_confidence: float = 0.0
    ) -> list[PP]:
        """Every PP of the text, with its attachment."""
        with self._views.latest() as view:
            decider = self._method(view, method, min_confidence)
            return annotation.annotate(text, view.language, decider, min_confidence)

    def correct(
        self,
        conllu: str | ConlluSentence,
        *,
        method: str | None = None,
        min_confidence: float = OVERRULE,
    ) -> str:
        """A parser's CoNLL-U, with the PP heads changed of which the method is this confident."""
        if isinstance(conllu, ConlluSentence):
            sentences: Iterable[Any] = [conllu]
            newline = conllu.newline
        else:
            newline = "\r\n" if "\r\n" in conllu else "\n"
            sentences = parse_conllu(("conllu", line) for line in re.split("\r?\n", conllu))
        lines: list[str] = []
        with self._views.latest() as view:
            decider, language = view.method(method, self.base), load_language(view.language)
            for sentence in sentences:
                sound = isinstance(sentence, ConlluSentence)
                lines += (
                    correct(sentence, language, decider, min_confidence)
                    if sound
                    else sentence.lines
                )
        return newline.join(lines)
