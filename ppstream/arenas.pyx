"""Gives Python's small objects huge pages. The caches of words are read at random."""

from posix.mman cimport MAP_ANONYMOUS, MAP_FAILED, MAP_PRIVATE, PROT_READ, PROT_WRITE, madvise, mmap

cdef extern from "Python.h":
    """
    #ifndef MADV_HUGEPAGE
    #define MADV_HUGEPAGE MADV_NORMAL
    #endif
    """
    int MADV_HUGEPAGE
    ctypedef struct PyObjectArenaAllocator:
        void* (*alloc)(void*, size_t) noexcept
    void PyObject_GetArenaAllocator(PyObjectArenaAllocator*)
    void PyObject_SetArenaAllocator(PyObjectArenaAllocator*)

cdef enum:
    ARENA = 1 << 20
    REGION = 8 * ARENA

cdef PyObjectArenaAllocator usual
cdef char* region
cdef size_t left = 0


cdef void* allocate(void* context, size_t size) noexcept:
    """Python unmaps each arena by itself, as usual."""
    global region, left
    if size == ARENA and not left:
        region = <char*>mmap(NULL, REGION, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
        if region != MAP_FAILED:
            left = REGION
            madvise(region, REGION, MADV_HUGEPAGE)
    if size != ARENA or not left:
        return usual.alloc(context, size)
    left -= ARENA
    return region + left


def use_huge_pages():
    if not usual.alloc:
        PyObject_GetArenaAllocator(&usual)
        ours = usual
        ours.alloc = allocate
        PyObject_SetArenaAllocator(&ours)
