from libc.stdint cimport int64_t, uint32_t, uint64_t

from ppstream.store.rows cimport Rows

cdef enum:
    COLUMNS = 3


cdef struct Counted:
    uint64_t hash
    int64_t total[COLUMNS]
    uint32_t base[COLUMNS]


cdef class Evidence:
    cdef object own, base
    cdef Rows base_rows
    cdef Counted* cache
    cdef readonly bint has_base

    cdef Counted* find(self, table, str first, str second=*, str third=*) except NULL
