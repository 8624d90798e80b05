# cython: cdivision=True
"""The arithmetic of the network. scripts/shipped/student.py defines it, and names the layers.

A matrix lies in tiles that fit the processor's first cache, and a group of options passes through
one tile after the other. Inputs that are 0, as most are, cost nothing.
"""

from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from ppstream.methods.combined.batch cimport PP, Option, __builtin_prefetch, mixed
from ppstream.methods.combined.clues cimport Clue, Clues, OptionClues

from ppstream.memory import large_table
from ppstream.methods.combined.clues import MEASURES

cdef extern from *:
    """
    /* Nearly all the time goes here. Each clone adds in the same order, so results are equal. */
    #if defined(__x86_64__) && defined(__GLIBC__) && __has_attribute(target_clones)
    #define CLONED static __attribute__((target_clones("avx512f", "avx2", "default")))
    #else
    #define CLONED static
    #endif
    #define EACH(count) _Pragma("GCC unroll 16") for (int at = 0; at < count; at++)

    CLONED void add_rows(const float* tile, uint64_t rows, const float* factors, float* total) {
        float sums[64];
        EACH(64) sums[at] = total[at];
        for (; rows; rows &= rows - 1) {
            long row = __builtin_ctzll(rows);
            EACH(64) sums[at] += factors[row] * tile[64 * row + at];
        }
        EACH(64) total[at] = sums[at];
    }
    CLONED uint64_t rectify(float* values) {
        uint64_t positive = 0;
        for (uint64_t at = 0; at < 64; at++) positive |= (uint64_t)(values[at] > 0) << at;
        EACH(64) values[at] = values[at] > 0 ? values[at] : 0;
        return positive;
    }
    CLONED float dot(const float* first, const float* second) {
        float sums[64];
        EACH(64) sums[at] = first[at] * second[at];
        EACH(16) sums[at] = (sums[at] + sums[at + 16]) + (sums[at + 32] + sums[at + 48]);
        EACH(4) sums[at] = (sums[at] + sums[at + 4]) + (sums[at + 8] + sums[at + 12]);
        return (sums[0] + sums[1]) + (sums[2] + sums[3]);
    }
    CLONED void add_256(const float* first, const float* restrict second, float* total) {
        EACH(256) total[at] = first[at] + second[at];
    }
    /* The embeddings stay the file's integers: each is used once, so the time goes into fetching it. */
    CLONED void embed(const short* table, const int* rows, const int* end, float scale,
                      const float* start, float* restrict total) {
        int sums[128] = {0};
        for (; rows < end; rows++) {
            EACH(4) __builtin_prefetch(table + rows[32] * 128L + 32 * at);
            EACH(128) sums[at] += table[rows[0] * 128L + at];
        }
        EACH(128) total[at] = start[at] + sums[at] * scale;
    }
    """
    void add_rows(const float*, uint64_t, const float*, float*) noexcept
    uint64_t rectify(float*) noexcept
    float dot(const float*, const float*) noexcept
    void add_256(const float*, const float*, float*) noexcept
    void embed(const short*, const int*, const int*, float, const float*, float*) noexcept

cdef enum:
    TILE = 64  # rows, and columns
    FACTS = 128
    SENTENCE = 64
    MIXED = 192
    BOTH = MIXED + 64  # with the units of the product
    SIMILAR = 64
    VECTOR = 96
    RECORD = VECTOR + 8
    ROLES = 4  # of a vector: the three words of a PP's context, and the option's
    GROUP = 32
    AHEAD = 32  # embeddings; `embed` asks for them so early
    FEATURE_BITS = 16
    CACHED_WORDS = 16381  # a prime; 16 MB; a new word takes the place of the one that was there
    ROOM = 1 << 20  # bytes, for all matrices

cdef enum:  # as in batch.py
    PAIR, TRIPLE, PP_ITSELF, IN_SENTENCE, SIMILAR_WORDS, PARTS

ctypedef float* Matrix
cdef uint64_t ALL_ROWS = <uint64_t>-1
cdef float ZEROS[BOTH]


