"""Where a store is, and how its methods are set up."""

import os
from pathlib import Path

from ppstream.api.view import View, Views
from ppstream.errors import InputError
from ppstream.methods.decision import Method
from ppstream.store.directory import Directory


class Core:
    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        base: bool = True,
        synonyms: str | os.PathLike[str] | None = None,
    ) -> None:
        named = path or os.environ.get("PPSTREAM_STORE")
        self.path = Path(named).expanduser().absolute() if named else _default_path()
        self.base = base
        self.synonyms = Path(synonyms) if synonyms else None
        self._directory = Directory(self.path)
        self._views = Views(self._directory, self.synonyms, may_be_missing=not named)

    @property
    def exists(self) -> bool:
        return self._directory.exists()

    @property
    def language(self) -> str:
        with self._views.latest() as view:
            return view.language

    def check(self, method: str | None = None, min_confidence: float = 0.0) -> None:
        """Raises now what a query would: no store, or a method that cannot be used."""
        with self._views.latest() as view:
            self._method(view, method, min_confidence)

    def _method(self, view: View, name: str | None, min_confidence: float) -> Method:
        method = view.method(name, self.base)
        if not 0 <= min_confidence <= 1:
            raise InputError("A confidence lies between 0 and 1.")
        if min_confidence and not method.has_confidence():
            raise InputError("This method gives no confidence. Use the method combined to abstain.")
        return method


def _default_path() -> Path:
    from platformdirs import user_data_path

    return user_data_path("ppstream") / "store"
