"""For the kernels' hash tables. A 64-bit hash stands for its key, within one process."""

from cpython.mem cimport PyMem_Calloc
from cpython.object cimport PyObject_Hash
from libc.stdint cimport uint64_t

cdef extern from *:
    void __builtin_prefetch(const void*) noexcept nogil


cdef inline void* zeroed(size_t size) except NULL:
    cdef inline void* memory = PyMem_Calloc(size, 1)
    if not memory:
        raise MemoryError
    return memory


cdef inline uint64_t mixed(uint64_t hash, uint64_t value) noexcept:
    hash = (hash * 0xD6E8FEB86659FD93ULL + value) * 0x9E3779B97F4A7C15ULL
    return hash ^ hash >> 29


cdef inline uint64_t with_value(uint64_t hash, value) except? 0:
    """Adds a string, a number, None or a tuple of them. Python's hash takes -1 for -2."""
    cdef Py_ssize_t at
    if isinstance(value, str) or value is None:
        return mixed(hash, PyObject_Hash(value))
    if value is True or value is False:
        return mixed(hash, value is True)
    if not isinstance(value, tuple):
        return mixed(hash, <long>value)
    for at in range(len(<tuple>value)):
        hash = with_value(hash + 1, (<tuple>value)[at])
    return hash
