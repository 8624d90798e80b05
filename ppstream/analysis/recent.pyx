"""A bounded cache by text, which looks up a sentence's chunks without making strings of them.

A key is one text or two, and is known by a 64-bit hash, seeded anew in each process. No Python
code runs while the table is being changed, so threads can share it.
"""

cimport cython
from cpython.ref cimport Py_INCREF, Py_XDECREF, PyObject
from libc.stdint cimport uint64_t

from ppstream.memory import large_table

cdef extern from *:
    void __builtin_prefetch(const void*) noexcept nogil

cdef enum:
    WAYS = 4  # slots in a bucket. What is used moves forward, and the last one is dropped.
    HUGE_PAGE = 1 << 21
    AHEAD = 64  # chunks whose waits for memory overlap

cdef uint64_t SEED = <uint64_t><long long>hash(__name__)


cdef struct Slot:
    uint64_t hash
    PyObject* value


cdef inline uint64_t grow(uint64_t hash, uint64_t letter) noexcept:
    return (hash ^ hash >> 32 ^ letter) * 0x9E3779B97F4A7C15ULL


cdef inline uint64_t hash_of(str text, str more) noexcept:
    cdef uint64_t hash = SEED
    for letter in text:
        hash = grow(hash, letter)
    if more:
        hash = grow(hash, 0x110000)  # no letter
        for letter in more:
            hash = grow(hash, letter)
    return hash


@cython.final
@cython.no_gc
cdef class Recent:
    cdef object memory
    cdef Slot* slots
    cdef uint64_t buckets

    def __cinit__(self, size_t size):
        self.memory = large_table((size * sizeof(Slot) - 1 | HUGE_PAGE - 1) + 1)
        cdef unsigned char[::1] table = self.memory
        self.slots, self.buckets = <Slot*>&table[0], size // WAYS

    def __dealloc__(self):
        for at in range(self.buckets * WAYS):
            Py_XDECREF(self.slots[at].value)

    cdef inline Slot* bucket(self, uint64_t hash) noexcept:
        return self.slots + ((hash >> 32) * self.buckets >> 32) * WAYS

    cdef inline PyObject* find(self, uint64_t hash) noexcept:
        slots = self.bucket(hash)
        for way in range(WAYS):
            if slots[way].hash == hash:
                ahead = max(way - 1, 0)
                slots[way], slots[ahead] = slots[ahead], slots[way]
                return slots[ahead].value
        return NULL

    def get(self, str text not None, str more not None="", /):
        value = self.find(hash_of(text, more))
        return <object>value if value else None

    def put(self, str text not None, value, str more not None="", /):
        hash = hash_of(text, more)
        slots = self.bucket(hash)
        dropped = slots[WAYS - 1].value
        for way in range(WAYS - 1, 0, -1):
            slots[way] = slots[way - 1]
        Py_INCREF(value)
        slots[0] = Slot(hash, <PyObject*>value)
        Py_XDECREF(dropped)

    def chunks(self, str sentence not None):
        """For each chunk between spaces its value, or else its text.

        A comma after a letter, which a sixth of all distinct chunks have, follows apart as None.
        """
        cdef Slot[AHEAD] wanted
        cdef Py_ssize_t[AHEAD] starts, ends
        cdef Py_ssize_t k, count, end, start = 0, size = len(sentence)
        cdef uint64_t hash, shorter
        found = []
        while start <= size:
            count = 0
            while start <= size and count < AHEAD:
                end, hash, shorter = start, SEED, SEED
                while end < size and sentence[end] != " ":
                    end, hash, shorter = end + 1, grow(hash, sentence[end]), hash
                starts[count], ends[count], wanted[count].hash = start, end, hash
                if end - start > 1 and sentence[end - 1] == "," and sentence[end - 2].isalpha():
                    ends[count], wanted[count].hash = end - 1, shorter
                __builtin_prefetch(self.bucket(wanted[count].hash))
                start, count = end + 1, count + 1
            for k in range(count):
                wanted[k].value = self.find(wanted[k].hash)
                __builtin_prefetch(wanted[k].value)
                __builtin_prefetch(<char*>wanted[k].value + 56)
            for k in range(count):
                value = wanted[k].value
                found.append(<object>value if value else sentence[starts[k] : ends[k]])
                if ends[k] < size and sentence[ends[k]] == ",":
                    found.append(None)
        return found
