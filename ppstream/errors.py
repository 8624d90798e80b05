"""The errors that ppstream raises on purpose. Each message names the cause and the fix."""


class PpstreamError(Exception):
    """Base of every error that a user can act on."""


class InputError(PpstreamError):
    """A file, a word or an option cannot be used as given."""


class StoreError(PpstreamError):
    """The store is missing, damaged, full, or not fit for what was asked."""
