"""The dictionary behind the lemmas. scripts/shipped/dictionary.py makes its file.

Each form has the number of its paradigm: the inflections that it shares with many others.
"""

from collections.abc import Sequence
from functools import cache
from os.path import commonprefix
from typing import Final, final

import msgpack
from mypy_extensions import mypyc_attr

from ppstream.analysis.german.agreement import ANY
from ppstream.analysis.german.forms import Forms, pack_forms
from ppstream.analysis.german.spelling import fold
from ppstream.analysis.user_words import UserWord
from ppstream.analysis.wordlists import data_path

PATH: Final = data_path("german", "dictionary.msgpack")

# The parts of the dictionary. All forms are in lower case.
NOUNS: Final = "n"
PLACES: Final = "p"
GIVEN_NAMES: Final = "g"
SURNAMES: Final = "s"
UNDECLINED: Final = "u"  # nouns and names of which only the lemma is known
VERBS: Final = "v"
ADJECTIVES: Final = "a"  # their stems, without an ending: hoh, höher, höchst
_PART_OF_KIND: Final = {"noun": NOUNS, "verb": VERBS, "adjective": ADJECTIVES}
_OWN_WEIGHT: Final = 12  # as of a common word, so that it heads compounds

Key = tuple[str, str]  # a part and a form
Packed = tuple[int, int, int, str]


@final
@mypyc_attr(acyclic=True)
class Inflection:
    """How a form gives its lemma, which works for a compound that ends in the form too."""

    def __init__(self, cut: int, ending: str, cells: int, weight: int) -> None:
        self.cut = cut
        self.ending = ending
        self.cells = cells  # see agreement.py
        self.weight = weight  # log2 of its frequency in 36M words

    def lemma(self, form: str) -> str:
        return (form[: len(form) - self.cut] if self.cut else form) + self.ending


def inflection_for(form: str, lemma: str, cells: int = 0, weight: int = 0) -> Inflection:
    same = len(commonprefix([form, lemma]))
    return Inflection(len(form) - same, lemma[same:], cells, weight)


def pack(inflections: dict[Key, list[Inflection]]) -> bytes:
    """The file's content."""
    paradigms, numbers = dict[tuple[Packed, ...], int](), dict[Key, int]()
    for key, own in sorted(inflections.items()):
        paradigm = sorted({(e.weight, e.cut, e.cells, e.ending) for e in own}, reverse=True)
        numbers[key] = paradigms.setdefault(tuple(paradigm), len(paradigms))
    packed: bytes = msgpack.packb([pack_forms(numbers), list(map(msgpack.packb, paradigms))])
    return packed


@cache
def _load() -> tuple[Forms, list[bytes | list[Inflection]]]:
    """A paradigm stays packed until it is needed."""
    forms, paradigms = msgpack.unpackb(PATH.read_bytes())
    return Forms(forms), paradigms


class Dictionary:
    def __init__(self, own: Sequence[UserWord] = ()) -> None:
        """The user's words take the place of what the file has for their forms."""
        forms, self._paradigms = _load()
        self._number, self._starts = forms.number, forms.starts
        self._unlisted: list[Inflection] = []
        self._additions = {
            (part, form): [inflection_for(form, fold(word.lemma).lower(), ANY, _OWN_WEIGHT)]
            for word in own
            if (part := _PART_OF_KIND.get(word.kind))
            for form in [fold(each).lower() for each in word.forms]
        }

    def get(self, part: str, form: str) -> list[Inflection]:
        """The likeliest first. The list is shared, so it must not be changed."""
        if self.is_users(part, form):
            return self._additions[part, form]
        number = self._number(part, form)
        paradigm = self._paradigms[number] if number >= 0 else self._unlisted
        if isinstance(paradigm, bytes):
            paradigm = self._paradigms[number] = [
                Inflection(cut, ending, cells, weight)
                for weight, cut, cells, ending in msgpack.unpackb(paradigm)
            ]
        return paradigm

    def is_users(self, part: str, form: str) -> bool:
        return len(self._additions) > 0 and (part, form) in self._additions

    def as_lemma(self, part: str, form: str) -> Inflection | None:
        """The likeliest inflection by which the form is its own lemma."""
        for each in self.get(part, form):
            if each.lemma(form) == form:
                return each
        return None

    def has_lemma(self, part: str, lemma: str) -> bool:
        return self.as_lemma(part, lemma) is not None

    def last_parts(self, part: str, word: str) -> list[int]:
        """Where in the word a known form starts that runs to its end; the longest form first."""
        if len(self._additions) > 0:
            return [start for start in range(len(word)) if self.get(part, word[start:])]
        return self._starts(part, word)
