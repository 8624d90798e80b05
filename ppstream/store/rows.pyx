# cython: cdivision=True
"""Sorted rows of counts: packed into blocks, looked up, and added up across runs.

docs/store-format.md has the layout of a block. Whoever fetches one has checked it, but no bytes
can make the decoder leave its buffers.
"""

from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize, PyBytes_GET_SIZE
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.string cimport memcmp, memcpy, memset

cdef extern from *:
    void __builtin_prefetch(const void*) noexcept nogil
    uint64_t __builtin_bswap64(uint64_t) noexcept nogil
    ctypedef unsigned long long Head "unsigned __int128"

cdef enum:
    GROUP = 16  # rows; the first of them has its whole key
    MOST_GROUPS = 511  # of a block: a slot names one in 9 bits
    MOST_ROWS = MOST_GROUPS * GROUP
    TAG_BITS = 7  # of the hash, in the rest of a slot
    TRAILER = 6  # bytes


cdef struct Cursor:
    const uint8_t* at
    const uint8_t* end
    int size  # of the key
    int64_t counts[COLUMNS]
    uint8_t key[256 + MAX_KEY]


cdef inline uint64_t read_number(Cursor* cursor) noexcept:
    cdef uint64_t number = 0
    cdef int shift = 0
    cdef uint8_t byte
    while cursor.at < cursor.end:
        byte, cursor.at = cursor.at[0], cursor.at + 1
        number, shift = number | <uint64_t>(byte & 127) << (shift & 63), shift + 7
        if byte < 128:
            break
    return number


cdef inline uint8_t* write_number(uint8_t* to, uint64_t number) noexcept:
    while number > 127:
        to[0], to, number = number & 127 | 128, to + 1, number >> 7
    to[0] = number
    return to + 1


cdef inline bint read_row(Cursor* cursor) noexcept:
    if cursor.at >= cursor.end:
        return False
    cdef int shared = cursor.at[0], column
    cursor.at += 1
    cdef uint64_t sizes = read_number(cursor), number
    cdef size_t rest = min(sizes >> 2, <size_t>MAX_KEY, <size_t>(cursor.end - cursor.at))
    memcpy(cursor.key + shared, cursor.at, rest)
    cursor.at, cursor.size = cursor.at + rest, shared + rest
    for column in range(COLUMNS):
        number = read_number(cursor) if column <= <int>(sizes & 3) else 0
        cursor.counts[column] = <int64_t>(number >> 1) ^ -<int64_t>(number & 1)
    return True


cdef inline int order(const uint8_t* a, Py_ssize_t a_size, const uint8_t* b, Py_ssize_t b_size) noexcept:
    return memcmp(a, b, min(a_size, b_size)) or <int>(a_size - b_size)


cdef inline const uint8_t* text(bytes key) noexcept:
    return <const uint8_t*>PyBytes_AS_STRING(key)


cdef inline int order_to(const uint8_t* key, Py_ssize_t size, bytes other) noexcept:
    return order(key, size, text(other), PyBytes_GET_SIZE(other))


cdef inline Head head_of(const uint8_t* key, Py_ssize_t size) noexcept:
    """Its first bytes as a number, which settles most comparisons."""
    cdef uint64_t halves[2]
    halves[0] = halves[1] = 0
    memcpy(halves, key, min(size, 16))
    return <Head>__builtin_bswap64(halves[0]) << 64 | __builtin_bswap64(halves[1])


cdef inline uint64_t hash_of(const uint8_t* key, Py_ssize_t size) noexcept:
    """FNV-1a, and one more round to spread the last byte"""
    cdef uint64_t hash = 0xCBF29CE484222325ULL
    cdef Py_ssize_t at
    for at in range(size):
        hash = (hash ^ key[at]) * 0x100000001B3ULL
    return (hash ^ hash >> 32) * 0x9E3779B97F4A7C15ULL


cdef inline int slot_of(uint64_t hash, int slots) noexcept:
    return (hash >> 40) * slots >> 24


cdef inline int tag_of(uint64_t hash) noexcept:
    return hash >> 32 & (1 << TAG_BITS) - 1


