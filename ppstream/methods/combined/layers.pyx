"""The arithmetic of the network. scripts/shipped/student.py defines it, and names the layers."""

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.string cimport memcpy, memset

cdef enum:
    FACTS = 128
    SENTENCE = 64
    MIXED = 192
    PRODUCT = 64
    BOTH = MIXED + PRODUCT
    SIMILAR = 64
    VECTOR = 96
    RECORD = VECTOR + 8
    CONTEXT_WORDS = 3


cdef class Matrix:
    """A row for each input. The file has 16-bit integers and their scale."""

    cdef float* values
    cdef int width

    def __cinit__(self, int width, float scale, bytes packed):
        cdef const short* numbers = <const short*><const char*>packed
        cdef Py_ssize_t at, size = len(packed) // 2
        self.width = width
        self.values = <float*>PyMem_Malloc(size * sizeof(float))
        if not self.values:
            raise MemoryError
        for at in range(size):
            self.values[at] = numbers[at] * scale

    def __dealloc__(self):
        PyMem_Free(self.values)

    cdef inline const float* row(self, int number) noexcept:
        return self.values + number * self.width

    cdef void add_row(self, int number, float times, float* total) noexcept:
        cdef const float* row = self.row(number)
        cdef int at
        for at in range(self.width):
            total[at] += times * row[at]

    cdef void add_rectified(self, const float* inputs, int count, float* total) noexcept:
        """The layer's output for max(inputs, 0)."""
        cdef int number
        for number in range(count):
            if inputs[number] > 0:
                self.add_row(number, inputs[number], total)

    cdef float dot_rectified(self, int number, const float* inputs) noexcept:
        cdef const float* row = self.row(number)
        cdef float sums[8]  # side by side, so that the compiler can use vector instructions
        cdef int block, at
        memset(sums, 0, sizeof(sums))
        for block in range(0, self.width, 8):
            for at in range(8):
                sums[at] += row[block + at] * max(inputs[block + at], <float>0)
        return sum_of(sums)


cdef inline float sum_of(const float* eight) noexcept:
    return eight[0] + eight[1] + eight[2] + eight[3] + eight[4] + eight[5] + eight[6] + eight[7]


cdef class Layers:
    cdef list pp_rows, choice_rows  # for each feature, the row of each of its values
    cdef dict measure_rows
    cdef const signed char[::1] records
    cdef Matrix facts, nothing, sentence, sentence_bias, sentence_score, slopes, slopes_bias
    cdef Matrix context, context_bias, word, setting, similar, similar_bias, similar_score

    def __init__(self, list pp_rows, list choice_rows, dict measure_rows, dict matrices, records):
        self.pp_rows, self.choice_rows, self.measure_rows = pp_rows, choice_rows, measure_rows
        self.records = records.cast("b")
        self.facts = Matrix(*matrices["facts.weight"])
        self.nothing = Matrix(*matrices["nothing"])
        self.sentence = Matrix(*matrices["sentence.weight"])
        self.sentence_bias = Matrix(*matrices["sentence.bias"])
        self.sentence_score = Matrix(*matrices["sentence_score.weight"])
        self.slopes = Matrix(*matrices["slopes.weight"])
        self.slopes_bias = Matrix(*matrices["slopes.bias"])
        self.context = Matrix(*matrices["context.weight"])
        self.context_bias = Matrix(*matrices["context.bias"])
        self.word = Matrix(*matrices["word.weight"])
        self.setting = Matrix(*matrices["setting.weight"])
        self.similar = Matrix(*matrices["similar.weight"])
        self.similar_bias = Matrix(*matrices["similar.bias"])
        self.similar_score = Matrix(*matrices["similar_score.weight"])

    def score(self, list pp_features, list context_words, list choices):
        """The score of no word at all, and each choice's contributions.

        A choice is its features, its word's number, and lists of measures. It gets a contribution
        for each of those lists, then one for the features and one for the vectors.
        """
        cdef float shared[FACTS]
        cdef float facts[FACTS]
        cdef float sentence[SENTENCE]
        cdef float context[BOTH]
        cdef list scored = [], parts
        cdef int at

        memset(shared, 0, sizeof(shared))
        self.add_features(self.pp_rows, pp_features, shared)
        memcpy(context, self.context_bias.values, sizeof(context))
        for at in range(CONTEXT_WORDS):
            self.add_vector(self.context, at * VECTOR, context_words[at], context)

        for features, word, measures in choices:
            memcpy(facts, shared, sizeof(facts))
            self.add_features(self.choice_rows, features, facts)
            of_sentence = self.read_sentence(facts, sentence)
            parts = []
            for each in <tuple>measures:
                parts.append(self.weigh(each, sentence))
            parts.append(of_sentence)
            parts.append(self.compare_words(facts, context, word))
            scored.append(parts)

        self.nothing.add_row(0, 1, shared)
        return self.read_sentence(shared, sentence), scored

    cdef int add_features(self, list rows, list features, float* facts) except -1:
        cdef Py_ssize_t at
        if len(features) > len(rows):
            raise ValueError("The network was fitted on fewer features.")
        for at in range(len(features)):
            row = (<dict>rows[at]).get(features[at])
            if row is not None:
                self.facts.add_row(row, 1, facts)
        return 0

    cdef void add_vector(self, Matrix layer, int first_row, int word, float* total) noexcept:
        cdef int at
        if word >= 0:
            for at in range(VECTOR):
                layer.add_row(first_row + at, self.records[word * RECORD + at], total)

    cdef float read_sentence(self, const float* facts, float* sentence) noexcept:
        memcpy(sentence, self.sentence_bias.values, SENTENCE * sizeof(float))
        self.sentence.add_rectified(facts, FACTS, sentence)
        return self.sentence_score.dot_rectified(0, sentence)

    cdef float weigh(self, list measures, const float* sentence) except? -1:
        """The sentence sets how much each measure counts."""
        cdef float total = 0, value
        cdef int row
        for name, value in measures:
            row = self.measure_rows.get(name, -1)
            if row >= 0:
                total += value * (
                    self.slopes.dot_rectified(row, sentence) + self.slopes_bias.values[row]
                )
        return total

    cdef float compare_words(self, const float* facts, const float* context, int word) noexcept:
        cdef float around[BOTH]
        cdef float own[BOTH]
        cdef float similar[SIMILAR]
        cdef int at
        memcpy(around, context, sizeof(around))
        self.setting.add_rectified(facts, FACTS, around)
        memset(own, 0, sizeof(own))
        self.add_vector(self.word, 0, word, own)

        memcpy(similar, self.similar_bias.values, sizeof(similar))
        for at in range(MIXED):
            own[at] += around[at]
        self.similar.add_rectified(own, MIXED, similar)
        for at in range(MIXED, BOTH):
            self.similar.add_row(at, own[at] * around[at], similar)
        return self.similar_score.dot_rectified(0, similar)
