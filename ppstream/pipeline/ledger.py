"""Where one job notes its count changes, as integers."""

from typing import Any, Final, final

from librt.strings import BytesWriter, write_i32_le
from mypy_extensions import i32, i64, mypyc_attr

from ppstream.analysis.words import Lexeme
from ppstream.store import tables
from ppstream.store.index import id_of, preposition_id
from ppstream.store.tables import Table
from ppstream.store.tally import Tally


def column(table: Table[Any], name: str) -> i64:
    """How `Ledger.add` names one: its table's letter, and its position."""
    position: int = table.row._fields.index(name)
    return ord(table.letter) << 24 | position


def columns(by_kind: dict[Any, Table[Any]], position: int) -> dict[str, int]:
    return {kind: column(table, table.row._fields[position]) for kind, table in by_kind.items()}


_OCCURRENCES: Final = columns(tables.WORDS, 0)
_CHANCES: Final = columns(tables.WORDS, 1)
_VOCABULARY: Final = column(tables.VOCABULARY, "value")
_SURPLUS: Final = column(tables.SURPLUS, "value")


@final
@mypyc_attr(acyclic=True)
class Account:
    """Of one lexeme. Its own counts add up here, and reach the tally once."""

    def __init__(self, lexeme: Lexeme, kind: i64, lemma: i64, general: i64) -> None:
        if not lexeme.index_id:
            is_word = lexeme.kind != "preposition"
            lexeme.index_id = (
                id_of(lexeme.kind, lexeme.lemma) if is_word else preposition_id(lexeme.lemma)
            )
        self.index_id = lexeme.index_id
        # Numbers in the tally; the last is 0 for a word with one key.
        self.kind, self.lemma, self.general = kind, lemma, general
        self.occurrences: i64 = 0
        self.chances: i64 = 0  # a noun's unrivalled occurrences, or any other word's slots
        self.mentions: i64 = 0  # in the index
        self.surplus: i64 = 0  # see `tables.SURPLUS`


@final
class Ledger:
    def __init__(self) -> None:
        self._tally = Tally()
        self._changes = BytesWriter()
        self._accounts: dict[Lexeme, Account] = {}
        self._kinds = {kind: self._tally.number(kind) for kind in (*tables.KINDS, "preposition")}
        self.all: i64 = self._tally.number(tables.ALL)

    def account(self, lexeme: Lexeme) -> Account:
        found = self._accounts.get(lexeme)
        if found is None:
            number = self._tally.number
            general = number(lexeme.keys[1]) if lexeme.size > 1 else 0
            found = Account(lexeme, self._kinds[lexeme.kind], number(lexeme.lemma), general)
            self._accounts[lexeme] = found
        return found

    def add(
        self, column: i64, first: i64, second: i64 = 0, third: i64 = 0, amount: i64 = 1
    ) -> None:
        if amount:
            write_i32_le(self._changes, i32(column & ~3 | first))
            write_i32_le(self._changes, i32(second))
            write_i32_le(self._changes, i32(third))
            write_i32_le(self._changes, i32(amount << 2 | column & 3))

    def flush(self) -> None:
        self._tally.add_all(self._changes.getvalue())
        self._changes.truncate(0)

    def close(self) -> Tally:
        for lexeme, own in self._accounts.items():
            if own.occurrences:
                occurrences, chances = _OCCURRENCES[lexeme.kind], _CHANCES[lexeme.kind]
                total = 0 if lexeme.kind == "adjective" else self.all
                for key in own.lemma, own.general, total:
                    if key:
                        self.add(occurrences, key, amount=own.occurrences)
                        self.add(chances, key, amount=own.chances)
            id = self._tally.number(hex(own.index_id)[2:])
            self.add(_VOCABULARY, id, own.kind, own.lemma, own.mentions)
            self.add(_SURPLUS, own.kind, own.lemma, amount=own.surplus)
            if own.general:
                self.add(_SURPLUS, own.kind, own.general, amount=-own.occurrences)
            if len(self._changes) > 1 << 16:
                self.flush()
        self.flush()
        return self._tally
