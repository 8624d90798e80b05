"""Chooses a sentence's tags: a beam Viterbi search over HanTa's tag trigrams."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.math cimport INFINITY

from ppstream.analysis.tagging.morphology cimport Choice
from ppstream.memory import large_table

cdef enum:
    MAX_TAGS = 144
    MAX_WORD_TAGS = 72  # the others are tags of morphemes
    MAX_CHOICES = 12  # tags a word
    BEAM = 6  # a word keeps its best six paths, and those within MARGIN of the sixth
    START = 1
    END = 2

cdef double MARGIN = 1.0
cdef double GUESS_RANGE = 5.0  # a guessed tag further than this below the best is dropped
cdef double NEVER = -INFINITY


cdef struct Path:
    double score
    int previous_tag
    int tag
    int source


@cython.final
@cython.initializedcheck(False)
cdef class Sequence:
    cdef unsigned char places[MAX_TAGS]  # of each word tag in the next table
    cdef double[::1] transitions  # by three tags
    cdef double tag_scores[MAX_TAGS]
    cdef double capital_scores[MAX_TAGS][2]

    def __init__(self, model):
        cdef int first, second, third
        if len(model.tag_scores) + 3 > MAX_WORD_TAGS:
            raise ValueError("this HanTa model is larger than the decoder's tables")
        self.transitions = memoryview(large_table(4 << 20)).cast("d")  # two whole pages
        for first, third in enumerate([0, START, END, *model.tag_scores]):
            self.places[third] = first
        for (first, second), followers in model.word_transitions.items():
            for third, score in (<dict>followers).items():
                self.transition(first, second, third)[0] = score
        for first, score in model.tag_scores.items():
            self.tag_scores[first] = score
            self.capital_scores[first][0] = model.capital_scores[first][False]
            self.capital_scores[first][1] = model.capital_scores[first][True]

    cdef inline double* transition(self, int first, int second, int third) noexcept:
        cdef int row = self.places[first] * MAX_WORD_TAGS + self.places[second]
        return &self.transitions[row * MAX_WORD_TAGS + self.places[third]]

    def choices(self, bytes scores, bint guessed, capital, set barred):
        """Turns a word's packed (log P(word, tag), tag) pairs into log P(word | tag), for `decode`.

        `capital` is None for a sentence's first word, whose case says nothing.
        """
        cdef Choice kept[MAX_CHOICES]
        cdef int tag, count = 0, place
        cdef double score
        cdef Choice* given = <Choice*><char*>scores
        for choice in given[: len(scores) // sizeof(Choice)]:
            score, tag = choice.score, choice.tag
            if barred and tag in barred:
                continue
            if capital is not None:
                score += self.capital_scores[tag][<bint>capital]
            score -= self.tag_scores[tag]
            place = count
            count = min(count + 1, MAX_CHOICES)
            while place > 0 and kept[place - 1].score < score:
                if place < MAX_CHOICES:
                    kept[place] = kept[place - 1]
                place -= 1
            if place < MAX_CHOICES:
                kept[place] = Choice(score, tag)
        while guessed and count > 1 and kept[count - 1].score < kept[0].score - GUESS_RANGE:
            count -= 1
        return (<char*>kept)[:count * sizeof(Choice)]

    def decode(self, list words):
        """The best tag for each word, given its non-empty `choices`."""
        cdef int size = len(words), begin = 0, end = 1, position, best = 0, k
        cdef double score, best_score = NEVER
        cdef bytes choices
        cdef bytearray tags = bytearray(size)
        cdef Path* paths = <Path*>PyMem_Malloc(sizeof(Path) * (size * MAX_CHOICES**2 + 1))
        if not paths:
            raise MemoryError
        try:
            paths[0] = Path(0, 0, START, 0)
            for choices in words:
                k = len(choices) // sizeof(Choice)
                begin, end = end, self._advance(paths, begin, end, <Choice*><char*>choices, k)
            for k in range(begin, end):
                score = paths[k].score + self.transition(paths[k].previous_tag, paths[k].tag, END)[0]
                if score > best_score:
                    best, best_score = k, score
            for position in range(size - 1, -1, -1):
                tags[position] = paths[best].tag
                best = paths[best].source
        finally:
            PyMem_Free(paths)
        return bytes(tags)

    cdef int _advance(self, Path* paths, int begin, int end, Choice* choices, int count) noexcept:
        """Extends paths[begin:end] by one word, writing from `end` on. Returns the new end."""
        cdef double best[BEAM]
        cdef double score, highest
        cdef int k, place, choice, source, size = 0, top = end
        cdef int kept[MAX_CHOICES * MAX_CHOICES]
        cdef double* followers[MAX_CHOICES * MAX_CHOICES]
        for place in range(BEAM):
            best[place] = NEVER
        for k in range(begin, end if end - begin > BEAM else begin):  # fewer all stay
            score = paths[k].score
            for place in range(BEAM):
                score, best[place] = min(score, best[place]), max(score, best[place])
        for k in range(begin, end):
            kept[size], followers[size] = k, self.transition(paths[k].previous_tag, paths[k].tag, 0)
            size += paths[k].score >= best[BEAM - 1] - MARGIN
        for choice in range(count):
            place, k = self.places[choices[choice].tag], 0
            while k < size:
                source, highest = kept[k], NEVER
                while k < size and paths[kept[k]].tag == paths[source].tag:  # they are neighbours
                    score = paths[kept[k]].score + followers[k][place] + choices[choice].score
                    source += (kept[k] - source) * (score > highest)
                    highest, k = max(highest, score), k + 1
                paths[top], top = Path(highest, paths[source].tag, choices[choice].tag, source), top + 1
        return top
