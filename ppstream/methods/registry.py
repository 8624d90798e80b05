"""The methods by name."""

from ppstream.analysis.language import Language
from ppstream.errors import InputError
from ppstream.methods.decision import Method
from ppstream.methods.volk import Volk
from ppstream.store.counts import Counts

METHODS = ("volk",)


def make_method(name: str | None, counts: Counts, language: Language) -> Method:
    if name not in (None, *METHODS):
        raise InputError(f"Unknown method {name!r}. Use one of {', '.join(METHODS)}.")
    return Volk(counts, language)
