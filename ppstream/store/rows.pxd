from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t

cdef enum:
    AHEAD = 32  # keys that are sought at once, as the time goes into waiting for memory
    COLUMNS = 4
    MAX_KEY = 505  # bytes
    BLOCK_BYTES = 48 << 10  # of rows; the last one may begin here, and still has a 16-bit offset


cdef struct Block:
    const uint8_t* rows  # NULL until it has been fetched
    uint16_t size, groups, slots


cdef struct Search:
    const uint8_t* key
    Py_ssize_t size
    int64_t counts[COLUMNS]


cdef class Packer:
    cdef uint8_t data[BLOCK_BYTES + 2 * MAX_KEY]
    cdef uint8_t key[MAX_KEY]
    cdef int size, key_size, rows
    cdef list full

    cdef int add(self, const uint8_t* key, int size, const int64_t* counts) except -1
    cdef list finish(self)


cdef class Rows:
    cdef list runs, starts
    cdef object fetch
    cdef readonly bint is_open

    cdef int find(self, Search* searches, int count) except -1
