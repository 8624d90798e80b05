"""Count changes on their way into the store. Each word has a number, and a row's key is numbers.

Workers fill small tallies, the writer merges them into a large one, and a commit makes that a run.
"""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy

from ppstream.store.rows cimport COLUMNS, MAX_KEY, Packer

cdef extern from *:
    void __builtin_prefetch(const void*) noexcept nogil

cdef enum:
    AHEAD = 8  # rows; most of the time goes into waiting for memory, so it is asked for early
    FIELDS = 4  # of a key
    LETTER = 24  # the table's letter lies above so many bits of the first field
    NUMBER = (1 << LETTER) - 1


cdef struct Row:
    uint32_t key[FIELDS]  # 0 beyond its end
    int32_t counts[COLUMNS]  # of one commit; the stored sums have no limit


cdef struct Change:
    uint32_t key[3]
    int32_t amount  # times 4, plus the column


cdef class Tally:
    cdef dict numbers  # of each word, from 1 on
    cdef bytes memory
    cdef Row* slots
    cdef size_t count, room

    def __init__(self):
        self.numbers = {}

    def __len__(self):
        return self.count

    cpdef uint32_t number(self, str text) except 0:
        found = self.numbers.setdefault(text, len(self.numbers) + 1)
        if found > NUMBER:
            raise OverflowError("A tally has too many words.")
        return found

    def add(self, table, tuple key, change, /):
        cdef uint32_t numbers[FIELDS]
        cdef int at
        if type(change) is not table.row or not 0 < len(key) <= FIELDS:
            raise TypeError(f"{key!r}: {change!r} is no row of the table {table.name}")
        for at in range(FIELDS):
            numbers[at] = self.number(key[at]) if at < len(key) else 0
        numbers[0] |= <uint32_t>ord(<str>table.letter) << LETTER
        self.reserve(1)
        cdef Row* row = self.row(numbers)
        for at in range(len(<tuple>change)):
            row.counts[at] += <int32_t>(<tuple>change)[at]

    def add_all(self, bytes packed):
        """Changes as `pipeline/ledger.py` writes them"""
        cdef Change* changes = <Change*><char*>packed
        cdef size_t at, count = len(packed) // sizeof(Change)
        self.reserve(count)
        for at in range(count):
            if at + AHEAD < count:
                __builtin_prefetch(&self.slots[self.slot_of(changes[at + AHEAD].key, 0)])
            key = changes[at].key
            self.row([key[0], key[1], key[2], 0]).counts[changes[at].amount & 3] += changes[at].amount >> 2

    def packed(self):
        """The words and the rows, for `merge` in another process"""
        return "\t".join(self.numbers), self.rows()

    def merge(self, tuple packed, int sign=1):
        cdef bytearray rows = bytearray(packed[1])
        cdef Row* theirs = <Row*><char*>rows
        cdef size_t at, count = len(rows) // sizeof(Row)
        cdef int column
        renumber(theirs, count, [self.number(text) for text in packed[0].split("\t")])
        self.reserve(count)
        for at in range(count):
            if at + AHEAD < count:
                __builtin_prefetch(&self.slots[self.slot_of(theirs[at + AHEAD].key, theirs[at + AHEAD].key[3])])
            mine = self.row(theirs[at].key)
            for column in range(COLUMNS):
                mine.counts[column] += sign * theirs[at].counts[column]

    def blocks(self):
        """The rows as a run. One whose key is too long for a block is left out."""
        cdef list words = sorted(self.numbers), ranks = [0] * len(words)
        for rank, word in enumerate(words, 1):
            ranks[self.numbers[word] - 1] = rank
        # Rows sort as their words do only if a tab, which parts those, sorts before all in them.
        cdef bytes texts = "\t".join([*words, ""]).encode(), starts = starts_of(texts, len(words))
        cdef const uint32_t* start = <uint32_t*><char*>starts
        cdef bytes rows = self.rows(), spare = bytes(len(rows))
        cdef Row* ordered = <Row*><char*>rows
        cdef Packer packer = Packer()
        cdef uint8_t key[MAX_KEY + 2]
        cdef int64_t counts[COLUMNS]
        cdef size_t number, size, length
        cdef int at
        renumber(ordered, self.count, ranks)
        for at in range(FIELDS - 1, -2, -1):
            if sort_by(<Row*><char*>rows, <Row*><char*>spare, self.count, at, max(len(words), 255)):
                rows, spare = spare, rows
        ordered = <Row*><char*>rows
        for number in range(self.count):
            key[0], size = ordered[number].key[0] >> LETTER, 1
            for at in range(FIELDS):
                if field := ordered[number].key[at] & NUMBER:
                    length = min(start[field] - start[field - 1], MAX_KEY + 2 - size)
                    memcpy(key + size, <char*>texts + start[field - 1], length)
                    size += length
            for at in range(COLUMNS):
                counts[at] = ordered[number].counts[at]
            packer.add(key, size - 1, counts)
        return packer.finish()

    cdef bytes rows(self):
        cdef bytes rows = bytes(self.count * sizeof(Row))
        cdef Row* row = <Row*><char*>rows
        cdef size_t slot
        for slot in range(self.room):
            if self.slots[slot].key[0]:
                row[0], row = self.slots[slot], row + 1
        return rows

    cdef inline size_t slot_of(self, const uint32_t* key, uint64_t last) noexcept:
        cdef uint64_t hash = (<uint64_t>key[0] << 32 | key[1]) * 0xD6E8FEB86659FD93ULL
        hash = (hash ^ hash >> 32 ^ (last << 32 | key[2])) * 0x9E3779B97F4A7C15ULL
        return hash >> 32 & self.room - 1

    cdef inline Row* row(self, const uint32_t* key) noexcept:
        cdef size_t slot = self.slot_of(key, key[3])
        while memcmp(self.slots[slot].key, key, sizeof(self.slots.key)):
            if not self.slots[slot].key[0]:
                memcpy(self.slots[slot].key, key, sizeof(self.slots.key))
                self.count += 1
                break
            slot = (slot + 1) & (self.room - 1)
        return &self.slots[slot]

    cdef reserve(self, size_t more):
        if 4 * (self.count + more) <= 3 * self.room:
            return
        cdef bytes old = self.memory
        cdef Row* rows = self.slots
        cdef size_t slot, before = self.room, room = max(self.room, <size_t>256)
        while 4 * (self.count + more) > 3 * room:
            room *= 4 if room < 1 << 18 else 2
        self.memory = bytes(room * sizeof(Row))
        self.slots, self.room, self.count = <Row*><char*>self.memory, room, 0
        for slot in range(before):
            if rows[slot].key[0]:
                self.row(rows[slot].key)[0] = rows[slot]


