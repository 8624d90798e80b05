"""Count changes on their way into the store: a hash table without a Python object for each row.

Workers fill small tallies, the writer merges them into a large one, and a commit makes that a run.
"""

from cpython.mem cimport PyMem_Free, PyMem_Realloc
from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport qsort
from libc.string cimport memcmp, memcpy, memset

from ppstream.store.rows cimport COLUMNS, MAX_KEY, Packer, head_of

cdef extern from *:
    void __builtin_prefetch(const void*) noexcept nogil

cdef enum:
    AHEAD = 8  # rows; most of the time goes into waiting for memory, so it is asked for early


cdef struct Row:
    uint32_t hash
    uint32_t key_start
    uint16_t key_size
    int32_t counts[COLUMNS]  # of one commit; the stored sums have no limit


cdef struct SortKey:
    uint64_t head  # the key's first eight bytes, which settle most comparisons
    const char* key
    Row* row


cdef int compare(const void* left, const void* right) noexcept nogil:
    cdef SortKey* a = <SortKey*>left
    cdef SortKey* b = <SortKey*>right
    if a.head != b.head:
        return -1 if a.head < b.head else 1
    cdef int order = memcmp(a.key, b.key, min(a.row.key_size, b.row.key_size))
    return order or <int>a.row.key_size - <int>b.row.key_size


cdef void* resized(void* memory, size_t size) except NULL:
    memory = PyMem_Realloc(memory, size)
    if not memory:
        raise MemoryError
    return memory


cdef class Tally:
    cdef Row* rows
    cdef char* keys
    cdef uint32_t* index  # row number + 1; twice as many slots as there is room for rows
    cdef size_t row_count, row_room, key_size, key_room

    def __dealloc__(self):
        PyMem_Free(self.rows)
        PyMem_Free(self.keys)
        PyMem_Free(self.index)

    def __len__(self):
        return self.row_count

    def add(self, table, tuple key, change, /):
        """A row whose key is too long for a block is left out. No real words are that long."""
        cdef char[MAX_KEY + 1] text
        cdef const char* field
        cdef Py_ssize_t size = 1, length, k
        cdef uint32_t hash = 2166136261U  # FNV-1a: the same in every process
        if type(change) is not table.row:
            raise TypeError(f"{change!r} is no row of the table {table.name}")
        text[0] = ord(<str>table.letter)
        for word in key:
            field = PyUnicode_AsUTF8AndSize(word, &length)
            if size + length > MAX_KEY:
                return
            memcpy(text + size, field, length)
            text[size + length] = b"\t"
            size += length + 1
        for k in range(size - 1):
            hash = (hash ^ <uint8_t>text[k]) * 16777619U
        cdef Row* row = self._row(text, size - 1, hash)
        for k in range(min(len(<tuple>change), COLUMNS)):
            row.counts[k] += <int32_t>(<tuple>change)[k]

    def packed(self):
        """The rows as bytes, for `merge` in another process."""
        return (<char*>self.rows)[:self.row_count * sizeof(Row)], self.keys[:self.key_size]

    def merge(self, tuple packed, int sign=1):
        cdef bytes rows = packed[0], keys = packed[1]
        cdef Row* theirs = <Row*><char*>rows
        cdef Row* mine
        cdef size_t number, count = len(rows) // sizeof(Row)
        cdef int k
        for number in range(count):
            if self.row_room and number + AHEAD < count:
                __builtin_prefetch(&self.index[theirs[AHEAD].hash & (2 * self.row_room - 1)])
            mine = self._row(<char*>keys + theirs.key_start, theirs.key_size, theirs.hash)
            for k in range(COLUMNS):
                mine.counts[k] += sign * theirs.counts[k]
            theirs += 1

    def blocks(self):
        """The rows as a run."""
        cdef SortKey* order = <SortKey*>resized(NULL, (self.row_count + 1) * sizeof(SortKey))
        cdef Packer packer = Packer()
        cdef int64_t counts[COLUMNS]
        cdef size_t number
        cdef int k
        try:
            self._sort(order)
            for number in range(self.row_count):
                if number + AHEAD < self.row_count:
                    __builtin_prefetch(order[number + AHEAD].row)
                    __builtin_prefetch(order[number + AHEAD].key)
                for k in range(COLUMNS):
                    counts[k] = order[number].row.counts[k]
                packer.add(<uint8_t*>order[number].key, order[number].row.key_size, counts)
            return packer.finish()
        finally:
            PyMem_Free(order)

    cdef void _sort(self, SortKey* order) noexcept nogil:
        cdef size_t number
        cdef SortKey* entry
        for number in range(self.row_count):
            entry = &order[number]
            entry.row = &self.rows[number]
            entry.key = self.keys + entry.row.key_start
            entry.head = head_of(<uint8_t*>entry.key, entry.row.key_size)
        qsort(order, self.row_count, sizeof(SortKey), compare)

    cdef Row* _row(self, const char* key, size_t size, uint32_t hash) except NULL:
        cdef Row* row
        if self.row_count == self.row_room:
            self._grow()
        cdef size_t mask = 2 * self.row_room - 1, slot = hash & mask
        while self.index[slot]:
            row = &self.rows[self.index[slot] - 1]
            if row.hash == hash and row.key_size == size:
                if not memcmp(self.keys + row.key_start, key, size):
                    return row
            slot = (slot + 1) & mask
        if self.key_size + size > self.key_room:
            self.keys = <char*>resized(self.keys, 2 * (self.key_size + size))
            self.key_room = 2 * (self.key_size + size)
        memcpy(self.keys + self.key_size, key, size)
        row = &self.rows[self.row_count]
        memset(row, 0, sizeof(Row))
        row.hash, row.key_start, row.key_size = hash, self.key_size, size
        self.key_size += size
        self.row_count += 1
        self.index[slot] = self.row_count
        return row

    cdef _grow(self):
        cdef size_t room = 2 * self.row_room or 1024, number, slot
        self.rows = <Row*>resized(self.rows, room * sizeof(Row))
        self.index = <uint32_t*>resized(self.index, 2 * room * sizeof(uint32_t))
        memset(self.index, 0, 2 * room * sizeof(uint32_t))
        self.row_room = room
        for number in range(self.row_count):
            slot = self.rows[number].hash & (2 * room - 1)
            while self.index[slot]:
                slot = (slot + 1) & (2 * room - 1)
            self.index[slot] = number + 1
