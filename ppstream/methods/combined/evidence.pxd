from libc.stdint cimport int64_t, uint32_t, uint64_t

cdef enum:
    COLUMNS = 3


cdef struct BaseRow:
    uint32_t check[2]  # the hash of its key
    uint32_t counts[COLUMNS]


cdef struct Counted:
    uint64_t hash
    int64_t total[COLUMNS]
    uint32_t base[COLUMNS]


cdef class BaseRows:
    cdef list first_keys
    cdef uint64_t* heads  # of those
    cdef object unpack
    cdef BaseRow** blocks
    cdef int size

    cdef const uint32_t* find(self, const char* key, size_t size) except NULL
    cdef BaseRow* read_block(self, int number) except NULL


cdef class Evidence:
    cdef object own, base
    cdef BaseRows base_rows
    cdef Counted* cache
    cdef readonly bint has_base

    cdef Counted* find(self, table, str first, str second=*, str third=*) except NULL
