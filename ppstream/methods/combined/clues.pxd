cdef enum:
    MOST_KEYS = 2  # of a word: its lemma, and its head or class
    MOST_MEASURES = 2 * MOST_KEYS * MOST_KEYS + 1


cdef class Clue:
    cdef readonly object table  # of the row that is shown; None if there is nothing to look up
    cdef readonly tuple key  # of the most specific row that was seen
    cdef readonly bint was_seen
    cdef int count
    cdef int names[MOST_MEASURES]  # positions in `MEASURES`
    cdef double values[MOST_MEASURES]

    cdef void add(self, int name, double value) noexcept