cdef inline int short_at(const uint8_t* shorts, int number) noexcept:
    cdef uint16_t value
    memcpy(&value, shorts + 2 * number, 2)
    return value


cdef inline void set_short(uint8_t* shorts, int number, uint16_t value) noexcept:
    memcpy(shorts + 2 * number, &value, 2)


cdef class Packer:
    """Takes rows in the order of their keys. A row of zeros is left out."""

    def __cinit__(self):
        self.full = []

    cdef int add(self, const uint8_t* key, int size, const int64_t* counts) except -1:
        cdef int width = COLUMNS, shared = 0, column
        while width and not counts[width - 1]:
            width -= 1
        if not width or size > MAX_KEY:
            return 0
        cdef int most = min(size, self.key_size, 255) if self.rows % GROUP else 0
        while shared < most and key[shared] == self.key[shared]:
            shared += 1
        self.data[self.size] = shared
        cdef uint8_t* to = write_number(self.data + self.size + 1, (size - shared) << 2 | width - 1)
        memcpy(to, key + shared, size - shared)
        memcpy(self.key + shared, key + shared, size - shared)
        to += size - shared
        for column in range(width):
            to = write_number(to, <uint64_t>counts[column] << 1 ^ <uint64_t>(counts[column] >> 63))
        self.size, self.key_size, self.rows = to - self.data, size, self.rows + 1
        if self.size >= BLOCK_BYTES or self.rows == MOST_ROWS:
            self.finish()
        return 0

    cdef list finish(self):
        """Each block so far: its last key, and its rows."""
        if self.rows:
            self.full.append((self.key[:self.key_size], self.data[:self.size]))
            self.size = self.rows = 0
        return self.full


def packed(rows):
    """Keys with their counts, in the order of the keys, as blocks."""
    cdef Packer packer = Packer()
    cdef int64_t counts[COLUMNS]
    cdef bytes key
    cdef int column
    for key, row in rows:
        for column in range(COLUMNS):
            counts[column] = row[column] if column < len(row) else 0
        packer.add(text(key), len(key), counts)
        while packer.full:
            yield packer.full.pop()
    yield from packer.finish()


