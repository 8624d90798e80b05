"""The arithmetic of the network. scripts/shipped/student.py defines it, and names the layers."""

from cpython.mem cimport PyMem_Free
from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from ppstream.methods.combined.clues cimport Clue
from ppstream.methods.combined.tables cimport __builtin_prefetch, with_value, zeroed

from ppstream.methods.combined.clues import MEASURES

cdef extern from *:
    """
    /* Nearly all the time goes here. Each clone adds in the same order, so results are equal. */
    #if defined(__x86_64__) && defined(__GLIBC__) && __has_attribute(target_clones)
    #define CLONED __attribute__((target_clones("avx2", "default")))
    #else
    #define CLONED
    #endif
    CLONED static void add_rows(const float* matrix, int width, const int* rows,
                                const float* factors, int count, float* total) {
        typedef float Eight __attribute__((vector_size(32), aligned(4), may_alias));
        for (int start = 0; start < width; start += 64) {  /* that many sums fit the registers */
            Eight sums[8], *out = (Eight*)(total + start);
            for (int at = 0; at < 8; at++) sums[at] = out[at];
            for (int k = 0; k < count; k++) {
                const Eight* row = (const Eight*)(matrix + rows[k] * width + start);
                for (int at = 0; at < 8; at++) sums[at] += factors[k] * row[at];
            }
            for (int at = 0; at < 8; at++) out[at] = sums[at];
        }
    }

    /* The embeddings stay the file's integers: each is used once, so the time goes into fetching it. */
    CLONED static void add_embeddings(const short* table, const int* rows, int count, int* total) {
        for (int at = 0; at < 128; at++) total[at] = 0;
        #pragma GCC unroll 1  /* or the inner loop is not vectorised */
        for (int k = 0; k < count; k++) {
            const short* row = table + rows[k] * 128L;
            #pragma GCC unroll 16
            for (int at = 0; at < 128; at++) total[at] += row[at];
        }
    }
    """
    void add_rows(const float*, int, const int*, const float*, int, float*) noexcept
    void add_embeddings(const short*, const int*, int, int*) noexcept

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
    MOST_FEATURES = 64  # of a PP, or of a choice
    FEATURE_SLOTS = 1 << 16
    CACHED_WORDS = 12281  # a prime; 13 MB; a new word takes the place of the one that was there


cdef struct Inputs:  # those of a layer that are not 0
    int count
    int rows[BOTH]
    float values[BOTH]


cdef struct Feature:
    uint64_t hash
    int row


cdef struct Projection:  # what a layer makes of a word's vector
    unsigned int key
    float values[BOTH]


cdef inline void put(Inputs* inputs, int row, float value, bint is_wanted=True) noexcept:
    inputs.rows[inputs.count], inputs.values[inputs.count] = row, value
    inputs.count += is_wanted  # no branch, as half of them would be mispredicted


cdef inline void rectify(const float* values, int count, Inputs* inputs) noexcept:
    cdef int at
    inputs.count = 0
    for at in range(count):
        put(inputs, at, values[at], values[at] > 0)


cdef inline float dot(const Inputs* inputs, const float* row) noexcept:
    cdef float total = 0
    cdef int at
    for at in range(inputs.count):
        total += inputs.values[at] * row[inputs.rows[at]]
    return total


cdef class Matrix:
    """A row for each input. The file has 16-bit integers and their scale."""

    cdef void* memory
    cdef float* values  # from the start of a cache line
    cdef int width

    def __cinit__(self, int width, float scale, bytes packed):
        cdef const short* numbers = <const short*><const char*>packed
        cdef Py_ssize_t at, size = len(packed) // 2
        self.width, self.memory = width, zeroed(size * sizeof(float) + 64)
        self.values = <float*>((<size_t>self.memory | 63) + 1)
        for at in range(size):
            self.values[at] = numbers[at] * scale

    def __dealloc__(self):
        PyMem_Free(self.memory)

    cdef inline void apply(self, const Inputs* inputs, const float* start, float* out) noexcept:
        """`start` is the bias, or what other inputs gave, or NULL."""
        if start:
            memcpy(out, start, self.width * sizeof(float))
        else:
            memset(out, 0, self.width * sizeof(float))
        add_rows(self.values, self.width, inputs.rows, inputs.values, inputs.count, out)


