"""For words that a trigram tagger cannot decide: a view of the whole clause, and who judges it."""

from typing import Any, Final, final

import msgpack
from librt.strings import BytesWriter, write_u32_le
from mypy_extensions import i64, mypyc_attr, u32

from ppstream.analysis import classes as c
from ppstream.analysis.chooser import Chooser
from ppstream.analysis.wordlists import data_path
from ppstream.analysis.words import Word, face
from ppstream.errors import PpstreamError

# Raise it when a cue changes its position or its meaning.
CUES_VERSION: Final = 1
MODEL: Final = "small_words.msgpack"

_LANDMARKS: Final = c.VERB | c.INFINITIVE_MARK | c.PARTICLE | c.SUBORDINATOR | c.CONJUNCTION
_INTRODUCERS: Final = c.RELATIVE | c.RELATIVE_DETERMINER | c.QUESTION_WORD
_PREPOSITIONS: Final = c.PREPOSITION | c.CONTRACTED | c.COMPARATIVE
_NOUNS: Final = c.NOMINAL | c.PRONOUN
_FURTHEST: Final = 40  # words; it keeps the work linear
_MOST_LANDMARKS: Final = 4


@final
@mypyc_attr(acyclic=True)
class Stretch:
    """The words from one position to the next punctuation, in either direction"""

    def __init__(self, words: list[Word], start: i64, step: i64) -> None:
        self.landmarks: i64 = 0  # the codes of its first verbs and conjunctions
        self.reach: i64 = 0  # words before the first of those
        self.nouns: i64 = 0  # among those words, and outside PPs
        self.verb: i64 = -1  # the first full one
        self.preposition: i64 = -1  # the first
        found: i64 = 0
        at, size = start, i64(len(words))
        before: i64 = 0
        in_pp = False
        while 0 <= at < size and (at - start) * step < _FURTHEST:
            word = words[at]
            if word.is_a(c.PUNCTUATION) and not _is_between_attributes(words, at):
                break
            if word.is_a(_LANDMARKS | _INTRODUCERS) and found < _MOST_LANDMARKS:
                self.landmarks, found = self.landmarks << 7 | i64(word.code), found + 1
            if self.verb < 0 and word.is_a(c.FULL_VERB):
                self.verb = at
            if word.is_a(_PREPOSITIONS):
                in_pp = step > 0
                self.preposition = at if self.preposition < 0 else self.preposition
            elif word.is_a(_NOUNS) and not found and not before & word.classes & c.NAME:
                self.nouns, in_pp = self.nouns + (0 if in_pp else 1), False
            self.reach += 0 if found else 1
            at, before = at + step, word.classes
        self.end = at


def _is_between_attributes(words: list[Word], at: i64) -> bool:
    return (
        0 < at < len(words) - 1
        and words[at - 1].is_a(c.ATTRIBUTE)
        and words[at + 1].is_a(c.ATTRIBUTE)
    )


@final
@mypyc_attr(acyclic=True)
class Cues:
    """Facts about one word, as integers. The model finds their combinations."""

    def __init__(self, words: list[Word], at: i64) -> None:
        self.values = BytesWriter()
        self.left, self.right = Stretch(words, at - 1, -1), Stretch(words, at + 1, 1)
        self.beyond_left = Stretch(words, self.left.end - 1, -1)
        self._add_neighbours(words, at)
        self._add_clause(words, at)

    def add(self, value: i64) -> None:
        write_u32_le(self.values, u32(value & 0xFFFFFFFF))

    def add_both(self, first: i64, second: i64) -> None:
        self.add((first & 0xFFFFFFFF) * 1_000_003 + (second & 0xFFFFFFFF))

    def _add_neighbours(self, words: list[Word], at: i64) -> None:
        for offset in range(-2, 4):
            self.add(face(words, at + offset))
        self.add(words[at].tag_symbol)
        self.add(lower_at(words, at - 1))
        self.add(lower_at(words, at + 1))
        self.add(codes_from(words, at - 3, 3))
        self.add(codes_from(words, at + 1, 4))

    def _add_clause(self, words: list[Word], at: i64) -> None:
        left, right = self.left, self.right
        self.add(left.landmarks)
        self.add(right.landmarks)
        self.add_both(left.landmarks & 127, right.landmarks)
        self.add_both(min(left.reach, 4), min(left.nouns, 2))
        self.add_both(min(right.reach, 8), min(right.nouns, 3))
        self.add_both(codes_from(words, left.end, 2), min(at - left.end, 3))
        self.add(codes_from(words, right.end - 2, 3))  # a subordinate clause ends in its verbs
        self.add(codes_from(words, right.end, 2))  # and its main clause may go on with one
        self.add(self.beyond_left.landmarks)
        self.add(Stretch(words, right.end + 1, 1).landmarks)


def lower_at(words: list[Word], at: i64) -> i64:
    return words[at].lower_symbol if 0 <= at < len(words) else 0


def codes_from(words: list[Word], start: i64, count: i64) -> i64:
    """At most four"""
    packed: i64 = 0
    for at in range(start, start + count):
        packed = packed << 7 | (i64(words[at].code) if 0 <= at < len(words) else 0)
    return packed


@mypyc_attr(allow_interpreted_subclasses=True)
class Judge:
    """The shipped model. For fitting, a subclass answers as the teacher does."""

    def __init__(self, language: str, answers: list[str]) -> None:
        content: dict[str, Any] = msgpack.unpackb(data_path(language, MODEL).read_bytes())
        if (content["version"], content["answers"]) != (CUES_VERSION, answers):
            raise PpstreamError(
                "The model of small words was fitted for another version. Install ppstream "
                "again, or fit it with `python -m scripts.shipped.small_words`."
            )
        self._choose = Chooser(content["rows"], content["weights"]).choose

    def choose(self, cues: Cues, allowed: int, start: int, at: int) -> int:
        """An answer's number, for the word `at` in a phrase that opens at `start`"""
        answer: int = self._choose(cues.values.getvalue(), allowed)
        return answer