def indexed(bytes rows):
    """The rows of a block, followed by where each group begins and a hash table of the groups."""
    cdef Cursor cursor
    cdef uint64_t hashes[MOST_ROWS]
    cdef uint16_t groups[MOST_GROUPS]
    cdef int size = len(rows), count = 0, row, slot
    cursor.at, cursor.end = text(rows), text(rows) + size
    while cursor.at < cursor.end and count < MOST_ROWS:
        if not count % GROUP:
            groups[count // GROUP] = cursor.at - text(rows)
        read_row(&cursor)
        hashes[count], count = hash_of(cursor.key, cursor.size), count + 1
    cdef int group_count = (count + GROUP - 1) // GROUP, slot_count = count * 4 // 3 + 1
    cdef bytes block = PyBytes_FromStringAndSize(NULL, size + 2 * (group_count + slot_count) + TRAILER)
    cdef uint8_t* slots = <uint8_t*>text(block) + size + 2 * group_count
    memcpy(<uint8_t*>text(block), text(rows), size)
    memcpy(slots - 2 * group_count, groups, 2 * group_count)
    memset(slots, 0, 2 * slot_count)
    for row in range(count):
        slot = slot_of(hashes[row], slot_count)
        while short_at(slots, slot):
            slot = slot + 1 if slot + 1 < slot_count else 0
        set_short(slots, slot, (row // GROUP + 1) << TAG_BITS | tag_of(hashes[row]))
    set_short(slots, slot_count, group_count)
    set_short(slots, slot_count + 1, slot_count)
    set_short(slots, slot_count + 2, size)
    return block


cdef Block block_in(data) except *:
    """Whoever asks must keep the memory in place."""
    cdef Py_buffer view
    PyObject_GetBuffer(data, &view, PyBUF_SIMPLE)
    cdef const uint8_t* rows = <const uint8_t*>view.buf
    cdef const uint8_t* end = rows + view.len - TRAILER
    PyBuffer_Release(&view)
    cdef Block block = Block(rows, short_at(end, 2), short_at(end, 0), short_at(end, 1))
    if block.size + 2 * (block.groups + block.slots) != end - rows:
        raise ValueError("This is no block of rows.")
    return block


cdef inline const uint8_t* slots_of(Block* block) noexcept:
    return block.rows + block.size + 2 * block.groups


cdef inline void enter_group(Cursor* cursor, Block* block, int group) noexcept:
    cursor.at = block.rows + short_at(block.rows + block.size, group)
    cursor.end = block.rows + block.size


cdef inline bint seek_row(Cursor* cursor, const uint8_t* key, size_t size) noexcept:
    """Reads the key's row, if the group has it. The rows before it are skipped, not decoded."""
    cdef const uint8_t* start
    cdef size_t matched = 0, shared, rest
    cdef int row, numbers
    for row in range(GROUP):
        if cursor.at >= cursor.end:
            break
        start, shared, cursor.at = cursor.at, cursor.at[0], cursor.at + 1
        sizes = read_number(cursor)
        rest = min(sizes >> 2, <size_t>(cursor.end - cursor.at))
        if shared <= matched:  # else it differs from the key where the row before it did
            matched = shared
            while matched < min(size, shared + rest) and cursor.at[matched - shared] == key[matched]:
                matched += 1
            if matched == size == shared + rest:
                cursor.at = start
                return read_row(cursor)
        cursor.at, numbers = cursor.at + rest, (sizes & 3) + 1
        while numbers and cursor.at < cursor.end:
            numbers, cursor.at = numbers - (cursor.at[0] < 128), cursor.at + 1
    return False


cdef inline int next_group(Block* block, uint64_t hash, int* probes) noexcept:
    """The next that may have a key, after so many slots have been tried; -1 if there is none."""
    cdef int slot, entry
    while probes[0] < block.slots:
        slot, probes[0] = slot_of(hash, block.slots) + probes[0], probes[0] + 1
        entry = short_at(slots_of(block), slot if slot < block.slots else slot - block.slots)
        if not entry:
            break
        if entry & (1 << TAG_BITS) - 1 == tag_of(hash) and 0 < entry >> TAG_BITS <= block.groups:
            return (entry >> TAG_BITS) - 1
    return -1


cdef class Run:
    """Blocks in the order of their keys. It remembers where those lie that have been fetched."""

    cdef object name
    cdef list last_keys, kept
    cdef Head* heads  # of the last keys
    cdef Block* blocks
    cdef int size

    def __cinit__(self, name, last_keys):
        self.name, self.last_keys, self.kept, self.size = name, list(last_keys), [], len(last_keys)
        self.heads = <Head*>PyMem_Malloc(self.size * sizeof(Head))
        self.blocks = <Block*>PyMem_Malloc(self.size * sizeof(Block))
        if not self.heads or not self.blocks:
            raise MemoryError
        cdef int number
        for number in range(self.size):
            key = self.last_keys[number]
            self.heads[number], self.blocks[number].rows = head_of(text(key), len(key)), NULL

    def __dealloc__(self):
        PyMem_Free(self.heads)
        PyMem_Free(self.blocks)

    cdef int number_of(self, const uint8_t* key, Py_ssize_t size, Head head) noexcept:
        """Of the first block that does not end before the key"""
        cdef int low = 0, count = self.size, half
        while count > 1:  # without a branch, which could not be predicted
            half = count // 2
            low, count = low + half * (self.heads[low + half - 1] < head), count - half
        low += count > 0 and self.heads[low] < head
        if low == self.size or self.heads[low] != head:
            return low
        cdef int high = self.size
        while low < high:
            half = (low + high) // 2
            if self.heads[half] == head and order_to(key, size, <bytes>self.last_keys[half]) > 0:
                low = half + 1
            else:
                high = half
        return low

    cdef Block* block(self, int number, fetch) except NULL:
        if not self.blocks[number].rows:
            data = fetch(self.name, number)
            self.blocks[number] = block_in(data)
            if type(data) is bytes:
                self.kept.append(data)
        return &self.blocks[number]


cdef class Rows:
    """The sum of some runs. Of each, only the keys from its start on count.

    `fetch` gives an indexed block by its run's name and its number: as bytes, or as a view of
    memory that stays as it is whenever that run is part of open rows.
    """

    def __init__(self, list runs, list starts, fetch):
        self.runs, self.starts, self.fetch, self.is_open = runs, starts, fetch, True

    def close(self):
        self.runs, self.starts, self.fetch, self.is_open = [], [], None, False

    def get(self, bytes key):
        """An absent row reads as zeros."""
        cdef Search search = Search(text(key), len(key), [0, 0, 0, 0])
        self.find(&search, 1)
        return search.counts[0], search.counts[1], search.counts[2], search.counts[3]

    def first_counts(self, list keys):
        """Of the row of each key. For many keys at random, it is far quicker than `get`."""
        cdef Search searches[AHEAD]
        cdef list found = []
        cdef int start, at, count
        for start in range(0, len(keys), AHEAD):
            count = min(len(keys) - start, AHEAD)
            for at in range(count):
                searches[at] = Search(text(keys[start + at]), len(keys[start + at]), [0, 0, 0, 0])
            self.find(searches, count)
            for at in range(count):
                found.append(searches[at].counts[0])
        return found

    def scan(self, bytes prefix):
        """The keys that begin so, with their counts."""
        cdef Merger merger = Merger(self, prefix, prefix, len(prefix) <= 1)
        while merger.advance():
            counts = merger.counts[0], merger.counts[1], merger.counts[2], merger.counts[3]
            yield merger.key[:merger.size], counts

    def blocks(self, bytes prefix, bytes start=b""):
        """The same from a key on, packed. Equal rows give equal bytes."""
        cdef Merger merger = Merger(self, prefix, max(prefix, start), True)
        cdef Packer packer = Packer()
        while merger.advance():
            packer.add(merger.key, merger.size, merger.counts)
            if packer.full:
                yield packer.full.pop()
        yield from packer.finish()

    cdef int find(self, Search* searches, int count) except -1:
        """Adds to the counts of up to `AHEAD` keys. Each pass asks for what the next one reads."""
        cdef uint64_t hashes[AHEAD]
        cdef Head heads[AHEAD]
        cdef Block* blocks[AHEAD]
        cdef int groups[AHEAD]
        cdef int probes[AHEAD]
        cdef Cursor cursor
        cdef Run run
        cdef bytes start
        cdef int at, number
        require_open(self)
        for at in range(count):
            hashes[at], heads[at] = hash_of(searches[at].key, searches[at].size), head_of(searches[at].key, searches[at].size)
        for index in range(len(self.runs)):
            run, start = self.runs[index], self.starts[index]
            for at in range(count):
                number, blocks[at] = run.number_of(searches[at].key, searches[at].size, heads[at]), NULL
                if number < run.size and not (start and order_to(searches[at].key, searches[at].size, start) < 0):
                    blocks[at] = run.block(number, self.fetch)
                    __builtin_prefetch(slots_of(blocks[at]) + 2 * slot_of(hashes[at], blocks[at].slots))
            for at in range(count):
                probes[at] = 0
                groups[at] = next_group(blocks[at], hashes[at], &probes[at]) if blocks[at] else -1
                if groups[at] >= 0:
                    __builtin_prefetch(blocks[at].rows + blocks[at].size + 2 * groups[at])
            for at in range(count):
                if groups[at] >= 0:
                    enter_group(&cursor, blocks[at], groups[at])
                    for number in range(3):
                        __builtin_prefetch(cursor.at + 64 * number)
            for at in range(count):
                while groups[at] >= 0:
                    enter_group(&cursor, blocks[at], groups[at])
                    if seek_row(&cursor, searches[at].key, searches[at].size):
                        for number in range(COLUMNS):
                            searches[at].counts[number] += cursor.counts[number]
                        break
                    groups[at] = next_group(blocks[at], hashes[at], &probes[at])
        return 0


cdef inline int require_open(Rows rows) except -1:
    if not rows.is_open:
        raise ValueError("These rows belong to a snapshot that has ended.")
    return 0


cdef struct Reader:
    Cursor cursor
    int run, number  # of its block


cdef class Merger:
    """Walks through all runs at once. A long walk fetches each block anew, and keeps none."""

    cdef Rows rows
    cdef bytes prefix
    cdef list held  # on a long walk, each run's present block
    cdef Reader* readers
    cdef int count  # of those that have rows left
    cdef uint8_t key[256 + MAX_KEY]
    cdef int size
    cdef int64_t counts[COLUMNS]

    def __cinit__(self, Rows rows, bytes prefix, bytes first, bint is_long):
        require_open(rows)
        self.rows, self.prefix, self.held = rows, prefix, [None] * len(rows.runs) if is_long else None
        self.readers = <Reader*>PyMem_Malloc(len(rows.runs) * sizeof(Reader))
        if not self.readers:
            raise MemoryError
        for run in range(len(rows.runs)):
            self.readers[self.count].run = run
            self.count += self.seek(&self.readers[self.count], max(first, rows.starts[run]))

    def __dealloc__(self):
        PyMem_Free(self.readers)

    cdef bint advance(self) except -1:
        """To the next row that does not add up to zeros"""
        cdef Cursor* least
        cdef Cursor* cursor
        cdef int at, column
        require_open(self.rows)
        while self.count:
            least = &self.readers[0].cursor
            for at in range(1, self.count):
                cursor = &self.readers[at].cursor
                if order(cursor.key, cursor.size, least.key, least.size) < 0:
                    least = cursor
            self.size = least.size
            memcpy(self.key, least.key, least.size)
            memset(self.counts, 0, sizeof(self.counts))
            for at in range(self.count - 1, -1, -1):
                cursor = &self.readers[at].cursor
                if cursor.size == self.size and not memcmp(cursor.key, self.key, self.size):
                    for column in range(COLUMNS):
                        self.counts[column] += cursor.counts[column]
                    if not (self.step(&self.readers[at]) and self.has_prefix(cursor)):
                        self.count -= 1
                        self.readers[at] = self.readers[self.count]
            if self.counts[0] or self.counts[1] or self.counts[2] or self.counts[3]:
                return True
        return False

    cdef bint has_prefix(self, Cursor* cursor) noexcept:
        cdef Py_ssize_t size = PyBytes_GET_SIZE(self.prefix)
        return cursor.size >= size and not memcmp(cursor.key, text(self.prefix), size)

    cdef bint seek(self, Reader* reader, bytes key) except -1:
        cdef Run run = <Run>self.rows.runs[reader.run]
        cdef Cursor* cursor = &reader.cursor
        reader.number = run.number_of(text(key), len(key), head_of(text(key), len(key)))
        if reader.number == run.size:
            return False
        cdef Block block = self.block(reader)
        cdef int low = 0, high = block.groups, middle
        while high - low > 1:
            middle = (low + high) // 2
            enter_group(cursor, &block, middle)
            if read_row(cursor) and order_to(cursor.key, cursor.size, key) <= 0:
                low = middle
            else:
                high = middle
        enter_group(cursor, &block, low)
        while self.step(reader):
            if order_to(cursor.key, cursor.size, key) >= 0:
                return self.has_prefix(cursor)
        return False

    cdef bint step(self, Reader* reader) except -1:
        cdef Block block
        while not read_row(&reader.cursor):
            reader.number += 1
            if reader.number == (<Run>self.rows.runs[reader.run]).size:
                return False
            block = self.block(reader)
            enter_group(&reader.cursor, &block, 0)
        return True

    cdef Block block(self, Reader* reader) except *:
        cdef Run run = <Run>self.rows.runs[reader.run]
        if self.held is None:
            return run.block(reader.number, self.rows.fetch)[0]
        self.held[reader.run] = self.rows.fetch(run.name, reader.number)
        return block_in(self.held[reader.run])
