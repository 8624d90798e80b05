"""Count changes on their way into the store. Each word has a number, and a row's key is numbers.

Workers fill small tallies, the writer merges them into a large one, and a commit makes that a run.
"""

from cpython.bytearray cimport PyByteArray_Resize
from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport qsort
from libc.string cimport memchr, memcmp, memcpy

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


cdef struct Word:
    uint64_t head  # its first bytes, which settle most comparisons
    const uint8_t* text
    uint32_t size, number  # its size with the tab that ends it


cdef class Words:
    """Numbers them from 1 on."""

    cdef bytearray texts, starts
    cdef bytes slots  # each has 32 bits of a word's hash, and its number
    cdef uint32_t count

    def __init__(self):
        self.texts, self.starts, self.slots = bytearray(), bytearray(4), bytes(8 * 256)

    cdef inline Word word(self, uint32_t number) noexcept:
        cdef uint32_t* start = <uint32_t*><char*>self.starts + number - 1
        return Word(0, <uint8_t*><char*>self.texts + start[0], start[1] - start[0], number)

    cdef uint32_t number(self, const uint8_t* text, size_t size) except 0:
        cdef uint64_t hash = 0, mask = len(self.slots) // 8 - 1, at
        cdef uint64_t* slots = <uint64_t*><char*>self.slots
        for at in range(size):
            if text[at] <= 9:  # rows sort as their words do only if the tab sorts first
                raise ValueError("A word holds a tab or a control character.")
            hash = (hash ^ text[at]) * 0x9E3779B97F4A7C15ULL
        hash >>= 32
        at = hash & mask
        while slots[at]:
            if slots[at] >> 32 == hash:
                known = self.word(<uint32_t>slots[at])
                if known.size == size + 1 and not memcmp(known.text, text, size):
                    return known.number
            at = (at + 1) & mask
        if self.count == NUMBER:
            raise OverflowError("A tally has too many words.")
        cdef uint32_t end = len(self.texts) + size + 1
        memcpy(extended(self.texts, size + 1), text, size)
        self.texts[end - 1] = 9
        memcpy(extended(self.starts, 4), &end, 4)
        self.count += 1
        slots[at] = hash << 32 | self.count
        if 2 * self.count > mask:
            old, self.slots, mask = self.slots, bytes(4 * len(self.slots)), 4 * mask + 3
            slots = <uint64_t*><char*>self.slots
            for slot in (<uint64_t*><char*>old)[: (mask + 1) // 4]:
                at = slot >> 32 & mask
                while slot and slots[at]:
                    at = (at + 1) & mask
                slots[at] |= slot
        return self.count

    cdef bytes in_order(self):
        """With an empty one first"""
        cdef bytes memory = bytes((self.count + 1) * sizeof(Word))
        cdef Word* words = <Word*><char*>memory
        cdef uint32_t number, at
        for number in range(1, self.count + 1):
            words[number] = self.word(number)
            for at in range(8):
                words[number].head = words[number].head << 8 | (words[number].text[at] if at < words[number].size else 0)
        qsort(words + 1, self.count, sizeof(Word), compare)
        return memory


cdef int compare(const void* left, const void* right) noexcept nogil:
    cdef Word* a = <Word*>left
    cdef Word* b = <Word*>right
    return (a.head > b.head) - (a.head < b.head) or memcmp(a.text, b.text, min(a.size, b.size))


cdef inline char* extended(bytearray array, size_t more) except NULL:
    PyByteArray_Resize(array, len(array) + more)
    return <char*>array + len(array) - more


cdef class Tally:
    cdef Words words
    cdef bytes memory
    cdef Row* slots
    cdef size_t count, room

    def __init__(self):
        self.words = Words()

    def __len__(self):
        return self.count

    cpdef uint32_t number(self, str text) except 0:
        cdef Py_ssize_t size
        cdef const char* encoded = PyUnicode_AsUTF8AndSize(text, &size)
        return self.words.number(<const uint8_t*>encoded, size)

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
        return bytes(self.words.texts), self.rows()

    def merge(self, tuple packed, int sign=1):
        cdef bytearray rows = bytearray(packed[1])
        cdef Row* theirs = <Row*><char*>rows
        cdef size_t at, count = len(rows) // sizeof(Row)
        cdef int column
        cdef bytes texts = packed[0], numbers = bytes(4 * (texts.count(b"\t") + 1))
        cdef const uint8_t* text = texts
        cdef size_t words = len(numbers) // 4
        for at in range(1, words):
            end = <const uint8_t*>memchr(text, 9, len(texts))
            (<uint32_t*><char*>numbers)[at], text = self.words.number(text, end - text), end + 1
        renumber(theirs, count, numbers)
        self.reserve(count)
        for at in range(count):
            if at + AHEAD < count:
                __builtin_prefetch(&self.slots[self.slot_of(theirs[at + AHEAD].key, theirs[at + AHEAD].key[3])])
            mine = self.row(theirs[at].key)
            for column in range(COLUMNS):
                mine.counts[column] += sign * theirs[at].counts[column]

    def blocks(self):
        """The rows as a run. One whose key is too long for a block is left out."""
        cdef bytes in_order = self.words.in_order(), ranks = bytes(4 * (self.words.count + 1))
        cdef Word* words = <Word*><char*>in_order
        cdef bytes rows = self.rows(), spare = bytes(len(rows))
        cdef Row* ordered = <Row*><char*>rows
        cdef Packer packer = Packer()
        cdef uint8_t key[MAX_KEY + 2]
        cdef int64_t counts[COLUMNS]
        cdef size_t number, size, length
        cdef int at
        for number in range(<size_t>1, <size_t>self.words.count + <size_t>1):
            (<uint32_t*><char*>ranks)[words[number].number] = number
        renumber(ordered, self.count, ranks)
        for at in range(FIELDS - 1, -2, -1):
            if sort_by(<Row*><char*>rows, <Row*><char*>spare, self.count, at, max(self.words.count, 255)):
                rows, spare = spare, rows
        ordered = <Row*><char*>rows
        for number in range(self.count):
            key[0], size = ordered[number].key[0] >> LETTER, 1
            for at in range(FIELDS):
                if field := ordered[number].key[at] & NUMBER:
                    length = min(<size_t>words[field].size, MAX_KEY + 2 - size)
                    memcpy(key + size, words[field].text, length)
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


cdef renumber(Row* rows, size_t count, bytes new_numbers):
    cdef uint32_t* numbers = <uint32_t*><char*>new_numbers
    cdef size_t at
    cdef int field
    for at in range(count):
        for field in range(FIELDS):
            rows[at].key[field] = rows[at].key[field] & ~NUMBER | numbers[rows[at].key[field] & NUMBER]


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
