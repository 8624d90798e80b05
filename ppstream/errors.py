"""The errors that ppstream raises on purpose. Each message names the cause and the fix."""


class PpstreamError(Exception):
    """Base of every error that a user can act on."""


class InputError(PpstreamError):
    """A file, a word or an option cannot be used as given."""


class StoreError(PpstreamError):
    """The store is missing, damaged, full, or not fit for what was asked."""


class UnknownWordError(InputError):
    """The store has no such word."""

    def __init__(self, word: str, suggestions: list[str]) -> None:
        hint = f" Near matches: {', '.join(suggestions)}." if suggestions else ""
        super().__init__(f"The store has no noun, verb or adjective {word!r}.{hint}")
        self.suggestions = suggestions
