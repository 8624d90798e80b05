"""Process-wide settings for the command line and the workers. The API leaves its host's alone."""

import gc


def relax_garbage_collector() -> None:
    """The caches hold millions of objects and the analysis makes no cycles: look less often."""
    gc.set_threshold(1_000_000, 50, 100)
