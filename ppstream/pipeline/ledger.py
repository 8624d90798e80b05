"""Where one job notes its count changes, as integers."""

from itertools import count
from typing import Any, Final, final

from librt.strings import BytesWriter, write_i32_le
from mypy_extensions import i32, mypyc_attr

from ppstream.analysis.words import Lexeme
from ppstream.store import tables
from ppstream.store.index import id_of, preposition_id
from ppstream.store.tables import Table
from ppstream.store.tally import Tally

_KINDS: Final = [*tables.KINDS, "preposition"]
NOUN: Final = 1  # a kind's number in the tally
VERB: Final = 2
_LEDGERS: Final = count()


def column(table: Table[Any]) -> int:
    """How `Ledger.add` names a table's first column. Add 1 for the next."""
    return ord(table.letter) << 24


def columns(by_kind: dict[Any, Table[Any]]) -> list[int]:
    """By the number of a kind"""
    return [0, *[column(by_kind[kind]) for kind in tables.KINDS]]


_WORDS: Final = columns(tables.WORDS)
_VOCABULARY: Final = column(tables.VOCABULARY)
_SURPLUS: Final = column(tables.SURPLUS)


@final
@mypyc_attr(acyclic=True)
class Account:
    """Of one lexeme. Its own counts add up here, and reach the tally once."""

    def __init__(self, lexeme: Lexeme, ledger: int, kind: int, lemma: int, general: int) -> None:
        self.ledger = ledger
        earlier = lexeme.account
        self.index_id: int = earlier.index_id if isinstance(earlier, Account) else _index_id(lexeme)
        # Numbers in the tally; the last is 0 for a word with one key.
        self.kind, self.lemma, self.general = kind, lemma, general
        self.occurrences = 0
        self.chances = 0  # a noun's unrivalled occurrences, or any other word's slots
        self.mentions = 0  # in the index
        self.surplus = 0  # see `tables.SURPLUS`


def _index_id(lexeme: Lexeme) -> int:
    kind, lemma = lexeme.kind, lexeme.lemma
    return preposition_id(lemma) if kind == "preposition" else id_of(kind, lemma)


@final
class Ledger:
    def __init__(self) -> None:
        self._number: int = next(_LEDGERS)
        self._tally = Tally()
        self._number_of = self._tally.number
        self._changes = BytesWriter()
        self._accounts: list[Account] = []
        for kind in _KINDS:
            self._number_of(kind)
        self.all: int = self._number_of(tables.ALL)

    def account(self, lexeme: Lexeme) -> Account:
        """The lexeme holds on to it. If another thread takes its place, two accounts add up."""
        held = lexeme.account
        if isinstance(held, Account) and held.ledger == self._number:
            return held
        general: int = self._number_of(lexeme.keys[1]) if lexeme.size > 1 else 0
        kind, lemma = _KINDS.index(lexeme.kind), self._number_of(lexeme.lemma)
        lexeme.account = new = Account(lexeme, self._number, kind + 1, lemma, general)
        self._accounts.append(new)
        return new

    def add(
        self, column: int, first: int, second: int = 0, third: int = 0, amount: int = 1
    ) -> None:
        """To one count. The key is numbers of the tally; `Change` in tally.pyx has the layout."""
        if amount:
            write_i32_le(self._changes, i32(column & ~3 | first))
            write_i32_le(self._changes, i32(second))
            write_i32_le(self._changes, i32(third))
            write_i32_le(self._changes, i32(4 * amount + (column & 3)))

    def flush(self) -> None:
        self._tally.add_all(self._changes.getvalue())
        self._changes.truncate(0)

    def close(self) -> Tally:
        for own in self._accounts:
            self._add_word(own, own.lemma)
            if own.general:
                self._add_word(own, own.general)
                self.add(_SURPLUS, own.kind, own.general, amount=-own.occurrences)
            if own.kind in (NOUN, VERB):
                self._add_word(own, self.all)
            self.add(_SURPLUS, own.kind, own.lemma, amount=own.surplus)
            id: int = self._number_of(hex(own.index_id)[2:])
            self.add(_VOCABULARY, id, own.kind, own.lemma, own.mentions)
            if len(self._changes) > 1 << 16:
                self.flush()
        self.flush()
        return self._tally

    def _add_word(self, own: Account, key: int) -> None:
        if own.occurrences or own.chances:
            self.add(_WORDS[own.kind], key, amount=own.occurrences)
            self.add(_WORDS[own.kind] + 1, key, amount=own.chances)
