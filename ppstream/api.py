"""The Python API. Each command of the command line is one call here."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ppstream import annotation
from ppstream.admin import Administration
from ppstream.analysis.language import Language, load_language
from ppstream.annotation import PP
from ppstream.errors import InputError
from ppstream.explore import overview
from ppstream.methods.cooccurrence import Cooccurrence
from ppstream.methods.decision import Decision, Method, Question
from ppstream.methods.registry import make_method
from ppstream.reading import Input
from ppstream.store import tables
from ppstream.store.counts import Counts
from ppstream.store.directory import Directory

if TYPE_CHECKING:
    from ppstream.evaluation.scores import Score


class Store(Administration):
    """A folder of sentences and counts. Every call sees the latest commit.

    Without a path: `$PPSTREAM_STORE`, else one place in the user's data folder.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        named = path or os.environ.get("PPSTREAM_STORE")
        self.path = Path(named).expanduser().absolute() if named else _default_path()
        self._directory = Directory(self.path)
        self._local = threading.local()

    def query(
        self, verb: str, noun: str, preposition: str, object: str = "", *, method: str | None = None
    ) -> Decision:
        """Does the PP attach to the verb or to the noun? Words may be inflected."""
        with self._view() as view:
            question = Question.from_words(view.analyser, verb, noun, preposition, object)
            return view.method(method).decide(question)

    def annotate(self, text: str, *, method: str | None = None) -> list[PP]:
        """Every PP of the text, with its attachment."""
        with self._view() as view:
            return annotation.annotate(text, view.language, view.method(method))

    def evaluate(self, *files: Input, method: str | None = None, tuples: bool = False) -> "Score":
        """Scores a method on labelled cases: from their sentences, or from their four words."""
        from ppstream.evaluation.cases import read_cases
        from ppstream.evaluation.scores import Score, judge

        cases = read_cases(files)
        with self._view() as view:
            decider = view.method(method)
            return Score([judge(case, view.language, decider, tuples=tuples) for case in cases])

    def check(self, method: str | None = None) -> None:
        """Raises now what a query by this method would: no store, or no such method."""
        with self._view() as view:
            view.method(method)

    @property
    def language(self) -> str:
        return self._directory.current().settings.language

    def stats(self) -> dict[str, Any]:
        settings = self._directory.current().settings
        with self._view() as view:
            return {**overview.totals(view.counts), **settings._asdict(), "store": str(self.path)}

    def top(
        self, kind: str = "noun", *, triples: bool = False, limit: int = 20, min_frequency: int = 11
    ) -> list[Cooccurrence]:
        """The nouns or verbs with the highest co-occurrence values."""
        if kind not in ("noun", "verb"):
            raise InputError(f"kind must be 'noun' or 'verb', not {kind!r}.")
        with self._view() as view:
            return overview.strongest(
                view.counts, kind, triples=triples, limit=limit, min_frequency=min_frequency
            )

    def export(self, *, months: bool = False) -> Iterator[list[Any]]:
        """All totals, or all monthly counts: table name, key fields, counts."""
        with self._directory.current().environment.reading() as transaction:
            chosen = tables.MONTHLY if months else tables.TOTALS
            yield from overview.export_rows(Counts(transaction), chosen)

    @contextmanager
    def _view(self) -> Iterator["_View"]:
        """A consistent snapshot. Methods keep what they have computed until the next commit."""
        generation = self._directory.current()
        with generation.environment.reading() as transaction:
            view: _View | None = getattr(self._local, "view", None)
            version = (generation.environment.folder, transaction.id())
            if view is None or view.version != version:
                view = self._local.view = _View(
                    version, generation.settings.language, Counts(transaction)
                )
            view.counts.transaction = transaction
            yield view


class _View:
    def __init__(self, version: object, language: str, counts: Counts) -> None:
        self.version, self.language, self.counts = version, language, counts
        self._methods: dict[str | None, Method] = {}

    @property
    def analyser(self) -> Language:
        return load_language(self.language)

    def method(self, name: str | None) -> Method:
        if name not in self._methods:
            self._methods[name] = make_method(name, self.counts, self.analyser)
        return self._methods[name]


def _default_path() -> Path:
    from platformdirs import user_data_path

    return user_data_path("ppstream") / "store"
