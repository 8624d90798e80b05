"""The user's counts and the base counts, added up but still told apart, with no object for a row."""

from cpython.mem cimport PyMem_Free
from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from ppstream.methods.combined.tables cimport with_value, zeroed
from ppstream.store.rows cimport COLUMNS as STORED_COLUMNS

cdef enum:
    MAX_KEY = 512  # bytes; no store has a longer one
    CACHED_ROWS = 1 << 17  # 6 MB; a new row takes the place of the one that was there


cdef Py_ssize_t joined(char* key, Py_ssize_t size, str field, bint with_tab) except -1:
    """Adds a field to a stored key, as far as there is room, and returns its new size."""
    cdef Py_ssize_t length
    cdef const char* text = PyUnicode_AsUTF8AndSize(field, &length)
    if with_tab and size < MAX_KEY:
        key[size], size = b"\t", size + 1
    length = min(length, MAX_KEY - size)
    memcpy(key + size, text, length)
    return size + length


cdef class Evidence:
    def __init__(self, own, base):
        self.own, self.base, self.has_base = own, base, base is not None
        self.base_rows = base.rows if self.has_base else None
        self.cache = <Counted*>zeroed(CACHED_ROWS * sizeof(Counted))

    def __dealloc__(self):
        PyMem_Free(self.cache)

    def total(self, table, str first, str second=None):
        cdef Counted* counted = self.find(table, first, second)
        return counted.total[0], counted.total[1], counted.total[2]

    def sum(self, table):
        """Of all its counts"""
        sources = [each for each in (self.own, self.base) if each is not None]
        return sum([sum(row) for each in sources for _, row in each.scan(table)])

    def apart(self, table, tuple key):
        """The user's counts and those of the base, by name."""
        key += None, None
        cdef Counted* counted = self.find(table, key[0], key[1], key[2])
        cdef dict own = {}, base = {}
        cdef int at
        for at, name in enumerate(<tuple>table.row._fields):
            own[name], base[name] = counted.total[at] - counted.base[at], counted.base[at]
        return own, base

    cdef Counted* find(self, table, str first, str second=None, str third=None) except NULL:
        """The result holds until the next call."""
        cdef uint64_t hash = with_value(<size_t><void*>table, first)
        if second is not None:
            hash = with_value(hash, second)
        if third is not None:
            hash = with_value(hash, third)
        cdef Counted* cached = &self.cache[hash % CACHED_ROWS]
        if cached.hash == hash:
            return cached

        cdef Counted counted = Counted(hash, [0, 0, 0], [0, 0, 0])
        cdef char stored[MAX_KEY]
        cdef int64_t in_base[STORED_COLUMNS]
        cdef Py_ssize_t at, size
        if self.has_base:
            size = joined(stored, joined(stored, 0, table.letter, False), first, False)
            if second is not None:
                size = joined(stored, size, second, True)
            if third is not None:
                size = joined(stored, size, third, True)
            self.base_rows.find(<uint8_t*>stored, size, in_base)
            for at in range(COLUMNS):
                counted.base[at] = in_base[at]
        if self.own is not None:
            key = (first, second, third)[: 1 + (second is not None) + (third is not None)]
            for at, count in enumerate(self.own.get(table, key)):
                counted.total[at] = count
        for at in range(COLUMNS):
            counted.total[at] += counted.base[at]
        cached[0] = counted
        return cached
