"""ingest, and the store commands."""

import os
import stat
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from ppstream.analysis.language import ANALYSIS_VERSION
from ppstream.analysis.segmenting import LANGUAGES
from ppstream.api.core import Core
from ppstream.errors import InputError, StoreError
from ppstream.reading import Document, Input, ReadOptions, Skipped, parse_date, read
from ppstream.store.batches import Batch, Batches
from ppstream.store.directory import Directory, Settings

# The pipeline is imported where it is used, to keep it out of a query's start-up time.
if TYPE_CHECKING:
    from ppstream.maintenance.forgetting import Forgotten, Selection
    from ppstream.maintenance.verifying import Verification
    from ppstream.pipeline.report import Report
    from ppstream.pipeline.workers import Crew, Progress

PathLike = str | os.PathLike[str]


class Administering(Core):
    """More than one worker needs the usual `if __name__ == "__main__":` guard in a script."""

    def ingest(
        self,
        *inputs: Input,
        options: ReadOptions | None = None,
        language: str | None = None,
        workers: int = 1,
        scheduler: str | None = None,
        progress: "Progress | None" = None,
    ) -> "Report":
        """Counts files, folders or binary streams. Makes the store if there is none."""
        documents = read(inputs, options or ReadOptions())
        crew = _crew(workers, progress, scheduler)
        names = list(map(_name_of, inputs))
        return self._ingest(documents, names, language, crew, any(map(_may_stall, inputs)))

    def ingest_texts(
        self,
        texts: Iterable[str],
        *,
        source: str = "texts",
        date: str | None = None,
        language: str | None = None,
        workers: int = 1,
        live: bool = False,
    ) -> "Report":
        """Counts strings, one document each.

        `live` commits within seconds even while `texts` blocks, by reading it in another thread.
        """
        day = parse_date(date) if date else None
        documents = (
            Document(text, source, f"{source}:{number}", day)
            for number, text in enumerate([texts] if isinstance(texts, str) else texts, start=1)
        )
        return self._ingest(documents, [source], language, _crew(workers), live)

    def log(self) -> list[Batch]:
        """The batches, oldest first."""
        with self._directory.current().environment.reading() as transaction:
            return Batches(transaction).all()

    def sources(self) -> dict[str, int]:
        """How many sentences each source has delivered. Reads the whole log."""
        from ppstream.pipeline.replay import block_count, replay

        generation, delivered = self._directory.current(), Counter[str]()
        for passage in replay(generation, range(block_count(generation))):
            delivered[passage.source] += len(passage.sentences)
        return dict(delivered.most_common())

    def count_deliveries(
        self, batch: int | None = None, *, source: str | None = None, before: str | None = None
    ) -> int:
        """How many deliveries of sentences `forget` would withdraw."""
        from ppstream.maintenance.forgetting import count_selected

        return count_selected(self._directory, _selection(batch, source, before))

    def forget(
        self,
        batch: int | None = None,
        *,
        source: str | None = None,
        before: str | None = None,
        workers: int = 1,
        progress: "Progress | None" = None,
    ) -> "Forgotten":
        """Makes the store one that never saw this batch, this source, or text before this date."""
        from ppstream.maintenance.forgetting import forget

        return forget(self._directory, _selection(batch, source, before), _crew(workers, progress))

    def merge(
        self, other: PathLike, *, workers: int = 1, progress: "Progress | None" = None
    ) -> "Report":
        """Adds another store's sentences. Makes this store if there is none."""
        from ppstream.maintenance.merging import merge

        source = Directory(Path(other).absolute())
        self._directory.create(Settings(source.current().settings.language, ANALYSIS_VERSION))
        return merge(self._directory, source, _crew(workers, progress))

    def backup(self, folder: PathLike) -> None:
        """Writes a compact copy, itself a store, into a new or empty folder."""
        from ppstream.store.copying import back_up

        back_up(self._directory, Directory(Path(folder).absolute()))

    def verify(self, *, workers: int = 1, progress: "Progress | None" = None) -> "Verification":
        """Checks the structure, and the counts against a recount of the log."""
        from ppstream.maintenance.verifying import verify

        return verify(self._directory, _crew(workers, progress))

    def rebuild(self, *, workers: int = 1, progress: "Progress | None" = None) -> None:
        """Recounts the log with today's analysis. Readers and writers can go on meanwhile."""
        from ppstream.maintenance.rebuilding import rebuild

        rebuild(self._directory, _crew(workers, progress))

    def _ingest(
        self,
        documents: Iterable[Document | Skipped],
        inputs: list[str],
        language: str | None,
        crew: "Crew",
        live: bool,
    ) -> "Report":
        from ppstream.ingest import ingest
        from ppstream.maintenance.rebuilding import bring_up_to_date

        if language not in (None, *LANGUAGES):
            raise InputError(f"Unknown language {language!r}. Use {' or '.join(LANGUAGES)}.")
        self._directory.create(Settings(language or "de", ANALYSIS_VERSION))
        own = self._directory.current().settings.language
        if language not in (None, own):
            raise StoreError(f"This store's language is {own}. Use another store for {language}.")
        bring_up_to_date(self._directory, crew)
        return ingest(self._directory, documents, inputs, crew, live=live)


def _crew(workers: int, progress: "Progress | None" = None, scheduler: str | None = None) -> "Crew":
    from ppstream.pipeline.workers import Crew

    return Crew(workers, scheduler, progress)


def _selection(batch: int | None, source: str | None, before: str | None) -> "Selection":
    from ppstream.maintenance.forgetting import Selection

    return Selection(batch, source, parse_date(before) if before else None)


def _may_stall(given: Input) -> bool:
    """Whether this is a pipe, a terminal or the like, rather than a file or a folder."""
    stream = sys.stdin if given == "-" else given
    try:
        mode = os.stat(stream if isinstance(stream, str | os.PathLike) else stream.fileno()).st_mode
    except (OSError, AttributeError, ValueError):
        return True
    return not (stat.S_ISREG(mode) or stat.S_ISDIR(mode))


def _name_of(given: Input) -> str:
    name = given if isinstance(given, str | os.PathLike) else str(getattr(given, "name", "stream"))
    text = os.fsencode(name).decode(errors="backslashreplace")
    return "stdin" if text in ("-", "<stdin>") else text
