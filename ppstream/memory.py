"""Process-wide settings for the command line and the workers. The API leaves its host's alone."""

import gc


def relax_garbage_collector() -> None:
    """For analysing text. Full caches hold two million objects and no garbage: look beyond that."""
    gc.set_threshold(4_000_000, 50, 100)


def restore_garbage_collector() -> None:
    """For a server, whose libraries leave cycles behind. What is loaded by now stays for good."""
    gc.freeze()
    gc.set_threshold(700, 10, 10)  # Python's own
