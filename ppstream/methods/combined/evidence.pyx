"""The user's counts and the base counts, added up but still told apart, with no object for a row."""

from cpython.mem cimport PyMem_Free
from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.string cimport memchr, memcmp, memcpy

from ppstream.methods.combined.tables cimport mixed, with_value, zeroed

cdef enum:
    BLOCK_SLOTS = 1536  # for at most `BLOCK_ROWS`
    MAX_KEY = 512  # bytes; no store has a longer one
    CACHED_ROWS = 1 << 17  # 6 MB; a new row takes the place of the one that was there

BLOCK_ROWS = 1024


cdef BaseRow* slot_for(BaseRow* block, const char* key, size_t size, bint claim) noexcept:
    """The key's row, or else an empty one."""
    cdef uint64_t hash = 1
    cdef size_t at
    for at in range(size):
        hash = (hash ^ <unsigned char>key[at]) * 0x100000001B3ULL
    hash = mixed(hash, size) | 1
    at = (hash >> 32) % BLOCK_SLOTS
    while (block[at].check[0] or block[at].check[1]) and memcmp(block[at].check, &hash, 8):
        at = (at + 1) % BLOCK_SLOTS
    if claim:
        memcpy(block[at].check, &hash, 8)
    return &block[at]


cdef uint64_t head_of(const char* key, size_t size) noexcept:
    """Its first bytes as a number, which settles most comparisons."""
    cdef uint64_t head = 0
    cdef size_t at
    for at in range(8):
        head = head << 8 | (<unsigned char>key[at] if at < size else 0)
    return head


cdef Py_ssize_t joined(char* key, Py_ssize_t size, str field, bint with_tab) except -1:
    """Adds a field to a stored key, as far as there is room, and returns its new size."""
    cdef Py_ssize_t length
    cdef const char* text = PyUnicode_AsUTF8AndSize(field, &length)
    if with_tab and size < MAX_KEY:
        key[size], size = b"\t", size + 1
    length = min(length, MAX_KEY - size)
    memcpy(key + size, text, length)
    return size + length


cdef class BaseRows:
    """A hash table for each block of the base, made when the block is first needed."""

    def __init__(self, list first_keys, unpack):
        """`unpack` gives a block's keys, one a line, and its columns."""
        self.first_keys, self.unpack = [key.encode() for key in first_keys], unpack
        self.size = len(first_keys)
        self.blocks = <BaseRow**>zeroed(self.size * sizeof(BaseRow*))
        self.heads = <uint64_t*>zeroed(self.size * sizeof(uint64_t))
        for at, key in enumerate(self.first_keys):
            self.heads[at] = head_of(key, len(key))

    def __dealloc__(self):
        PyMem_Free(self.heads)
        if self.blocks:
            for number in range(self.size):
                PyMem_Free(self.blocks[number])
            PyMem_Free(self.blocks)

    cdef const uint32_t* find(self, const char* key, size_t size) except NULL:
        cdef int low = 0, high = self.size, middle
        cdef uint64_t head = head_of(key, size)
        cdef bint is_before
        while high - low > 1:
            middle = (low + high) // 2
            is_before = head < self.heads[middle]
            if head == self.heads[middle]:
                is_before = key[:size] < self.first_keys[middle]
            high = middle if is_before else high
            low = low if is_before else middle
        return slot_for(self.blocks[low] or self.read_block(low), key, size, False).counts

    cdef BaseRow* read_block(self, int number) except NULL:
        text, *columns = self.unpack(number)
        cdef bytes lines = text.encode() + b"\n"
        cdef const char* key = lines
        cdef const char* last = key + len(lines)
        cdef const char* end
        cdef BaseRow* row
        cdef int at, column
        if not self.blocks[number]:  # unless another thread was quicker
            self.blocks[number] = <BaseRow*>zeroed(BLOCK_SLOTS * sizeof(BaseRow))
        for at in range(len(columns[0])):
            end = <const char*>memchr(key, b"\n", last - key)
            row = slot_for(self.blocks[number], key, end - key, True)
            for column in range(COLUMNS):
                row.counts[column] = (<list>columns[column])[at]
            key = end + 1
        return self.blocks[number]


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
        cdef Py_ssize_t at, size
        if self.has_base:
            size = joined(stored, joined(stored, 0, table.letter, False), first, False)
            if second is not None:
                size = joined(stored, size, second, True)
            if third is not None:
                size = joined(stored, size, third, True)
            memcpy(counted.base, self.base_rows.find(stored, size), sizeof(counted.base))
        if self.own is not None:
            key = (first, second, third)[: 1 + (second is not None) + (third is not None)]
            for at, count in enumerate(self.own.get(table, key)):
                counted.total[at] = count
        for at in range(COLUMNS):
            counted.total[at] += counted.base[at]
        cached[0] = counted
        return cached