cdef class Layers:
    cdef Feature* features  # a hash table
    cdef Projection* projections
    cdef int pp_slots, all_slots
    cdef list measure_rows  # for each of `MEASURES`; -1 if it never occurred in fitting
    cdef const signed char[::1] records
    cdef bytes embeddings
    cdef float embedding_scale
    cdef Matrix nothing, sentence, sentence_bias, sentence_score, slopes, slopes_bias
    cdef Matrix context, context_bias, word, setting, similar, similar_bias, similar_score

    def __init__(self, list pp_rows, list choice_rows, dict measure_rows, dict matrices, records):
        """The first two have, for each feature, the row of each of its values."""
        self.pp_slots, self.all_slots = len(pp_rows), len(pp_rows) + len(choice_rows)
        self.features = <Feature*>zeroed(FEATURE_SLOTS * sizeof(Feature))
        self.projections = <Projection*>zeroed(CACHED_WORDS * sizeof(Projection))
        if sum(map(len, pp_rows + choice_rows)) > FEATURE_SLOTS * 0.8:
            raise ValueError("The network has more features than its table holds.")
        for slot, rows in enumerate(pp_rows + choice_rows, 1):
            for value, row in (<dict>rows).items():
                self.feature(with_value(slot, value))[0] = Feature(with_value(slot, value), row)
        self.measure_rows = [measure_rows.get(name, -1) for name in MEASURES]
        self.records = records.cast("b")
        _, self.embedding_scale, self.embeddings = matrices["facts.weight"]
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

    def __dealloc__(self):
        PyMem_Free(self.features)
        PyMem_Free(self.projections)

    def score(self, list pp_features, list context_words, Clue pp, list choices):
        """Returns the score of no word at all.

        A choice is its features, its word's number, its two clues, and a list for its
        contributions: of those clues, of the PP's, of the features and of the vectors.
        """
        cdef float shared[FACTS]
        cdef float summed[FACTS]
        cdef float context[BOTH]
        cdef Inputs facts, sentence
        cdef const float* projected
        cdef list parts
        cdef int role, at

        memset(shared, 0, sizeof(shared))
        self.add_features(pp_features, 0, self.pp_slots, shared, shared)
        memcpy(context, self.context_bias.values, sizeof(context))
        for role in range(CONTEXT_WORDS):
            projected = self.project(role, context_words[role])
            for at in range(BOTH):
                context[at] += projected[at]

        for features, word, pair, triple, parts in choices:
            self.add_features(features, self.pp_slots, self.all_slots, shared, summed)
            rectify(summed, FACTS, &facts)
            parts[3] = self.read_sentence(&facts, &sentence)
            parts[0] = self.weigh(pair, &sentence)
            parts[1] = self.weigh(triple, &sentence)
            parts[2] = self.weigh(pp, &sentence)
            parts[4] = self.compare_words(&facts, context, word)

        for at in range(FACTS):
            shared[at] += self.nothing.values[at]
        rectify(shared, FACTS, &facts)
        return self.read_sentence(&facts, &sentence)

    cdef inline Feature* feature(self, uint64_t hash) noexcept:
        cdef size_t at = hash % FEATURE_SLOTS
        while self.features[at].row and self.features[at].hash != hash:
            at = (at + 1) % FEATURE_SLOTS
        return &self.features[at]

    cdef add_features(self, list values, int first, int end, const float* start, float* out):
        """In passes, so that the waits for memory overlap. An unknown value's row is all 0."""
        cdef const short* table = <const short*><const char*>self.embeddings
        cdef uint64_t hashes[MOST_FEATURES]
        cdef int rows[MOST_FEATURES]
        cdef int total[FACTS]
        cdef int at, line, count = len(values)
        if count > min(end - first, MOST_FEATURES):
            raise ValueError("The network was fitted on fewer features.")
        for at in range(count):
            hashes[at] = with_value(first + at + 1, values[at])
            __builtin_prefetch(&self.features[hashes[at] % FEATURE_SLOTS])
        for at in range(count):
            rows[at] = self.feature(hashes[at]).row
            for line in range(0, FACTS, 32):
                __builtin_prefetch(table + rows[at] * FACTS + line)
        add_embeddings(table, rows, count, total)
        for at in range(FACTS):
            out[at] = start[at] + total[at] * self.embedding_scale

    cdef const float* project(self, int role, int word) noexcept:
        """A word of the context, or in the role after those, a choice's. It holds until the next."""
        cdef unsigned int key = (word + 1) * (CONTEXT_WORDS + 1) + role + 1
        cdef Projection* cached = &self.projections[key % CACHED_WORDS]
        cdef Inputs vector
        cdef int at
        if cached.key != key:
            cached.key, vector.count = key, 0
            for at in range(VECTOR if word >= 0 else 0):
                put(&vector, role % CONTEXT_WORDS * VECTOR + at, self.records[word * RECORD + at])
            if role < CONTEXT_WORDS:
                self.context.apply(&vector, NULL, cached.values)
            else:
                self.word.apply(&vector, NULL, cached.values)
        return cached.values

    cdef float read_sentence(self, const Inputs* facts, Inputs* sentence) noexcept:
        cdef float values[SENTENCE]
        self.sentence.apply(facts, self.sentence_bias.values, values)
        rectify(values, SENTENCE, sentence)
        return dot(sentence, self.sentence_score.values)

    cdef float weigh(self, Clue clue, const Inputs* sentence) except? -1:
        """The sentence sets how much each measure counts."""
        cdef float slopes[SENTENCE]
        cdef Inputs measures
        cdef int at, row
        measures.count = 0
        for at in range(clue.count):
            row = self.measure_rows[clue.names[at]]
            put(&measures, row, clue.values[at], row >= 0)
        if not measures.count:
            return 0
        self.slopes.apply(&measures, NULL, slopes)
        return dot(sentence, slopes) + dot(&measures, self.slopes_bias.values)

    cdef float compare_words(self, const Inputs* facts, const float* context, int word) noexcept:
        cdef const float* own = self.project(CONTEXT_WORDS, word)
        cdef float around[BOTH]
        cdef float similar[SIMILAR]
        cdef Inputs inputs
        cdef int at
        self.setting.apply(facts, context, around)
        for at in range(MIXED):
            around[at] += own[at]
        rectify(around, MIXED, &inputs)
        for at in range(MIXED, BOTH):
            put(&inputs, at, own[at] * around[at])
        self.similar.apply(&inputs, self.similar_bias.values, similar)
        rectify(similar, SIMILAR, &inputs)
        return dot(&inputs, self.similar_score.values)
