"""Memory for the kernels, and settings for our own processes. The API leaves its host's alone."""

import ctypes
import gc
import mmap
from contextlib import suppress

from ppstream.arenas import use_huge_pages

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h
_LARGE_BLOCK = 1 << 20  # the buffers of a batch of PPs are smaller, and are used again
_SPARE = 16 << 20


def large_table(size: int) -> mmap.mmap:
    """Zeros, in huge pages where there are any: a look-up at random then waits half as long."""
    table = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
    with suppress(AttributeError, OSError):
        table.madvise(mmap.MADV_HUGEPAGE)
    return table


def return_large_blocks() -> None:
    """For counting. Left alone, glibc keeps freed jobs and tallies, and the heap creeps up."""
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):  # other C libraries return them
        mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK)
        mallopt(_M_TRIM_THRESHOLD, _SPARE)


def prepare_for_analysis() -> None:
    """It fills caches and leaves few cycles. SoMaJo's tokens are some."""
    use_huge_pages()
    gc.set_threshold(100_000, 20, 10)


def restore_garbage_collector() -> None:
    """For a server, whose libraries leave cycles behind. What is loaded by now stays for good."""
    gc.freeze()
    gc.set_threshold(700, 10, 10)  # Python's own
