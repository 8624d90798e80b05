"""Sentence boundaries in a paragraph, by SoMaJo's conventions but without tokenising all of it."""

import re
from functools import lru_cache

from ppstream.analysis.tokens import MAX_CHUNK, Tokenizer

# A stop with its closing marks, then opening marks and the next word; or "Ende.Anfang".
_CANDIDATE = re.compile(
    r"""[.!?…](?:["')\]]*(?: [)\]]| "(?= ))*(?= (?:["'(\[–]+ ?|--+ )*(\w+))"""
    r"""|(?<=[a-zäöüß]{2}\.)(?=([A-ZÄÖÜ][a-zäöüß]{2})))"""
)
_STOP = re.compile(r"\.+|…+\.*|[!?]+|(?i:usw|usf|etc|uvam)\.").fullmatch
_NUMBER_STOP = re.compile(r"\d+\.").fullmatch
_CLOSERS = "\"')]"


class SentenceSplitter:
    def __init__(self, tokenizer: Tokenizer, function_words: frozenset[str]) -> None:
        self._tokenizer = tokenizer
        self._function_words = function_words
        self._last_token = lru_cache(maxsize=100_000)(self._find_last_token)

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
            token = "." if self._tokenizer.is_word_and_stop(chunk) else self._last_token(chunk)
            if token == "." or _STOP(token) or self._ends_on_number(token, following, stop - start):
                sentences.append(paragraph[start : match.end()].lstrip())
                start = match.end()
        if rest := paragraph[start:].lstrip():
            sentences.append(rest)
        return sentences

    def ends_sentence(self, line: str) -> bool:
        """Whether a line ends in a stop that is not part of an abbreviation or an ordinal."""
        chunk = line[-MAX_CHUNK:].rstrip(_CLOSERS + " ").rpartition(" ")[2]
        return chunk[-1:] in (".", "!", "?", "…") and bool(_STOP(self._last_token(chunk)))

    def _ends_on_number(self, token: str, following: str | None, length: int) -> bool:
        # SoMaJo reads "Platz 3. Er" as an ordinal; no ordinal precedes a function word.
        return (
            length > len(token) + 1  # "3. Die Kosten" numbers a list item
            and bool(_NUMBER_STOP(token))
            and (following or "").lower() in self._function_words
        )

    def _find_last_token(self, chunk: str) -> str:
        tokens = self._tokenizer.split(chunk)
        return tokens[-1] if tokens else ""
