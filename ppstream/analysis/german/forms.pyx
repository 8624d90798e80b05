"""A hash table from a part of the dictionary and a form to a 16-bit number.

It keeps 57 bits of a key's hash and not the key, so one in 10^11 unknown forms passes for a known
one. Packed, it is a byte for each bucket's size, and then the records in the buckets' order.
"""

from libc.stdint cimport uint32_t, uint64_t

cdef extern from *:
    void __builtin_prefetch(const void*) noexcept nogil

cdef enum:
    SHIFT = 47  # a hash's top bits are its bucket
    BUCKETS = 1 << 64 - SHIFT
    RECORD = 7  # bytes: five of the check, two of the number
    LONGEST = 100  # letters, of a form


cdef inline uint64_t grow(uint64_t hash, Py_UCS4 letter) noexcept:
    hash = (hash ^ <uint64_t>letter) * 0x9E3779B97F4A7C15ULL
    return hash ^ hash >> 32


cdef inline uint64_t hash_of(str form) noexcept:
    cdef uint64_t hash = 1
    for letter in reversed(form):  # so that each ending's hash is a step on the way
        hash = grow(hash, letter)
    return hash


cdef inline uint32_t marks_of(uint64_t check) noexcept:
    return 1U << (check & 31) | 1U << (check >> 5 & 31)


def pack_forms(dict numbers):
    buckets = [[] for _ in range(BUCKETS)]
    for (part, form), number in numbers.items():
        record = grow(hash_of(form), part) & 0xFFFFFFFFFFULL | number << 40
        buckets[hash_of(form) >> SHIFT].append(record.to_bytes(RECORD, "little"))
    return bytes(map(len, buckets)) + b"".join(map(b"".join, buckets))


cdef class Forms:
    cdef bytes packed
    # Each bucket's start, and two bits of each check in it, which spare most misses the records
    cdef uint32_t buckets[BUCKETS + 1][2]

    def __init__(self, bytes packed not None):
        cdef const unsigned char* data = packed
        cdef int k, at = BUCKETS
        if len(packed) != BUCKETS + RECORD * sum(packed[:BUCKETS]):
            raise ValueError("the dictionary's file is damaged")
        self.packed, self.buckets[0][0] = packed, at
        for k in range(BUCKETS):
            for _ in range(data[k]):
                self.buckets[k][1] |= marks_of(data[at] | data[at + 1] << 8)
                at += RECORD
            self.buckets[k + 1][0] = at

    cdef int _find(self, uint64_t hash, Py_UCS4 part) noexcept:
        cdef uint64_t check = grow(hash, part) & 0xFFFFFFFFFFULL, k = hash >> SHIFT, record
        if not marks_of(check) & ~self.buckets[k][1]:
            for record in range((self.buckets[k + 1][0] - self.buckets[k][0]) // <uint32_t>RECORD):
                at = <const unsigned char*>self.packed + self.buckets[k][0] + record * RECORD
                if at[0] | at[1] << 8 | at[2] << 16 | <uint64_t>at[3] << 24 | <uint64_t>at[4] << 32 == check:
                    return at[5] | at[6] << 8
        return -1

    def number(self, Py_UCS4 part, str form not None):
        """-1 for an unknown form."""
        return self._find(hash_of(form), part)

    def starts(self, Py_UCS4 part, str word not None):
        """Where the word's endings start that are forms, in rising order."""
        cdef uint64_t hashes[LONGEST + 1]
        cdef Py_ssize_t k, size = len(word), longest = min(size, LONGEST)
        hashes[0] = 1
        for k in range(1, longest + 1):
            hashes[k] = grow(hashes[k - 1], word[size - k])
            __builtin_prefetch(self.buckets[hashes[k] >> SHIFT])
        for k in range(1, longest + 1):
            if not marks_of(grow(hashes[k], part)) & ~self.buckets[hashes[k] >> SHIFT][1]:
                __builtin_prefetch(<const char*>self.packed + self.buckets[hashes[k] >> SHIFT][0])
        return [size - k for k in range(longest, 0, -1) if self._find(hashes[k], part) >= 0]
