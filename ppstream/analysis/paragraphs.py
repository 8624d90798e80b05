"""Paragraphs from lines: joins hard-wrapped text, and keeps headlines and list items apart.

Lines are judged in runs. A run ends at a blank line or where a line ends a sentence, so the result
depends only on nearby lines, however the stream was cut into pieces. A line that closes a sentence
never waits for the next one, so a live feed needs no clock.
"""

import re
from collections.abc import Iterator, Sequence

from ppstream.analysis.cleaning import clean
from ppstream.analysis.orthography import Orthography
from ppstream.analysis.sentences import SentenceSplitter

_WRAP_WIDTHS = range(24, 201)  # narrower is a list, wider is a paragraph a line
_SLACK = 0.85  # proportional fonts and balanced wrapping leave lines this much shorter
_HEADLINE_WIDTH = 56  # set by eye: a lone shorter line above a sentence is taken for a headline
_MAX_RUN = 200  # lines; bounds what a stream without full stops holds back
_ALSO_CAPITALISED = ("Sie", "Waren", "Muss", "Soll", "I")
_BULLET = re.compile(r"[-*•·▪►] ").match
_LOWER_CASE = re.compile(r"[a-zäöüß](?![A-Z])").match  # not eBay
_BROKEN_WORD = re.compile(r"\w-$").search
_MAY_PAIR = re.compile(r"['*_~<\[]").search


class Unwrapper:
    """Takes lines as they come, and holds back those that the next line may continue."""

    def __init__(
        self, splitter: SentenceSplitter, orthography: Orthography, open_lines: Sequence[str]
    ) -> None:
        self._splitter = splitter
        self._function_words = orthography.function_words
        self._after_truncation = orthography.after_truncation
        self.open_lines = list(open_lines)  # the run so far

    def feed(self, text: str) -> Iterator[str]:
        for raw in text.split("\n"):
            line = raw.strip() if raw.isprintable() and "  " not in raw else " ".join(raw.split())
            if self.open_lines and (not line or self._run_ends_before(line)):
                yield from self.flush()
            if line:
                self.open_lines.append(line)
                if self._run_ends_with(line):
                    yield from self.flush()

    def flush(self) -> Iterator[str]:
        run, self.open_lines = self.open_lines, []
        if not run:
            return
        width = self._wrap_width(run) if len(run) > 1 else 0
        parts = [run[0]]
        for line, following in zip(run, run[1:], strict=False):
            if not self._continues(line, following, width):
                yield _joined(parts)
                parts = []
            elif not _BROKEN_WORD(line[-2:]) or following.split(" ")[0] in self._after_truncation:
                parts.append(" ")
            elif following[0].islower():
                parts[-1] = parts[-1][:-1]
            parts.append(following)
        yield _joined(parts)

    def _run_ends_with(self, line: str) -> bool:
        is_full = len(line) > _WRAP_WIDTHS[-1] or len(self.open_lines) >= _MAX_RUN
        return is_full or self._splitter.closes_sentence(line)

    def _run_ends_before(self, line: str) -> bool:
        return not _LOWER_CASE(line) and self._splitter.ends_sentence(self.open_lines[-1])

    def _wrap_width(self, run: list[str]) -> int:
        """The width at which the run was wrapped; 0 if it looks like a list of headlines."""
        width = max(map(len, run))
        certain = any(map(self._must_join, run, run[1:])) or any(map(self._dangles, run, run[1:]))
        # One short line above a sentence is a headline, and so is a list that ends in a question.
        likely = (
            self._splitter.ends_sentence(run[-1])
            and (len(run) > 2 or width >= _HEADLINE_WIDTH)
            and (width >= _HEADLINE_WIDTH or "?" not in run[-1][-2:])
        )
        return width if (certain or likely) and width in _WRAP_WIDTHS else 0

    def _dangles(self, line: str, following: str) -> bool:
        """Whether a line ends in an article or the like, alone or with an adjective after it."""
        *_, before, last = ["", *line.rsplit(" ", 2)]
        adjective = last.islower() and last.endswith(("e", "en", "er", "em", "es"))
        ordinal = last.endswith(".") and last[:-1].isdigit()
        return not self._opens(following) and (
            last in self._function_words
            or ((adjective or ordinal) and before.lower() in self._function_words)
        )

    def _continues(self, line: str, following: str, width: int) -> bool:
        if self._must_join(line, following):
            return True
        if not width or _BULLET(following) or (line[-1].isalnum() and self._opens(following)):
            return False
        return len(line) + 1 + len(following.partition(" ")[0]) > width * _SLACK

    def _must_join(self, line: str, following: str) -> bool:
        return not _BULLET(following) and bool(
            _LOWER_CASE(following) or line[-1] == "," or _BROKEN_WORD(line[-2:])
        )

    def _opens(self, line: str) -> bool:
        """Whether a line starts with a function word that only a sentence start capitalises."""
        word = line.partition(" ")[0]
        return word.lower() in self._function_words and word not in _ALSO_CAPITALISED


def _joined(parts: list[str]) -> str:
    """Quotation marks and markup that span lines can only be paired once the lines are one."""
    paragraph = "".join(parts)
    if len(parts) > 1 and _MAY_PAIR(paragraph) and (cleaned := " ".join(clean(paragraph).split())):
        return cleaned
    return paragraph
