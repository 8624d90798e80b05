"""Records out of a JSON parser's events, holding no more than one record at a time.

A record is a top-level object, a member of a top-level array, or a member of a list in a
top-level object that has no text itself, as in Fundus's {"publisher": [article, ...]}.
"""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from ppstream.reading.damage import UNDECODABLE_REASON
from ppstream.reading.documents import Document, ReadOptions, Skipped, Unreadable
from ppstream.reading.records import NO_TEXT, has_text, to_document

DAMAGED = "\uffff"  # a noncharacter, as the parser would stop at the usual lone surrogate

_MAX_DEPTH = 100
_MAX_UNDECIDED = 1000  # listed objects without text, before they are taken for bad records
_NO_ARTICLES = ("comments", "images", "authors")


class Records:
    def __init__(self, name: str, options: ReadOptions) -> None:
        self.begun = self.finished = 0  # counts of records, which only ever grow
        self.key = ""  # the latest in the top-level object
        self.is_list = False  # the top-level value is known to be a list of records
        self._name = name
        self._options = options
        self._open: list[Any] = []  # the unfinished objects and arrays, outermost first
        self._member = ""
        self._places: dict[int, str] = {}  # by depth
        self._damaged: set[int] = set()  # likewise
        self._undecided: list[str] = []

    @property
    def context(self) -> str | None:
        """The JSON that leads up to a record here; None if no record can start here."""
        match self._open:
            case []:
                return ""
            case [list()]:
                return "["
            case [dict() as top, list()] if self.is_list or self._may_list(top):
                return "{"
        return None

    def place(self, otherwise: str) -> str:
        """Of the record that is being read."""
        in_array = bool(self._open) and isinstance(self._open[0], list)
        depths = [1] if in_array else [2] if self.is_list else [2, 0]
        return next((self._places[d] for d in depths if d in self._places), otherwise)

    def restart(self) -> None:
        self._open, self._places, self._damaged, self._undecided = [], {}, set(), []

    def take(self, event: str, value: Any, place: str) -> Iterator[Document | Skipped]:
        depth = len(self._open)
        if isinstance(value, str) and DAMAGED in value:
            self._damaged.update(self._places)
        if event == "map_key":
            self._member = value
            self.key = value if depth == 1 else self.key
        elif event in ("start_map", "start_array"):
            if depth >= _MAX_DEPTH:
                raise Unreadable("JSON nested too deeply")
            if self.context is not None:
                self._places[depth] = place
                self.begun += 1
            self._open.append(self._attach({} if event == "start_map" else []))
        elif event in ("end_map", "end_array"):
            yield from self._close()
        elif self.context in ("", "["):
            self.finished += 1
            yield Skipped(place, "not a JSON object")
        else:
            self._attach(float(value) if isinstance(value, Decimal) else value)

    def _may_list(self, top: dict[str, object]) -> bool:
        return self.key not in _NO_ARTICLES and not has_text(top, self._options.text_field)

    def _attach(self, value: Any) -> Any:
        if self._open and isinstance(self._open[-1], dict):
            self._open[-1][self._member] = value
        elif self._open:
            self._open[-1].append(value)
        return value

    def _close(self) -> Iterator[Document | Skipped]:
        value = self._open.pop()
        depth = len(self._open)
        place = self._places.pop(depth, None)
        is_damaged = depth in self._damaged
        self._damaged.discard(depth)
        if depth == 1 and self.is_list:
            self._open[0].clear()
        if place is None:
            return
        name = self._name
        if depth == 0:
            is_record = isinstance(value, dict) and value and not self.is_list
            self.is_list, self._undecided = False, []
            if not is_record:
                self.finished += 1
                return
        elif depth == 1:
            self._open[0].clear()
        else:
            is_record = isinstance(value, dict) and has_text(value, self._options.text_field)
            if not (is_record or self.is_list or len(self._undecided) >= _MAX_UNDECIDED):
                self._undecided.append(place)
                return
            yield from (Skipped(earlier, NO_TEXT) for earlier in self._undecided)
            self.is_list, self._undecided = True, []
            self._open[1].clear()
            if is_record and isinstance(value.get("body"), dict) and DAMAGED not in self.key:
                name = self.key or name  # Fundus names the publisher only here
        self.finished += 1
        try:
            if is_damaged:
                raise Unreadable(UNDECODABLE_REASON)
            if not isinstance(value, dict):
                raise Unreadable("not a JSON object")
            yield to_document(value, name, place, self._options)
        except Unreadable as problem:
            yield Skipped(place, str(problem))