cdef struct Feature:
    uint32_t check
    int row  # 0, which is all zeros, for a value that the network has not seen


cdef struct Unit:  # an option, or a PP's "none of these", on its way through the layers
    float facts[FACTS]
    float sentence[SENTENCE]
    float slopes[TILE]  # how much each measure counts, which the sentence sets
    float around[BOTH]
    float word[BOTH]
    float similar[SIMILAR]
    uint64_t active[4]  # a bit for each of the inputs of the layer at hand
    Clue* pp
    OptionClues* clues  # NULL for none of these
    float* parts
    char padding[8]  # to a whole cache line


cdef class Layers:
    cdef object memory
    cdef char* free
    cdef Unit* group
    cdef Feature* features  # a hash table
    cdef float* projections  # what a layer makes of a word's vector
    cdef uint32_t projected[CACHED_WORDS]
    cdef int pp_features
    cdef const signed char[::1] records
    cdef short* embeddings
    cdef float embedding_scale
    cdef Matrix[ROLES] of_role
    cdef Matrix nothing, sentence, sentence_bias, sentence_score, slopes, slopes_bias
    cdef Matrix context_bias, setting, similar, similar_bias, similar_score

    def __init__(self, bytes values, int pp_features, dict measure_rows, dict matrices, records):
        """`values` has, for each embedding after the first, its feature's position and value."""
        cdef const int64_t* pairs = <const int64_t*><const char*>values
        cdef int row, count = len(values) // 16
        cdef bytes embeddings
        _, self.embedding_scale, embeddings = matrices["facts.weight"]
        if count > 0.8 * (1 << FEATURE_BITS):
            raise ValueError("The network has more features than its table holds.")
        tables = GROUP * sizeof(Unit), sizeof(Feature) << FEATURE_BITS, CACHED_WORDS * BOTH * sizeof(float)
        self.memory = large_table(ROOM + len(embeddings) + sum(tables))
        cdef unsigned char[::1] view = self.memory
        self.free = <char*>&view[0]
        self.pp_features, self.records = pp_features, records.cast("b")
        self.group, self.features = <Unit*>self.take(tables[0]), <Feature*>self.take(tables[1])
        for row in range(count):
            hash = mixed(pairs[2 * row], pairs[2 * row + 1])
            self.feature(hash)[0] = Feature(<uint32_t>hash, row + 1)
        self.nothing = self.tiled(matrices["nothing"])
        self.sentence = self.tiled(matrices["sentence.weight"])
        self.sentence_bias = self.tiled(matrices["sentence.bias"])
        self.sentence_score = self.tiled(matrices["sentence_score.weight"])
        cdef Matrix slopes = self.tiled(matrices["slopes.weight"]), bias = self.tiled(matrices["slopes.bias"])
        self.slopes = <Matrix>self.take((SENTENCE + 1) * TILE * sizeof(float))
        self.slopes_bias = self.slopes + SENTENCE * TILE
        for column, name in enumerate(MEASURES[:TILE]):
            for row in range(SENTENCE if name in measure_rows else 0):  # or fitting never met it
                self.slopes[row * TILE + <int>column] = slopes[<int>measure_rows[name] * TILE + row]
                self.slopes_bias[<int>column] = bias[<int>measure_rows[name]]
        self.context_bias = self.tiled(matrices["context.bias"])
        self.setting = self.tiled(matrices["setting.weight"])
        self.similar = self.tiled(matrices["similar.weight"])
        self.similar_bias = self.tiled(matrices["similar.bias"])
        self.similar_score = self.tiled(matrices["similar_score.weight"])
        width, scale, context = matrices["context.weight"]
        for row in range(ROLES - 1):
            self.of_role[row] = self.tiled((width, scale, context[2 * row * VECTOR * BOTH :][: 2 * VECTOR * BOTH]))
        self.of_role[ROLES - 1] = self.tiled(matrices["word.weight"])
        self.embeddings = <short*>memcpy(self.take(len(embeddings)), <char*>embeddings, len(embeddings))
        self.projections = <float*>self.take(tables[2])

    cdef void* take(self, size_t size) noexcept:
        self.free += size + -size % 64
        return self.free - (size + -size % 64)

    cdef Matrix tiled(self, tuple matrix) except NULL:
        """Each band of 64 columns, with a row for each input. The file has 16-bit integers."""
        cdef int width = matrix[0], size = len(matrix[2]) // 2, height = size // width, row, column
        cdef float scale = matrix[1]
        cdef const short* numbers = <const short*><const char*>matrix[2]
        cdef float* values = <float*>self.take(size * sizeof(float))
        for row in range(height):
            for column in range(width):
                values[(column // TILE * height + row) * TILE + column % TILE] = numbers[row * width + column] * scale
        return values

    def score(self, bytes packed_pps, bytes packed_options, bytes features, Clues clues):
        """For each PP, the contributions to each option's score, and then to that of none."""
        cdef PP* pps = <PP*><char*>packed_pps
        cdef Option* options = <Option*><char*>packed_options
        cdef int count = len(packed_pps) // sizeof(PP), number, at, role, first = 0, filled = 0
        cdef int last = len(packed_options) // sizeof(Option) - 1
        cdef bytes scores = bytes((count + last + 1) * PARTS * sizeof(float))
        cdef bytes found = self.rows_of(pps, count, options, features)
        cdef const int* rows = <const int*><char*>found
        cdef float shared[FACTS]
        cdef float context[BOTH]
        cdef int64_t start = 0
        cdef Unit* unit
        for number in range(count):
            embed(self.embeddings, rows + start, rows + pps[number].features_end, self.embedding_scale, ZEROS, shared)
            start = pps[number].features_end
            memcpy(context, self.context_bias, sizeof(context))
            for role in range(ROLES - 1):
                add_256(context, self.project(role, pps[number].vectors[role]), context)
                self.prefetch(role, pps[min(number + 1, count - 1)].vectors[role])
            for at in range(pps[number].options + 1):
                unit = &self.group[filled]
                unit.pp, unit.parts = &clues.pps[number], <float*><char*>scores + (first + number) * PARTS
                if at == pps[number].options:
                    unit.clues = NULL
                    for role in range(FACTS):
                        unit.facts[role] = shared[role] + self.nothing[role]
                else:
                    self.prefetch(ROLES - 1, options[min(first + 2, last)].vector)
                    embed(self.embeddings, rows + start, rows + options[first].features_end, self.embedding_scale, shared, unit.facts)
                    memcpy(unit.around, context, sizeof(context))
                    memcpy(unit.word, self.project(ROLES - 1, options[first].vector), sizeof(context))
                    unit.clues, start, first = &clues.options[first], options[first].features_end, first + 1
                filled += 1
                if filled == GROUP:
                    self.pass_through(filled)
                    filled = 0
        self.pass_through(filled)
        return scores

    cdef bytes rows_of(self, PP* pps, int count, Option* options, bytes features):
        cdef const int64_t* values = <const int64_t*><char*>features
        cdef bytes hashed = bytes(len(features) + AHEAD * sizeof(uint64_t)), found = bytes(len(hashed) // 2)
        cdef uint64_t* hashes = <uint64_t*><char*>hashed
        cdef int64_t start = 0, at
        cdef int number
        for number in range(count):
            for at in range(start, pps[number].features_end):
                hashes[at] = mixed(at - start, values[at])
            start = pps[number].features_end
            for _ in range(pps[number].options):
                for at in range(start, options.features_end):
                    hashes[at] = mixed(self.pp_features + at - start, values[at])
                start, options = options.features_end, options + 1
        for at in range(start):
            __builtin_prefetch(&self.features[hashes[at + AHEAD] >> 64 - FEATURE_BITS])
            (<int*><char*>found)[at] = self.feature(hashes[at]).row
        return found

    cdef inline Feature* feature(self, uint64_t hash) noexcept:
        cdef uint64_t at = hash >> 64 - FEATURE_BITS
        while self.features[at].check != <uint32_t>hash and self.features[at].row:
            at = (at + 1) % (1 << FEATURE_BITS)
        return &self.features[at]

    cdef inline void prefetch(self, int role, int word) noexcept:
        cdef int at
        for at in range(0, BOTH, 16):
            __builtin_prefetch(self.projections + key_of(role, word) % CACHED_WORDS * BOTH + at)

    cdef const float* project(self, int role, int word) noexcept:
        """It holds until the next."""
        if word < 0:
            return ZEROS
        cdef uint32_t key = key_of(role, word)
        cdef float* cached = self.projections + key % CACHED_WORDS * BOTH
        cdef float vector[VECTOR]
        cdef int at
        if self.projected[key % CACHED_WORDS] != key:
            self.projected[key % CACHED_WORDS] = key
            for at in range(VECTOR):
                vector[at] = self.records[word * RECORD + at]
            memset(cached, 0, BOTH * sizeof(float))
            for at in range(0, BOTH, 64):
                add_rows(self.of_role[role] + at * VECTOR, ALL_ROWS, vector, cached + at)
                add_rows(self.of_role[role] + at * VECTOR + TILE * TILE, ALL_ROWS >> 2 * TILE - VECTOR, vector + TILE, cached + at)
        return cached

    cdef void pass_through(self, int count) noexcept:
        cdef Unit* first = self.group
        cdef Unit* unit
        cdef int number, at
        for number in range(count):
            unit = first + number
            for at in range(FACTS // TILE):
                unit.active[at] = rectify(unit.facts + at * TILE)
            memcpy(unit.sentence, self.sentence_bias, sizeof(unit.sentence))
        self.apply(self.sentence, first.facts, FACTS, first.sentence, SENTENCE, count)
        for number in range(count):
            if not first[number].clues:
                memset(first[number].active, 0, sizeof(unit.active))
        self.apply(self.setting, first.facts, FACTS, first.around, BOTH, count)
        for number in range(count):
            unit = first + number
            active = rectify(unit.sentence)
            unit.parts[<int>IN_SENTENCE] = dot(self.sentence_score, unit.sentence)
            if unit.clues:
                memcpy(unit.slopes, self.slopes_bias, sizeof(unit.slopes))
                add_rows(self.slopes, active, unit.sentence, unit.slopes)
                unit.parts[<int>PAIR] = weigh(&unit.clues.pair, unit.slopes)
                unit.parts[<int>TRIPLE] = weigh(&unit.clues.triple, unit.slopes)
                unit.parts[<int>PP_ITSELF] = weigh(unit.pp, unit.slopes)
                for at in range(MIXED):
                    unit.around[at] += unit.word[at]
                for at in range(MIXED, BOTH):
                    unit.around[at] *= unit.word[at]
                for at in range(BOTH // TILE):
                    unit.active[at] = rectify(unit.around + at * TILE) if at < MIXED // TILE else ALL_ROWS
                memcpy(unit.similar, self.similar_bias, sizeof(unit.similar))
        self.apply(self.similar, first.around, BOTH, first.similar, SIMILAR, count)
        for number in range(count):
            unit = first + number
            if unit.clues:
                rectify(unit.similar)
                unit.parts[<int>SIMILAR_WORDS] = dot(self.similar_score, unit.similar)

    cdef void apply(self, float* tile, float* inputs, int height, float* totals, int width, int count) noexcept:
        """`inputs` and `totals` are the first unit's."""
        cdef int column, band, number
        cdef size_t offset
        for column in range(width // TILE):
            for band in range(height // TILE):
                for number in range(count):
                    if self.group[number].active[band]:
                        offset = number * (sizeof(Unit) // sizeof(float))
                        add_rows(tile, self.group[number].active[band], inputs + offset + band * TILE, totals + offset + column * TILE)
                tile += TILE * TILE


cdef inline float weigh(Clue* clue, const float* slopes) noexcept:
    cdef float total = 0
    cdef int at
    for at in range(clue.measures.count):
        total += <float>clue.measures.values[at] * slopes[clue.measures.names[at]]
    return total


cdef inline uint32_t key_of(int role, int word) noexcept:
    return (word + 1) * ROLES + role
