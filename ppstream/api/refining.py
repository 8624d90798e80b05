"""store refine and similar."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ppstream.analysis.language import load_language
from ppstream.api.core import Core
from ppstream.errors import InputError
from ppstream.methods.decision import MAX_QUERY_WORD
from ppstream.store.refined import TABLES, Refined

if TYPE_CHECKING:
    from ppstream.pipeline.workers import Progress
    from ppstream.refinement.refine import Refinement

# For each method that needs a refinement, whose tables it reads.
REFINABLE = {name: name for name in TABLES} | {"ratnaparkhi-interpolated": "ratnaparkhi"}


class Refining(Core):
    def refine(
        self,
        methods: str | Iterable[str] | None = None,
        *,
        workers: int = 1,
        progress: "Progress | None" = None,
    ) -> "Refinement":
        """Re-reads the log into the tables of these methods, by default of all that have any."""
        from ppstream.pipeline.workers import Crew
        from ppstream.refinement.refine import refine

        names = [methods] if isinstance(methods, str) else list(methods or TABLES)
        for name in names:
            if name not in REFINABLE:
                raise InputError(f"{name!r} has no refinement. Use one of {', '.join(REFINABLE)}.")
        chosen = list(dict.fromkeys(REFINABLE[name] for name in names))
        return refine(self._directory, chosen, Crew(workers, progress=progress))

    def similar(self, word: str, *, limit: int = 20) -> list[dict[str, Any]]:
        """The word's neighbours in the thesaurus of `pantel-lin`, as a noun and as a verb."""
        from ppstream.methods.heads import SIDES
        from ppstream.methods.pantel_lin import similar_words

        if not word.strip() or len(word) > MAX_QUERY_WORD:
            raise InputError(f"A word has between 1 and {MAX_QUERY_WORD} characters.")
        if limit < 1:
            raise InputError("limit must be at least 1.")
        rows: list[dict[str, Any]] = []
        with self._views.latest() as view:
            thesaurus = Refined(view.counts, "pantel-lin")
            verb, nouns, _, _ = load_language(view.language).read_tuple(word, word, "", "")
            for side, keys in zip(SIDES, [nouns, (verb, "sich " + verb)], strict=True):
                for key in keys:
                    if entry := similar_words(thesaurus, side, key)[:limit]:
                        rows += (
                            {"kind": side, "word": key, "similar": other, "similarity": value}
                            for other, value in entry
                        )
                        break
        return rows
