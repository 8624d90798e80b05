"""Views of the counts."""

from collections.abc import Iterator
from typing import Any

from ppstream.analysis.language import load_language
from ppstream.api.core import Core
from ppstream.errors import InputError
from ppstream.explore import examples, overview, profiles, trends
from ppstream.explore.examples import Example
from ppstream.explore.profiles import PrepositionUse, Profile
from ppstream.explore.trends import Riser, Trend
from ppstream.explore.words import busiest_reading, object_keys, readings
from ppstream.methods.cooccurrence import Cooccurrence
from ppstream.methods.decision import Decision
from ppstream.store import tables
from ppstream.store.counts import Counts


class Exploring(Core):
    def profile(
        self, word: str, *, kind: str | None = None, limit: int = 10, objects: int = 5
    ) -> list[Profile]:
        """One profile for each reading of the word: noun, verb, reflexive verb."""
        with self._views.latest() as view:
            found = readings(view.counts, load_language(view.language), word, kind)
            return [profiles.profile(view.counts, reading, limit, objects) for reading in found]

    def is_preposition(self, word: str) -> bool:
        _, form, _ = load_language(self.language).read_tuple("", "", word, "")[2]
        return word.islower() and form in ("primary", "contracted")

    def compare(
        self, first: Profile, second: Profile, *, limit: int = 10
    ) -> list[tuple[str, PrepositionUse | None, PrepositionUse | None]]:
        """The prepositions that matter most to either word, each with its use by both."""
        with self._views.latest() as view:
            return profiles.compare(view.counts, first, second, limit)

    def examples(
        self,
        word: str,
        preposition: str,
        object: str = "",
        *,
        kind: str | None = None,
        limit: int = 10,
    ) -> list[Example]:
        """Sentences behind a count, sure sightings first. A triple keeps five."""
        with self._views.latest() as view:
            language = load_language(view.language)
            reading, base = busiest_reading(view.counts, language, word, preposition, kind)
            nouns = object_keys(language, preposition, object)
            return examples.examples(view.counts, view.language, reading, base, nouns, limit)

    def examples_for(self, decision: Decision, *, limit: int = 3) -> dict[str, list[Example]]:
        """Sentences for each side of a decision: with the PP's noun if there are any."""
        with self._views.latest() as view:
            if view.sources.own is None:  # the base has no sentences
                return {"noun": [], "verb": []}
            return examples.for_decision(view.counts, view.language, decision, limit)

    def trend(self, word: str, preposition: str, *, kind: str | None = None) -> Trend:
        """Sightings per million tokens, month by month."""
        with self._views.latest() as view:
            language = load_language(view.language)
            return trends.trend(
                view.counts, *busiest_reading(view.counts, language, word, preposition, kind)
            )

    def rising(self, month: str | None = None, *, limit: int = 20) -> list[Riser]:
        """The pairs that rose most in a month (YYYY-MM), by default the latest."""
        with self._views.latest() as view:
            return trends.rising(view.counts, month, limit)

    def stats(self) -> dict[str, Any]:
        settings = self._directory.current().settings
        with self._views.latest() as view:
            return {**overview.totals(view.counts), **settings._asdict(), "store": str(self.path)}

    def top(
        self, kind: str = "noun", *, triples: bool = False, limit: int = 40, min_frequency: int = 11
    ) -> list[Cooccurrence]:
        """The nouns or verbs with the highest co-occurrence values."""
        if kind not in ("noun", "verb"):
            raise InputError(f"kind must be 'noun' or 'verb', not {kind!r}.")
        with self._views.latest() as view:
            return overview.strongest(
                view.counts, kind, triples=triples, limit=limit, min_frequency=min_frequency
            )

    def export(self, *, months: bool = False) -> Iterator[list[Any]]:
        """All totals, or all monthly counts: table name, key fields, counts."""
        with self._directory.current().environment.reading() as transaction:
            chosen = tables.MONTHLY if months else tables.TOTALS
            yield from overview.export_rows(Counts(transaction), chosen)
