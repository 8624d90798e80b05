# cython: cdivision=True
"""What the counts say about a word, a preposition and the PP's noun, for a batch of PPs.

Counts enter only as lifts: log((seen + k) / (expected + k)). A lift is 0 without data and settles
as data grows, which is why one model serves a store of any size.
"""

from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.math cimport log, sqrt
from libc.stdint cimport UINT32_MAX, int64_t, uint64_t
from libc.string cimport memcpy

from ppstream.methods.combined.batch cimport (
    ADJECTIVE, MOST_KEYS, NOUN, PP, PRONOUN, VERB, Lexeme, Option, __builtin_prefetch, mixed,
)
from ppstream.store.rows cimport AHEAD, MAX_KEY, Rows, Search

from ppstream.analysis.words import symbol
from ppstream.memory import large_table
from ppstream.store import tables
from ppstream.store.counts import stored_key
from ppstream.store.runs import Pile

cdef enum:
    CACHED_ROWS = 1 << 19  # 16 MB; a new row takes the place of the one that was there
    QUEUE = 256  # rows that are asked for before the first is needed

# The k above, in sightings. Chosen by cross-validation.
cdef double PAIR_PRIOR = 0.7, TRIPLE_PRIOR = 0.3, OBJECT_PRIOR = 2.0
cdef double HABIT_PRIOR = 5  # uses that are added to a noun's, so that a rare one has no habit

cdef char OBJECTS = ord(tables.OBJECTS.letter)
cdef char[3] WORDS = [ord(tables.WORDS[kind].letter) for kind in tables.KINDS]
cdef char[3] PAIRS = [ord(tables.PAIRS[kind].letter) for kind in tables.KINDS]
cdef char[3] TRIPLES = [ord(tables.TRIPLES[kind].letter) for kind in tables.KINDS]

MEASURES = []  # their names, which say which key of a word was counted


cdef int named(levels, str aspects):
    """The position of the first of these measures."""
    start = len(MEASURES)
    MEASURES.extend([f"{level} {aspect}" for level in levels for aspect in aspects.split()])
    return start


_LEVELS = "lemma", "noun", "class"
cdef int VERB_LEVEL = len(_LEVELS)
cdef int OF_NOUN = named(_LEVELS, "sure ambiguous both strong")
cdef int NOUN_RATE = named(["noun"], "rate")
cdef int OF_VERB = named(["verb"], "sure strong ambiguous rate slots")
cdef int OF_ADJECTIVE = named(["adjective"], "share rate slots")
cdef int OF_OBJECT = named(["object", "object lemma"], "noun verb ambiguous")
cdef int OF_TRIPLE = named(
    [f"{word} with {noun}" for word in (*_LEVELS, "verb") for noun in _LEVELS], "sure ambiguous"
)


cdef struct Field:  # of a row's key
    uint64_t symbol  # 0 if the key is shorter
    int lexeme, depth


cdef Field NONE = Field(0, 0, 0)


cdef struct Wanted:
    uint64_t hash
    char table
    Field fields[3]


cdef struct Text:
    const char* start  # NULL until it is needed
    Py_ssize_t size


cdef struct Cached:
    uint64_t hash
    Row row


