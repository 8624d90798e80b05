from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t

cdef enum:
    COLUMNS = 4
    MAX_KEY = 505  # bytes
    BLOCK_BYTES = 48 << 10  # of rows; the last one may begin here, and still has a 16-bit offset


cdef inline uint64_t head_of(const uint8_t* key, Py_ssize_t size) noexcept nogil:
    """Its first bytes as a number, which settles most comparisons."""
    cdef uint64_t head = 0
    cdef int at
    for at in range(8):
        head = head << 8 | (key[at] if at < size else 0)
    return head


cdef struct Block:
    const uint8_t* rows  # NULL until it has been fetched
    uint16_t size, groups, slots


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

    cdef int find(self, const uint8_t* key, Py_ssize_t size, int64_t* counts) except -1
    cdef Block* block_for(self, int at, const uint8_t* key, Py_ssize_t size) except? NULL
