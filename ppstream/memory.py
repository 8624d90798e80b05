"""Process-wide settings for the command line and the workers. The API leaves its host's alone."""

import gc


def relax_garbage_collector() -> None:
    """Full caches hold two million objects and hardly any garbage: look only beyond that."""
    gc.set_threshold(4_000_000, 50, 100)
