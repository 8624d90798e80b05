# cython: cdivision=True
"""What the counts say about a word, a preposition and the PP's noun.

Counts enter only as lifts: log((seen + k) / (expected + k)). A lift is 0 without data and settles
as data grows, which is why one model serves a store of any size.
"""

from libc.math cimport log, sqrt

from ppstream.methods.combined.evidence cimport Evidence

from ppstream.store.tables import (
    ADJECTIVE_PAIRS,
    ADJECTIVES,
    ALL,
    LIKELY,
    NOUN_PAIRS,
    NOUN_TRIPLES,
    NOUNS,
    OBJECTS,
    PREPOSITIONS,
    VERB_PAIRS,
    VERB_TRIPLES,
    VERBS,
)

# The k above, in sightings. Chosen by cross-validation.
cdef double PAIR_PRIOR = 0.7, TRIPLE_PRIOR = 0.3, OBJECT_PRIOR = 2.0

MEASURES = []  # their names, which say which key of a word was counted


cdef int named(levels, str aspects):
    """The position of the first of these measures."""
    start = len(MEASURES)
    MEASURES.extend([f"{level} {aspect}" for level in levels for aspect in aspects.split()])
    return start


cdef enum Level:
    LEMMA, HEAD, CLASS, VERB

_LEVELS = "lemma", "noun", "class"
cdef int OF_NOUN = named(_LEVELS, "sure ambiguous both strong")
cdef int NOUN_RATE = named(["noun"], "rate")
cdef int OF_VERB = named(["verb"], "sure strong ambiguous rate slots")
cdef int OF_ADJECTIVE = named(["adjective"], "share rate slots")
cdef int OF_OBJECT = named(["object", "object lemma"], "noun verb ambiguous")
cdef int OF_TRIPLE = named(
    [f"{word} with {noun}" for word in (*_LEVELS, "verb") for noun in _LEVELS], "sure ambiguous"
)


cdef class Clue:
    def __init__(self):
        self.key = ()

    @property
    def measures(self):
        return [(MEASURES[self.names[at]], self.values[at]) for at in range(self.count)]

    cdef void add(self, int name, double value) noexcept:
        self.names[self.count], self.values[self.count] = name, value
        self.count += 1


cdef class PairClue(Clue):
    cdef object triples  # their table
    cdef tuple keys  # those that have triples; the next arrays begin with the last
    cdef Level levels[MOST_KEYS]
    cdef double sure[MOST_KEYS]
    cdef double ambiguous[MOST_KEYS]

    def __cinit__(self):
        self.keys = ()

    @property
    def has_triples(self):
        return bool(self.keys)


cdef class ObjectClue(Clue):
    cdef str preposition
    cdef Rates rates
    cdef tuple keys
    cdef Level levels[MOST_KEYS]
    cdef double shares[MOST_KEYS]  # of the preposition's sightings


cdef class Rates:
    """A preposition's sightings for each chance that a word has."""

    cdef double totals[3]
    cdef double size, noun_sure, noun_ambiguous, verb_sure, verb_ambiguous

    def __init__(self, str preposition, Evidence evidence):
        sure_noun, sure_verb, ambiguous = evidence.total(PREPOSITIONS, preposition)
        likely_noun, likely_verb, _ = evidence.total(LIKELY, preposition, ALL)
        nouns, unrivalled, _ = evidence.total(NOUNS, ALL)
        _, slots, _ = evidence.total(VERBS, ALL)
        self.totals = [sure_noun, sure_verb, ambiguous]
        self.size = sure_noun + sure_verb + ambiguous
        self.noun_sure = (sure_noun + 0.1) / (unrivalled + 10)
        self.noun_ambiguous = (ambiguous - likely_verb + 0.1) / (nouns - unrivalled + 10)
        self.verb_sure = (sure_verb + 0.1) / (slots + 10)
        self.verb_ambiguous = (ambiguous - likely_noun + 0.1) / (slots + 10)