cdef renumber(Row* rows, size_t count, list new_numbers):
    cdef bytes memory = bytes((len(new_numbers) + 1) * sizeof(uint32_t))
    cdef uint32_t* numbers = <uint32_t*><char*>memory
    cdef size_t at
    cdef int field
    for at in range(<size_t>len(new_numbers)):
        numbers[at + 1] = new_numbers[at]
    for at in range(count):
        for field in range(FIELDS):
            rows[at].key[field] = rows[at].key[field] & ~NUMBER | numbers[rows[at].key[field] & NUMBER]


cdef bytes starts_of(bytes texts, size_t count):
    """Of each word, and the end of the last"""
    cdef bytes memory = bytes((count + 1) * sizeof(uint32_t))
    cdef size_t at, found = 0
    for at in range(<size_t>len(texts)):
        if (<uint8_t*><char*>texts)[at] <= 9:
            if texts[at] != 9 or found == count:
                raise ValueError("A word holds a tab or a control character.")
            found += 1
            (<uint32_t*><char*>memory)[found] = at + 1
    return memory


cdef bint sort_by(Row* rows, Row* out, size_t count, int field, size_t largest) except -1:
    """A stable counting sort by one field, or with -1 by the letter. False if it has no effect."""
    cdef bytes memory = bytes((largest + 2) * sizeof(uint32_t))
    cdef uint32_t* places = <uint32_t*><char*>memory
    cdef int shift = LETTER if field < 0 else 0
    cdef size_t at
    field = max(field, 0)
    for at in range(count):
        places[(rows[at].key[field] >> shift & NUMBER) + 1] += 1
    if places[1] == count:
        return False
    for at in range(largest):
        places[at + 1] += places[at]
    for at in range(count):
        place = &places[rows[at].key[field] >> shift & NUMBER]
        out[place[0]] = rows[at]
        place[0] += 1
    return True
