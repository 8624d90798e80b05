"""The records that `batch.py` writes, and what the kernels' hash tables share."""

from libc.stdint cimport int64_t, uint64_t

cdef extern from *:
    void __builtin_prefetch(const void*) noexcept nogil

cdef enum:
    MOST_KEYS = 2  # of a word: its lemma, and its head or class

cdef enum Kind:
    NOUN, VERB, ADJECTIVE, PRONOUN


cdef struct Lexeme:
    int64_t number  # in the batch's list
    int64_t size
    int64_t symbols[MOST_KEYS]  # by depth: the most general key comes first
    int64_t has_class


cdef struct PP:
    int64_t options
    Lexeme preposition, object
    int64_t vectors[3]  # of the PP's noun, the verb, and the noun before it
    int64_t features_end


cdef struct Option:
    int64_t kind
    Lexeme counted
    int64_t vector
    int64_t features_end


cdef inline uint64_t mixed(uint64_t hash, uint64_t value) noexcept:
    hash = (hash * 0xD6E8FEB86659FD93ULL + value) * 0x9E3779B97F4A7C15ULL
    return hash ^ hash >> 29
