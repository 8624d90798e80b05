"""Process-wide settings for the command line and the workers. The API leaves its host's alone."""

import ctypes
import gc

_M_MMAP_THRESHOLD = -3  # from glibc's malloc.h
_LARGE_BLOCK = 256 << 10


def return_large_blocks() -> None:
    """For counting. Left alone, glibc keeps freed jobs and tallies, and the heap creeps up."""
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):  # other C libraries return them
        mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK)


def relax_garbage_collector() -> None:
    """For analysing text. Full caches hold two million objects and no garbage: look beyond that."""
    gc.set_threshold(4_000_000, 50, 100)


def restore_garbage_collector() -> None:
    """For a server, whose libraries leave cycles behind. What is loaded by now stays for good."""
    gc.freeze()
    gc.set_threshold(700, 10, 10)  # Python's own