def sieve_of(stored_keys):
    """A Bloom filter, a byte for each key. It lets 1 in 25 absent ones through."""
    cdef bytes sieve = bytes(8 * (len(stored_keys) // 8 + 1))
    for key in stored_keys:
        symbols = [*map(symbol, key[1:].decode().split("\t")), 0, 0]
        hash = hash_of(key[0], Field(symbols[0], 0, 0), Field(symbols[1], 0, 0), Field(symbols[2], 0, 0))
        mesh(sieve, hash)[0] |= marks_of(hash)
    return sieve


cdef inline uint64_t* mesh(bytes sieve, uint64_t hash) noexcept:
    return <uint64_t*><char*>sieve + ((hash >> 32) * (len(sieve) // 8) >> 32)


cdef inline uint64_t marks_of(uint64_t hash) noexcept:
    return 1ULL << (hash & 63) | 1ULL << (hash >> 6 & 63) | 1ULL << (hash >> 12 & 63) | 1ULL << (hash >> 18 & 63)


cdef class Clues:
    """PPs and options have the numbers of their batch."""

    def habit(self, int pp):
        """The share of its noun's uses that have this preposition: high for "zum Beispiel"."""
        return self.habits[pp]

    def was_seen(self, int option):
        return is_seen(self.options[option].pair.row)

    def measures(self, int pp, int option):
        """Of the pair, the triple and the PP itself"""
        cdef OptionClues* own = &self.options[option]
        return listed(&own.pair), listed(&own.triple), listed(&self.pps[pp])

    def object_row(self, int pp):
        return shown(&self.pps[pp], tables.Attachments._fields, NULL)

    def pair_row(self, int option):
        return shown(&self.options[option].pair, tables.PairCounts._fields, &self.options[option].word)

    def triple_row(self, int option):
        return shown(&self.options[option].triple, tables.PairCounts._fields, NULL)


cdef list listed(Clue* clue):
    return [(MEASURES[clue.measures.names[at]], clue.measures.values[at]) for at in range(clue.measures.count)]


cdef tuple shown(Clue* clue, tuple names, Row* word):
    cdef dict own = {}, base = {}
    cdef int at
    for at in range(len(names)):
        own[names[at]], base[names[at]] = clue.row.total[at] - clue.row.base[at], clue.row.base[at]
    if word:
        own["occurrences"], base["occurrences"] = word.total[0] - word.base[0], word.base[0]
    return clue.word_depth, clue.noun_depth, own, base


cdef class Rates:
    """A preposition's sightings for each chance that a word has."""

    cdef double totals[3]
    cdef double size, noun_sure, noun_ambiguous, verb_sure, verb_ambiguous

    def __init__(self, str preposition, Totals totals):
        sure_noun, sure_verb, ambiguous = totals.get(tables.PREPOSITIONS, preposition)
        likely_noun, likely_verb = totals.get(tables.LIKELY, preposition, tables.ALL)
        nouns, unrivalled = totals.get(tables.NOUNS, tables.ALL)
        slots = totals.get(tables.VERBS, tables.ALL).slots
        self.totals = [sure_noun, sure_verb, ambiguous]
        self.size = sure_noun + sure_verb + ambiguous
        self.noun_sure = (sure_noun + 0.1) / (unrivalled + 10)
        self.noun_ambiguous = (ambiguous - likely_verb + 0.1) / (nouns - unrivalled + 10)
        self.verb_sure = (sure_verb + 0.1) / (slots + 10)
        self.verb_ambiguous = (ambiguous - likely_noun + 0.1) / (slots + 10)


cdef class Totals:
    """The user's counts and the base's, added up but still told apart."""

    cdef object own, memory
    cdef Rows base
    cdef bytes sieve
    cdef Cached* cache
    cdef dict rates  # by preposition
    cdef double all_pps
    cdef readonly bint has_base

    def __init__(self, own, base):
        self.own, self.has_base, self.rates = own, base is not None, {}
        self.base, self.sieve = (base.rows, base.sieve) if base else (None, sieve_of([]))
        self.memory = large_table(CACHED_ROWS * sizeof(Cached))
        cdef unsigned char[::1] view = self.memory
        self.cache = <Cached*>&view[0]

    def get(self, table, *key):
        rows = [each.get(stored_key(table, key)) for each in (self.own, self.base) if each]
        return table.row(*[sum([row[at] for row in rows]) for at in range(table.width)])

    def clues(self, bytes packed_pps, bytes packed_options, list lexemes):
        cdef PP* pps = <PP*><char*>packed_pps
        cdef Option* options = <Option*><char*>packed_options
        cdef size_t count = len(packed_pps) // sizeof(PP), number, first = 0
        cdef Clues clues = Clues()
        clues.memory = bytes(
            count * (sizeof(Clue) + sizeof(double))
            + len(packed_options) // sizeof(Option) * sizeof(OptionClues)
        )
        clues.pps = <Clue*><char*>clues.memory
        clues.habits = <double*>(clues.pps + count)
        clues.options = <OptionClues*>(clues.habits + count)
        cdef Reader reader = Reader(self, lexemes)
        for triples in False, True:  # only a pair that has been seen can have triples
            first = 0
            for number in range(count):
                reader.want_rows(&pps[number], options + first, triples)
                first += pps[number].options
            reader.fetch()
        first = 0
        for number in range(count):
            clues.habits[number] = reader.read_pp(&pps[number], &clues.pps[number])
            for _ in range(pps[number].options):
                reader.read_option(&options[first], &clues.options[first])
                first += 1
        return clues


cdef class Reader:
    """Works through one batch."""

    cdef Totals totals
    cdef list lexemes
    cdef object own
    cdef bytes texts  # for each key of each lexeme
    cdef Wanted queue[QUEUE]
    cdef int queued
    # Of the PP at hand
    cdef PP* pp
    cdef Field preposition
    cdef Rates rates
    cdef double shares[MOST_KEYS]  # its noun's, of the preposition's sightings

    def __init__(self, Totals totals, list lexemes):
        self.totals, self.lexemes = totals, lexemes
        self.texts = bytes(len(lexemes) * MOST_KEYS * sizeof(Text))
        self.own = totals.own.rows if isinstance(totals.own, Pile) else totals.own

    cdef int want_rows(self, PP* pp, Option* options, bint triples) except -1:
        """One by one, most of the time would go into waiting for memory."""
        cdef Field preposition = field(&pp.preposition, 0), word
        cdef int number, depth, noun
        for noun in range(0 if triples else pp.object.size):
            self.want(OBJECTS, preposition, field(&pp.object, noun), NONE)
            if not noun:
                self.want(WORDS[<int>NOUN], field(&pp.object, 0), NONE, NONE)
        for number in range(pp.options):
            kind = options[number].kind
            for depth in range(0 if kind == PRONOUN else options[number].counted.size):
                word = field(&options[number].counted, depth)
                if not triples:
                    self.want(WORDS[kind], word, NONE, NONE)
                    self.want(PAIRS[kind], word, preposition, NONE)
                elif kind != ADJECTIVE and is_seen(self.find(PAIRS[kind], word, preposition, NONE)):
                    for noun in range(pp.object.size):
                        if is_seen(self.find(OBJECTS, preposition, field(&pp.object, noun), NONE)):
                            self.want(TRIPLES[kind], word, preposition, field(&pp.object, noun))
        return 0

    cdef double read_pp(self, PP* pp, Clue* clue) except -1:
        """Where else does it turn up? One at home after no noun belongs to verbs. Returns its habit."""
        cdef double shares[3]
        cdef double seen, ratio, uses, habit = 0
        cdef int depth, at
        preposition = self.lexemes[pp.preposition.number].lemma
        self.pp, self.preposition, self.rates = pp, field(&pp.preposition, 0), self.totals.rates.get(preposition)
        if self.rates is None:
            self.rates = Rates(preposition, self.totals)
            if self.rates.size:  # typed ones have no limit
                self.totals.rates[preposition] = self.rates
        for at in range(3):
            shares[at] = (self.rates.totals[at] + 1) / (self.rates.size + 3)
        for depth in range(pp.object.size):
            row = self.find(OBJECTS, self.preposition, field(&pp.object, depth), NONE)
            seen = <double>row.total[0] + row.total[1] + row.total[2]
            for at in range(3):
                ratio = (row.total[at] + OBJECT_PRIOR) / (seen * shares[at] + OBJECT_PRIOR)
                add(clue, OF_OBJECT + 3 * depth + at, log(ratio))
                shares[at] *= ratio
            self.shares[depth] = seen / (self.rates.size + 1)
            if not depth or seen:
                clue.row, clue.noun_depth = row, depth
            if not depth:
                uses = self.find(WORDS[<int>NOUN], field(&pp.object, 0), NONE, NONE).total[0]
                habit = min(seen / (uses + HABIT_PRIOR), 1.0) if uses else 0
        return habit

    cdef int read_option(self, Option* option, OptionClues* clues) except -1:
        # A noun's head or class comes first, and sets what to expect of its lemma.
        cdef double sure_rate = self.rates.noun_sure, ambiguous_rate = self.rates.noun_ambiguous
        cdef double sure, ambiguous, occurrences, chances, sure_expected, ambiguous_expected, both
        cdef Clue* clue = &clues.pair
        cdef int depth, level, kind = option.kind
        for depth in range(0 if kind == PRONOUN else option.counted.size):
            key = field(&option.counted, depth)
            word, pair = self.find(WORDS[kind], key, NONE, NONE), self.find(PAIRS[kind], key, self.preposition, NONE)
            occurrences, chances, sure, ambiguous = word.total[0], word.total[1], pair.total[0], pair.total[1]
            if not depth or sure + ambiguous:
                clue.row, clues.word, clue.word_depth = pair, word, depth
            if kind == NOUN:
                level = level_of(&option.counted, depth)
                sure_expected, ambiguous_expected = chances * sure_rate, (occurrences - chances) * ambiguous_rate
                both = lift(sure + ambiguous, sure_expected + ambiguous_expected, PAIR_PRIOR)
                add(clue, OF_NOUN + 4 * level, lift(sure, sure_expected, PAIR_PRIOR))
                add(clue, OF_NOUN + 4 * level + 1, lift(ambiguous, ambiguous_expected, PAIR_PRIOR))
                add(clue, OF_NOUN + 4 * level + 2, both)
                add(clue, OF_NOUN + 4 * level + 3, max(both - 1, 0.0))
                sure_rate *= (sure + PAIR_PRIOR) / (sure_expected + PAIR_PRIOR)
                ambiguous_rate *= (ambiguous + PAIR_PRIOR) / (ambiguous_expected + PAIR_PRIOR)
                self.read_triples(kind, key, level, &pair, &clues.triple)
            elif kind == VERB:
                both = lift(sure, chances * self.rates.verb_sure, PAIR_PRIOR)
                add(clue, OF_VERB, both)
                add(clue, OF_VERB + 1, max(both - 1, 0.0))
                add(clue, OF_VERB + 2, lift(ambiguous, chances * self.rates.verb_ambiguous, PAIR_PRIOR))
                add(clue, OF_VERB + 3, sqrt(sure / (occurrences + 5)))
                add(clue, OF_VERB + 4, lift(chances, occurrences * 1.3, 5))
                self.read_triples(kind, key, VERB_LEVEL, &pair, &clues.triple)
            else:
                both = sure + ambiguous
                add(clue, OF_ADJECTIVE, lift(both, chances * self.rates.size / self.all_pps(), PAIR_PRIOR))
                add(clue, OF_ADJECTIVE + 1, sqrt(both / (occurrences + 5)))
                add(clue, OF_ADJECTIVE + 2, lift(chances, occurrences * 0.05, 2))
        if kind == NOUN:
            add(clue, NOUN_RATE, sqrt(min(ambiguous_rate, 1.0)))
        return 0

    cdef int read_triples(self, int kind, Field word, int level, Row* pair, Clue* clue) except -1:
        cdef int depth, name
        for depth in range(self.pp.object.size if is_seen(pair[0]) else 0):
            if self.shares[depth]:  # or the triple cannot exist
                row = self.find(TRIPLES[kind], word, self.preposition, field(&self.pp.object, depth))
                name = OF_TRIPLE + 2 * (3 * level + level_of(&self.pp.object, depth))
                add(clue, name, lift(row.total[0], pair.total[0] * self.shares[depth], TRIPLE_PRIOR))
                add(clue, name + 1, lift(row.total[1], pair.total[1] * self.shares[depth], TRIPLE_PRIOR))
                if is_seen(row):
                    clue.row, clue.word_depth, clue.noun_depth = row, word.depth, depth
        return 0

    cdef double all_pps(self) except -1:
        if not self.totals.all_pps:
            start = stored_key(tables.PREPOSITIONS, ())
            sources = filter(None, [self.own, self.totals.base])
            self.totals.all_pps = 1 + sum([sum(row) for each in sources for _, row in each.scan(start)])
        return self.totals.all_pps

    cdef inline Cached* slot(self, uint64_t hash) noexcept:
        return &self.totals.cache[hash % CACHED_ROWS]

    cdef inline Row find(self, char table, Field first, Field second, Field third) except *:
        cdef uint64_t hash = hash_of(table, first, second, third)
        while self.slot(hash).hash != hash:  # another has taken its place
            self.want(table, first, second, third)
            self.fetch()
        return self.slot(hash).row

    cdef inline int want(self, char table, Field first, Field second, Field third) except -1:
        cdef Wanted* wanted = &self.queue[self.queued]
        wanted.hash, wanted.table = hash_of(table, first, second, third), table
        wanted.fields[0], wanted.fields[1], wanted.fields[2] = first, second, third
        __builtin_prefetch(self.slot(wanted.hash))
        self.queued += 1
        return self.fetch() if self.queued == QUEUE else 0

    cdef int fetch(self) except -1:
        """Brings the queue's rows into the cache."""
        cdef int at, count = 0
        for at in range(self.queued):
            if self.slot(self.queue[at].hash).hash != self.queue[at].hash:
                __builtin_prefetch(mesh(self.totals.sieve, self.queue[at].hash))
                self.queue[count], count = self.queue[at], count + 1
        self.queued = 0
        for at in range((count + AHEAD - 1) // AHEAD):
            self.look_up(self.queue + at * AHEAD, min(count - at * AHEAD, AHEAD))
        return 0

    cdef int look_up(self, Wanted* wanted, int count) except -1:
        cdef uint8_t keys[AHEAD][MAX_KEY + 2]  # no store has a longer one
        cdef Search searches[AHEAD]
        cdef Wanted order[AHEAD]  # those that the base may have come first
        cdef Row rows[AHEAD]
        cdef int at, column, in_base = 0, last = count
        for at in range(count):
            if marks_of(wanted[at].hash) & ~mesh(self.totals.sieve, wanted[at].hash)[0]:
                order[last - 1], last = wanted[at], last - 1
            else:
                order[in_base], in_base = wanted[at], in_base + 1
        for at in range(count):
            size = self.spell(&order[at], keys[at]) if at < in_base or self.own is not None else 0
            searches[at] = Search(&keys[at][0], size, [0, 0, 0, 0])
        if in_base:
            self.totals.base.find(searches, in_base)
        for at in range(count):
            for column in range(COLUMNS):
                rows[at].base[column] = searches[at].counts[column]
                if self.own is not None and not isinstance(self.own, Rows):  # an old store's
                    searches[at].counts[column] += self.own.get(keys[at][: searches[at].size])[column]
        if isinstance(self.own, Rows):
            (<Rows>self.own).find(searches, count)
        for at in range(count):
            for column in range(COLUMNS):
                rows[at].total[column] = min(searches[at].counts[column], <int64_t>UINT32_MAX)
            self.slot(order[at].hash)[0] = Cached(order[at].hash, rows[at])
        return 0

    cdef Py_ssize_t spell(self, Wanted* wanted, uint8_t* key) except -1:
        """Writes the stored key, and returns its size."""
        cdef Py_ssize_t size = 0, length, at
        for at in range(3):
            part = wanted.fields[at]
            if part.symbol and size <= MAX_KEY:
                text = <Text*><char*>self.texts + part.lexeme * MOST_KEYS + part.depth
                if not text.start:
                    keys = <tuple>self.lexemes[part.lexeme].keys
                    text.start = PyUnicode_AsUTF8AndSize(keys[len(keys) - 1 - part.depth], &text.size)
                key[size], length = b"\t" if at else wanted.table, min(text.size, MAX_KEY - size)
                memcpy(key + size + 1, text.start, length)
                size += length + 1
        return size


cdef inline bint is_seen(Row row) noexcept:
    return row.total[0] or row.total[1] or row.total[2]


cdef inline Field field(Lexeme* lexeme, int depth) noexcept:
    return Field(lexeme.symbols[depth], lexeme.number, depth)


cdef inline uint64_t hash_of(char table, Field first, Field second, Field third) noexcept:
    return mixed(mixed(mixed(table, first.symbol), second.symbol), third.symbol)


cdef inline int level_of(Lexeme* lexeme, int depth) noexcept:
    return 0 if depth else 1 + lexeme.has_class


cdef inline void add(Clue* clue, int name, double value) noexcept:
    clue.measures.names[clue.measures.count], clue.measures.values[clue.measures.count] = name, value
    clue.measures.count += 1


cdef inline double lift(double seen, double expected, double prior) noexcept:
    return log((seen + prior) / (expected + prior))