cdef class Clues:
    cdef readonly Evidence evidence
    cdef dict rates  # by preposition
    cdef double all_pps

    def __init__(self, Evidence evidence):
        self.evidence, self.rates = evidence, {}

    def object(self, str preposition, tuple keys):
        """Where else does this PP turn up? One that is at home after no noun belongs to verbs."""
        cdef ObjectClue clue = ObjectClue.__new__(ObjectClue)
        cdef Rates rates = self.rates.get(preposition)
        cdef double shares[3]
        cdef double seen, ratio
        cdef int depth, at
        if rates is None:
            rates = Rates(preposition, self.evidence)
            if rates.size:  # typed ones have no limit
                self.rates[preposition] = rates
        clue.key, clue.preposition, clue.rates, clue.keys = (preposition,), preposition, rates, keys
        for at in range(3):
            shares[at] = (rates.totals[at] + 1) / (rates.size + 3)
        for depth in range(depths(keys)):
            key = keys[len(keys) - 1 - depth]
            counts = self.evidence.find(OBJECTS, preposition, key).total
            seen = counts[0] + counts[1] + counts[2]
            for at in range(3):
                ratio = (counts[at] + OBJECT_PRIOR) / (seen * shares[at] + OBJECT_PRIOR)
                clue.add(OF_OBJECT + 3 * depth + at, log(ratio))
                shares[at] *= ratio
            clue.levels[depth], clue.shares[depth] = level_of(key, depth), seen / (rates.size + 1)
            if not depth or seen:
                clue.table, clue.key = OBJECTS, (preposition, key)
        return clue

    def pair(self, str kind, tuple keys, ObjectClue pp):
        cdef PairClue clue = PairClue.__new__(PairClue)
        if kind == "noun":
            self.noun_pair(clue, keys, pp)
        elif kind == "verb":
            self.verb_pair(clue, keys[0], pp)
        else:
            self.adjective_pair(clue, keys[0], pp)
        return clue

    def triple(self, PairClue pair, ObjectClue pp):
        cdef Clue clue = Clue.__new__(Clue)
        cdef double sure, ambiguous, share
        cdef int depth, noun_depth, name
        shown_word, shown_noun = pair.key[0], "…"
        for depth in range(len(pair.keys)):
            word = pair.keys[len(pair.keys) - 1 - depth]
            for noun_depth in range(len(pp.keys)):
                noun, share = pp.keys[len(pp.keys) - 1 - noun_depth], pp.shares[noun_depth]
                sure = ambiguous = 0
                if (pair.sure[depth] or pair.ambiguous[depth]) and share:  # or it cannot exist
                    counts = self.evidence.find(pair.triples, word, pp.preposition, noun).total
                    sure, ambiguous = counts[0], counts[1]
                    name = OF_TRIPLE + 2 * (3 * pair.levels[depth] + pp.levels[noun_depth])
                    clue.add(name, lift(sure, pair.sure[depth] * share, TRIPLE_PRIOR))
                    clue.add(name + 1, lift(ambiguous, pair.ambiguous[depth] * share, TRIPLE_PRIOR))
                if clue.table is None or sure or ambiguous:
                    clue.table, shown_word, shown_noun = pair.triples, word, noun
        clue.key = shown_word, pp.preposition, shown_noun
        return clue

    cdef noun_pair(self, PairClue clue, tuple keys, ObjectClue pp):
        cdef double sure_rate = pp.rates.noun_sure, ambiguous_rate = pp.rates.noun_ambiguous
        cdef double sure, ambiguous, sure_expected, ambiguous_expected, both
        cdef int depth, name
        clue.table, clue.triples, clue.keys = NOUN_PAIRS, NOUN_TRIPLES, keys
        # The head or class first; it then sets what to expect of the lemma.
        for depth in range(depths(keys)):
            key = keys[len(keys) - 1 - depth]
            counts = self.evidence.find(NOUNS, key).total
            sure_expected = counts[1] * sure_rate
            ambiguous_expected = (counts[0] - counts[1]) * ambiguous_rate
            counts = self.evidence.find(NOUN_PAIRS, key, pp.preposition).total
            clue.sure[depth] = sure = counts[0]
            clue.ambiguous[depth] = ambiguous = counts[1]
            clue.levels[depth] = level_of(key, depth)
            both = lift(sure + ambiguous, sure_expected + ambiguous_expected, PAIR_PRIOR)
            name = OF_NOUN + 4 * clue.levels[depth]
            clue.add(name, lift(sure, sure_expected, PAIR_PRIOR))
            clue.add(name + 1, lift(ambiguous, ambiguous_expected, PAIR_PRIOR))
            clue.add(name + 2, both)
            clue.add(name + 3, max(both - 1, 0.0))
            sure_rate *= (sure + PAIR_PRIOR) / (sure_expected + PAIR_PRIOR)
            ambiguous_rate *= (ambiguous + PAIR_PRIOR) / (ambiguous_expected + PAIR_PRIOR)
            if not depth or sure + ambiguous:
                clue.key, clue.was_seen = (key, pp.preposition), sure + ambiguous > 0
        clue.add(NOUN_RATE, sqrt(min(ambiguous_rate, 1.0)))

    cdef verb_pair(self, PairClue clue, str verb, ObjectClue pp):
        counts = self.evidence.find(VERBS, verb).total
        cdef double occurrences = counts[0], slots = counts[1]
        counts = self.evidence.find(VERB_PAIRS, verb, pp.preposition).total
        cdef double sure = counts[0], ambiguous = counts[1]
        cdef double sure_lift = lift(sure, slots * pp.rates.verb_sure, PAIR_PRIOR)
        clue.table, clue.key, clue.was_seen = VERB_PAIRS, (verb, pp.preposition), sure + ambiguous > 0
        clue.triples, clue.keys = VERB_TRIPLES, (verb,)
        clue.levels[0], clue.sure[0], clue.ambiguous[0] = VERB, sure, ambiguous
        clue.add(OF_VERB, sure_lift)
        clue.add(OF_VERB + 1, max(sure_lift - 1, 0.0))
        clue.add(OF_VERB + 2, lift(ambiguous, slots * pp.rates.verb_ambiguous, PAIR_PRIOR))
        clue.add(OF_VERB + 3, sqrt(sure / (occurrences + 5)))
        clue.add(OF_VERB + 4, lift(slots, occurrences * 1.3, 5))

    cdef adjective_pair(self, PairClue clue, str adjective, ObjectClue pp):
        self.all_pps = self.all_pps or 1 + self.evidence.sum(PREPOSITIONS)
        counts = self.evidence.find(ADJECTIVES, adjective).total
        cdef double occurrences = counts[0], slots = counts[1]
        counts = self.evidence.find(ADJECTIVE_PAIRS, adjective, pp.preposition).total
        cdef double seen = counts[0] + counts[1]
        clue.table, clue.key, clue.was_seen = ADJECTIVE_PAIRS, (adjective, pp.preposition), seen > 0
        clue.add(OF_ADJECTIVE, lift(seen, slots * pp.rates.size / self.all_pps, PAIR_PRIOR))
        clue.add(OF_ADJECTIVE + 1, sqrt(seen / (occurrences + 5)))
        clue.add(OF_ADJECTIVE + 2, lift(slots, occurrences * 0.05, 2))


cdef int depths(tuple keys) except -1:
    if len(keys) > MOST_KEYS:
        raise ValueError(f"{keys} has more than a lemma and a head.")
    return len(keys)


cdef Level level_of(str key, int depth):
    return LEMMA if depth else CLASS if key.startswith("<") else HEAD


cdef inline double lift(double seen, double expected, double prior) noexcept:
    return log((seen + prior) / (expected + prior))
