from libc.stdint cimport uint8_t, uint32_t

cdef enum:
    COLUMNS = 3
    MOST_MEASURES = 9


cdef struct Measures:
    int count
    uint8_t names[MOST_MEASURES]  # positions in `MEASURES`
    double values[MOST_MEASURES]


cdef struct Row:
    uint32_t total[COLUMNS]
    uint32_t base[COLUMNS]


cdef struct Clue:
    Measures measures
    # The most specific row that was seen, which an explanation shows, and the depths of its keys
    Row row
    int word_depth, noun_depth


cdef struct OptionClues:
    Clue pair, triple
    Row word


cdef class Clues:
    cdef bytes memory
    cdef Clue* pps
    cdef double* habits
    cdef OptionClues* options
