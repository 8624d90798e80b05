"""One snapshot of a store, with the methods that have been built on it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from ppstream.methods.decision import Method
from ppstream.methods.registry import make_method
from ppstream.methods.sources import Sources
from ppstream.store.counts import Counts
from ppstream.store.directory import Directory


class View:
    def __init__(
        self, version: object, language: str, own: Counts | None, synonyms: Path | None
    ) -> None:
        self.version = version
        self.language = language
        self.sources = Sources(language, own, synonyms=synonyms)
        self._methods: dict[tuple[str | None, bool], Method] = {}

    @property
    def counts(self) -> Counts:
        return self.sources.counts

    def method(self, name: str | None, base: bool) -> Method:
        if (name, base) not in self._methods:
            self._methods[name, base] = make_method(name, replace(self.sources, use_base=base))
        return self._methods[name, base]


class Views(threading.local):
    """Keeps a thread's view, with all that its methods have cached, until the next commit."""

    def __init__(self, directory: Directory, synonyms: Path | None, may_be_missing: bool) -> None:
        self._directory = directory
        self._may_be_missing = may_be_missing
        self._view = View(None, "de", None, synonyms)
        self._synonyms = synonyms

    @contextmanager
    def latest(self) -> Iterator[View]:
        if self._may_be_missing and self._view.version is None and not self._directory.exists():
            yield self._view
            return
        generation = self._directory.current()
        with generation.environment.reading() as transaction:
            version = (generation.environment.folder, transaction.id())
            if self._view.version != version:
                self._view = View(
                    version, generation.settings.language, Counts(transaction), self._synonyms
                )
            self._view.counts.transaction = transaction
            yield self._view
