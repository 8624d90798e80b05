"""The dictionary behind the lemmas. scripts/shipped/dictionary.py makes its file.

The file holds a trie of reversed forms, so that one walk finds every known word that another ends
in. Each form has the number of its paradigm: the entries that it shares with many others.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, Final

import msgpack
from marisa_trie import Trie

from ppstream.analysis.german.agreement import ANY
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
_NUMBER_BYTES: Final = 2
_OWN_WEIGHT: Final = 12  # as of a common word, so that it heads compounds

Packed = tuple[int, int, int, str]


class Entry:
    """How a form gives its lemma, which works for a compound that ends in the form too."""

    def __init__(self, cut: int, ending: str, cells: int, weight: int) -> None:
        self.cut = cut
        self.ending = ending
        self.cells = cells  # see agreement.py
        self.weight = weight  # log2 of its frequency in 36M words

    def lemma(self, form: str) -> str:
        return form[: len(form) - self.cut] + self.ending


def entry_for(form: str, lemma: str, cells: int = 0, weight: int = 0) -> Entry:
    same = 0
    while same < min(len(form), len(lemma)) and form[same] == lemma[same]:
        same += 1
    return Entry(len(form) - same, lemma[same:], cells, weight)


def key_for(part: str, form: str) -> str:
    return part + form[::-1]


def pack(entries: dict[str, list[Entry]]) -> bytes:
    """The file's content, for each key's entries."""
    trie, numbers = Trie(entries, num_tries=1), dict[tuple[Packed, ...], int]()
    index = bytearray(_NUMBER_BYTES * len(trie))
    for key, own in entries.items():
        paradigm = sorted({(e.weight, e.cut, e.cells, e.ending) for e in own}, reverse=True)
        number, at = numbers.setdefault(tuple(paradigm), len(numbers)), _NUMBER_BYTES * trie[key]
        index[at : at + _NUMBER_BYTES] = number.to_bytes(_NUMBER_BYTES)
    packed: bytes = msgpack.packb([trie.tobytes(), index, list(numbers)])
    return packed


class _File:
    def __init__(self) -> None:
        trie, index, paradigms = msgpack.unpackb(PATH.read_bytes())
        self.trie = Trie().frombytes(trie)
        self._index: bytes = index
        self._paradigms: list[list[list[Any]]] = paradigms
        self._entries: dict[int, list[Entry]] = {}

    def entries(self, key_id: int) -> list[Entry]:
        number = self._index[_NUMBER_BYTES * key_id] << 8 | self._index[_NUMBER_BYTES * key_id + 1]
        if number not in self._entries:
            self._entries[number] = [
                Entry(cut, ending, cells, weight)
                for weight, cut, cells, ending in self._paradigms[number]
            ]
        return self._entries[number]


_load: Final = cache(_File)


class Dictionary:
    def __init__(self, own: Sequence[UserWord] = ()) -> None:
        """The user's words take the place of what the file has for their forms."""
        self._file: _File = _load()
        self._additions = {
            key_for(part, form): entry_for(form, fold(word.lemma).lower(), ANY, _OWN_WEIGHT)
            for word in own
            if (part := _PART_OF_KIND.get(word.kind))
            for form in [fold(each).lower() for each in word.forms]
        }

    def get(self, part: str, form: str) -> list[Entry]:
        """The likeliest first. The list is shared, so it must not be changed."""
        key = key_for(part, form)
        if key in self._additions:
            return [self._additions[key]]
        key_id: int | None = self._file.trie.get(key)
        return [] if key_id is None else self._file.entries(key_id)

    def is_users(self, part: str, form: str) -> bool:
        return bool(self._additions) and key_for(part, form) in self._additions

    def has_lemma(self, part: str, lemma: str) -> bool:
        return any(entry.lemma(lemma) == lemma for entry in self.get(part, lemma))

    def last_parts(self, part: str, word: str) -> list[int]:
        """Where in the word a known form starts that runs to its end; the longest form first."""
        key = key_for(part, word)
        lengths = {len(found) for found in self._file.trie.prefixes(key)}
        if self._additions:
            lengths.update([size for size in range(len(key) + 1) if key[:size] in self._additions])
        return sorted([len(key) - length for length in lengths])
