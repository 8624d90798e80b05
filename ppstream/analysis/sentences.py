"""Sentence boundaries in a paragraph, by SoMaJo's conventions but without tokenising all of it."""

import re
from functools import lru_cache

from ppstream.analysis.orthography import Orthography
from ppstream.analysis.tokens import MAX_CHUNK, Tokenizer

_CANDIDATE = re.compile(
    r"""[.!?…] (?:
        ["')\]]* (?: [ ][)\]] | [ ]"(?=[ ]) )*                 # closing marks: ."
        (?= [ ] (?: ["'(\[–]+ [ ]? | --+[ ] )* (\w+) )         # opening ones, and a word: "Dann
      | (?<= [a-zäöüß]{2} \. ) (?= ([A-ZÄÖÜ] [a-zäöüß]{2}) )   # Ende.Anfang
    )""",
    re.VERBOSE,
)
_STOP = re.compile(
    r"""\.+ | …+ \.* | [!?]+ | (?i: usw | usf | etc | uvam ) \.   # ...; ?!; usw.""", re.VERBOSE
).fullmatch
_MAY_CLOSE = re.compile(
    r"(?: \d+ | Min | Std | Sek | Mio | Mrd | Chr | Jh | Inc | Ltd ) \.", re.VERBOSE
).fullmatch
_CLOSERS = "\"')]"


class SentenceSplitter:
    def __init__(self, tokenizer: Tokenizer, orthography: Orthography) -> None:
        self._tokenizer = tokenizer
        self._function_words = orthography.function_words
        self._before_number = frozenset(
            [f"{word}." for word in orthography.abbreviations_before_number]
        )
        self._last_token = lru_cache(maxsize=10_000)(self._find_last_token)

    def split(self, paragraph: str) -> list[str]:
        """The sentences of a paragraph whose words are parted by single spaces."""
        sentences, start = [], 0
        for match in _CANDIDATE.finditer(paragraph):
            stop, following = match.start() + 1, match[1]
            if following and not (following[0].isupper() or following.isnumeric()):
                continue
            chunk_start = paragraph.rfind(" ", max(0, stop - MAX_CHUNK), stop) + 1
            if not chunk_start and stop > MAX_CHUNK:
                continue
            chunk = paragraph[chunk_start:stop]
            if following and following[0].isdigit() and chunk.lstrip("(") in self._before_number:
                continue
            token = "." if self._tokenizer.is_word_and_stop(chunk) else self._last_token(chunk)
            if token == "." or _STOP(token) or self._ends_anyway(token, following, stop - start):
                sentences.append(paragraph[start : match.end()].lstrip())
                start = match.end()
        if rest := paragraph[start:].lstrip():
            sentences.append(rest)
        return sentences

    def ends_sentence(self, line: str) -> bool:
        """Whether a line ends in a stop that is not part of an abbreviation or an ordinal."""
        chunk = line[-MAX_CHUNK:].rstrip(_CLOSERS + " ").rpartition(" ")[2]
        return chunk[-1:] in (".", "!", "?", "…") and bool(_STOP(self._last_token(chunk)))

    def closes_sentence(self, line: str) -> bool:
        """Whether it does so whatever follows. A sentence may go on after `…`, `usw.` and `?"`."""
        chunk = line[-MAX_CHUNK:].rpartition(" ")[2]
        bare = chunk.rstrip(_CLOSERS)
        if chunk.lstrip("(") in self._before_number:
            return False
        if bare.endswith("."):
            return self._tokenizer.is_word_and_stop(bare) or self._last_token(bare) == "."
        return chunk.endswith(("!", "?"))

    def _ends_anyway(self, token: str, following: str | None, length: int) -> bool:
        # SoMaJo reads on in "Platz 3. Er" and "30 Min. In", but only a start capitalises those.
        return (
            length > len(token) + 1  # "3. Die Kosten" numbers a list item
            and bool(_MAY_CLOSE(token))
            and (following or "").lower() in self._function_words
        )

    def _find_last_token(self, chunk: str) -> str:
        tokens = self._tokenizer.split(chunk)
        return tokens[-1] if tokens else ""
