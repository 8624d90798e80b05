"""Splits a word into morphemes: a beam search over a second-order hidden Markov model.

The chart has a row for each letter position and a cell for each state (the last two morpheme
tags). A cell holds the best score of any split that reaches the position in that state. Rows are
made from left to right, and what cannot stay within a row's beam is not even tried.
"""

cimport cython
from libc.math cimport INFINITY, exp, fabs, log1p
from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from ppstream.memory import large_table

cdef extern from *:
    void __builtin_prefetch(const void*) noexcept nogil
    int __builtin_ctzll(uint64_t) noexcept nogil

cdef enum:
    MAX_LETTERS = 100
    MAX_STATES = 320
    MAX_TAGS = 144
    LANES = 12  # one for each open tag, which is a tag that an unknown morpheme can have
    OPEN_STATES = 64  # end in an open tag, and have the lowest numbers
    MAX_STEPS = 1 << 13
    MAX_MORPHEMES = 1 << 16
    MAX_ENDINGS = 1 << 11
    ENDING_LETTERS = 4  # an unknown morpheme is judged by up to this many last letters
    LONG_MORPHEME = 24  # longer ones share this length's score
    BEAM = 4  # a row keeps its best four cells, and those within MARGIN of the fourth

cdef double MARGIN = 1.0
cdef double UNSPLIT_PENALTY = 4.6  # for reading a whole word as one unknown morpheme
cdef double NEVER = -INFINITY
cdef double LEAST = -1e300  # of all that is possible
TOO_LARGE = "this HanTa model is larger than the decoder's tables"


cdef struct Cell:
    double score
    int state
    int source  # the cell before it


cdef struct Departure:  # the best step from a row into one open state
    double score
    uint16_t target
    uint16_t source
    int guess  # its row and lane in `guesses`


cdef struct Step:  # into a state, or out of the word with a word tag
    double score
    int target


cdef struct Slot:
    uint32_t check  # bits of the hash that the slot's place does not give; 0 if it is empty
    int value  # 0 if this string only begins a longer one


cdef struct Morpheme:
    double score
    uint16_t tag
    uint16_t lanes  # a bit for each open tag that it or the next ones have
    int next  # of the same spelling


cdef inline uint64_t grow(uint64_t hash, Py_UCS4 letter) noexcept:
    return (hash ^ <uint64_t>letter) * 0x9E3779B97F4A7C15ULL + 1


cdef inline double larger(double a, double b) noexcept:
    return a if a > b else b


cdef inline double lowest_in_beam(double* scores, int count, int stride) noexcept:
    cdef double best[BEAM]
    cdef int k, place
    best[:] = [NEVER, NEVER, NEVER, NEVER]
    for k in range(count):
        score = scores[k * stride]
        for place in range(BEAM):
            score, best[place] = score if score < best[place] else best[place], larger(score, best[place])
    return best[BEAM - 1] - MARGIN


@cython.final
cdef class Trie:
    """Maps strings to numbers. A node is the hash of its path, so a walk needs no pointers."""

    cdef unsigned char[::1] memory
    cdef Slot* slots
    cdef int bits, node_count

    def __init__(self, int bits):
        self.bits, self.memory = bits, large_table(sizeof(Slot) << bits)
        self.slots = <Slot*>&self.memory[0]

    cdef inline Slot* find(self, uint64_t hash) noexcept:
        cdef size_t at = hash >> (64 - self.bits)
        while self.slots[at].check and self.slots[at].check != <uint32_t>(hash >> 14) | 1:
            at = (at + 1) & ((1 << self.bits) - 1)
        return &self.slots[at]

    cdef Slot* add(self, str text) except NULL:
        cdef uint64_t hash = 1
        cdef Slot* slot = NULL
        for letter in text:
            hash = grow(hash, letter)
            slot = self.find(hash)
            self.node_count += not slot.check
            slot.check = <uint32_t>(hash >> 14) | 1
        if not slot or self.node_count > (1 << self.bits) * 0.9:
            raise ValueError(TOO_LARGE)
        return slot


@cython.final
cdef class Morphology:
    # The model. Its tables are tight, as most of a word's time goes into waiting for memory.
    cdef Trie known  # to the first morpheme of that spelling
    cdef Morpheme morphemes[MAX_MORPHEMES]
    cdef Trie endings  # spelt backwards, to a row of the next table; row 0 is the empty ending
    cdef double ending_scores[MAX_ENDINGS][LANES]
    cdef double length_scores[LONG_MORPHEME + 1][LANES]
    cdef int lane_of[OPEN_STATES]
    cdef Step steps[MAX_STEPS]  # the first is impossible
    cdef uint16_t step_at[MAX_TAGS][MAX_STATES]
    cdef int ranges[MAX_STATES][3]  # of its steps: those that end the word, and those into open tags
    cdef int last_tag[MAX_STATES]
    cdef char leads_to[MAX_TAGS][MAX_TAGS]  # [word tag][morpheme tag]; row 0 allows all

    # The search at hand
    cdef Py_UCS4 letters[MAX_LETTERS]
    cdef int size, top
    cdef char* allowed  # by morpheme tag
    cdef uint16_t known_at[MAX_LETTERS + 1][MAX_LETTERS]  # [end][begin]
    cdef Cell cells[(MAX_LETTERS + 1) * MAX_STATES]  # row after row, up to `top`
    cdef int rows[MAX_LETTERS + 2]  # where each starts
    cdef double row_best[MAX_LETTERS + 1]  # no step scores above 0, so this bounds what follows
    cdef int cell_of[MAX_STATES]  # in the row being made; 0 for none
    cdef Departure departures[MAX_LETTERS * OPEN_STATES]
    cdef int departed[MAX_LETTERS + 1]  # how many are from earlier rows
    cdef double guesses[MAX_LETTERS * LANES]  # of an unknown morpheme from each row to this one
    cdef double best_finals[MAX_TAGS][MAX_TAGS]  # [last morpheme tag][word tag]; 0 for none

    def __init__(self, model, dict ancestors):
        open_tags = list(model.novelty_scores)
        self._load_transitions(model.morpheme_transitions, open_tags)
        self._load_morphemes(model.morphemes, open_tags)
        self._load_endings([model.ending_scores[tag] for tag in open_tags])
        for lane, (tag, novelty) in enumerate(model.novelty_scores.items()):
            for length, score in enumerate(model.length_scores[tag][: LONG_MORPHEME + 1]):
                self.length_scores[length][lane] = model.unknown_score + novelty + score
        for word_tag, morpheme_tags in {0: range(MAX_TAGS), **ancestors}.items():
            for tag in morpheme_tags:
                self.leads_to[word_tag][tag] = True

    cdef _load_transitions(self, dict transitions, list open_tags):
        cdef int count = 1, number
        opened = [state for tag in open_tags for state in transitions if state[1] == tag]
        ids = {state: number for number, state in enumerate(dict.fromkeys([*opened, *transitions]))}
        if (
            len(open_tags) > LANES or len(opened) > OPEN_STATES or len(ids) > MAX_STATES
            or sum(map(len, transitions.values())) >= MAX_STEPS or max([tag for _, tag in ids]) >= MAX_TAGS
        ):
            raise ValueError(TOO_LARGE)
        self.cells[0], self.steps[0] = Cell(0, ids[0, 1], 0), Step(NEVER, 0)
        for number, state in enumerate(opened):
            self.lane_of[number] = open_tags.index(state[1])
        for state, number in ids.items():
            self.last_tag[number], self.ranges[number] = state[1], [count, count, count]
            for kind, tag in sorted([(0 if t < 0 else 1 if t in open_tags else 2, t) for t in transitions[state]]):
                if kind and (state[1], tag) not in ids:
                    continue
                self.step_at[max(tag, 0)][number] = count
                self.steps[count] = Step(transitions[state][tag], ids[state[1], tag] if kind else -tag)
                count += 1
                self.ranges[number][1] += kind == 0
                self.ranges[number][2] += kind <= 1

    cdef _load_morphemes(self, dict morphemes, list open_tags):
        cdef int count = 0, tag, lanes
        self.known = Trie(18)
        for tag, scores in morphemes.items():
            lanes = 1 << open_tags.index(tag) if tag in open_tags else 0
            for text, score in (<dict>scores).items():
                if tag > 0 and text:
                    slot, count = self.known.add(text), count + 1
                    if count == MAX_MORPHEMES:
                        raise ValueError(TOO_LARGE)
                    self.morphemes[count] = Morpheme(score, tag, lanes | self.morphemes[slot.value].lanes, slot.value)
                    slot.value = count

    cdef _load_endings(self, list tables):
        """A tag that does not list an ending takes the score of the longest one within it."""
        cdef int row, lane, shorter
        cdef str ending
        self.endings, rows = Trie(12), {}
        for row, ending in enumerate(sorted(set().union(*tables), key=len)):
            if row == MAX_ENDINGS:
                raise ValueError(TOO_LARGE)
            rows[ending] = row
            shorter = max([rows.get(ending[cut:], 0) for cut in range(1, ENDING_LETTERS + 1)])
            for lane, table in enumerate(tables):
                self.ending_scores[row][lane] = table.get(ending, self.ending_scores[shorter][lane])
            if ending:
                self.endings.add(ending[::-1]).value = row

    def tag_scores(self, str word):
        """log P(word, tag) for each word tag that a lower-case word can have, packed."""
        cdef double totals[MAX_TAGS]
        cdef Choice found[MAX_TAGS]
        cdef int k, at, tag, count = 0
        cdef double score
        self._search(word, 0, True)
        # The best split for each last morpheme tag counts, and those add up.
        for k in range(self.rows[self.size], self.top):
            state = self.cells[k].state
            best = &self.best_finals[self.last_tag[state]][0]
            for at in range(self.ranges[state][0], self.ranges[state][1]):
                tag, score = self.steps[at].target, self.cells[k].score + self.steps[at].score
                best[tag], totals[tag] = larger(best[tag] or NEVER, score), NEVER
        for k in range(self.rows[self.size], self.top):
            state = self.cells[k].state
            best = &self.best_finals[self.last_tag[state]][0]
            for at in range(self.ranges[state][0], self.ranges[state][1]):
                tag = self.steps[at].target
                score, best[tag] = best[tag] or NEVER, 0
                if score > NEVER and totals[tag] == NEVER:
                    totals[tag], found[count].tag, count = score, tag, count + 1
                elif score > NEVER:
                    totals[tag] = larger(score, totals[tag]) + log1p(exp(-fabs(score - totals[tag])))
        for k in range(count):
            found[k].score = totals[found[k].tag]
        return (<char*>found)[:count * sizeof(Choice)]

    def split(self, str word, int word_tag, bint guess):
        """The best (morpheme, tag) list for a word of this tag; empty if there is none.

        Without `guess`, only morphemes that the model has seen are used.
        """
        cdef int k, at, best = 0
        cdef double score, best_score = NEVER
        self._search(word, word_tag, guess)
        for k in range(self.rows[self.size], self.top):
            for at in range(self.ranges[self.cells[k].state][0], self.ranges[self.cells[k].state][1]):
                score = self.cells[k].score + self.steps[at].score
                if self.steps[at].target == word_tag and score > best_score:
                    best, best_score = k, score
        morphemes, at = [], self.size
        for k in range(self.size - 1, -1, -1):
            if best and self.cells[best].source >= self.rows[k]:
                morphemes.append((word[k:at], self.last_tag[self.cells[best].state]))
                at, best = k, self.cells[best].source
        return morphemes[::-1]

    cdef _search(self, str word, int word_tag, bint guess):
        cdef int end
        if len(word) > MAX_LETTERS:
            raise ValueError(f"a word has at most {MAX_LETTERS} letters")
        self.size, self.top, self.allowed = len(word), 1, self.leads_to[word_tag]
        for end in range(self.size):
            self.letters[end] = word[end]
        self._find_known()
        for end in range(1, self.size + 1):
            self.rows[end] = self.top
            if guess:
                self._depart(end - 1)
            self._make_row(end, self._guess(end) if guess else 0, word_tag != 0 or end == self.size)
            self._prune(end)

    cdef void _find_known(self) noexcept:
        cdef int begin, end
        cdef uint64_t hash
        for begin in range(self.size):  # so that the waits overlap
            memset(self.known_at[begin + 1], 0, sizeof(uint16_t) * (begin + 1))
            hash = 1
            for end in range(begin, min(begin + 7, self.size)):
                hash = grow(hash, self.letters[end])
                __builtin_prefetch(&self.known.slots[hash >> (64 - self.known.bits)])
        for begin in range(self.size):
            hash = 1
            for end in range(begin, self.size):
                hash = grow(hash, self.letters[end])
                slot = self.known.find(hash)
                if not slot.check:
                    break
                self.known_at[end + 1][begin] = slot.value
                __builtin_prefetch(&self.morphemes[slot.value])

    cdef void _depart(self, int row) noexcept:
        cdef double scores[OPEN_STATES]
        cdef int sources[OPEN_STATES]
        cdef int k, at, state, count = self.departed[row]
        cdef uint64_t reached = 0
        cdef double score
        for state in range(OPEN_STATES):
            scores[state], sources[state] = NEVER, 0
        for k in range(self.rows[row], self.rows[row + 1]):
            for at in range(self.ranges[self.cells[k].state][1], self.ranges[self.cells[k].state][2]):
                state, score = self.steps[at].target, self.cells[k].score + self.steps[at].score
                sources[state] += (k - sources[state]) * (score > scores[state])
                scores[state] = larger(score, scores[state])
                reached |= 1ULL << state
        while reached:
            state, reached = __builtin_ctzll(reached), reached & (reached - 1)
            self.departures[count] = Departure(scores[state], state, sources[state], row * LANES + self.lane_of[state])
            count += self.allowed[self.last_tag[state]]
        self.departed[row + 1] = count

    cdef int _guess(self, int end) noexcept:
        """Scores the unknown morphemes that end here. Returns how many rows they can start from."""
        cdef int endings[ENDING_LETTERS + 1]  # the longest listed one within so many letters
        cdef int begin, lane, k, known
        cdef double penalty
        cdef uint64_t hash = 1
        # An unknown morpheme has three letters or more, unless the word is that short itself.
        cdef int begins = max(end - 2, 0) if self.size > 3 else end
        endings[0] = 0
        for k in range(1, min(end, ENDING_LETTERS + 1)):
            hash = grow(hash, self.letters[end - k])
            endings[k] = self.endings.find(hash).value or endings[k - 1]
        for begin in range(begins):
            by_length = &self.length_scores[min(end - begin, LONG_MORPHEME)][0]
            by_ending = &self.ending_scores[endings[min(end - begin - 1, ENDING_LETTERS)]][0]
            guesses = &self.guesses[begin * LANES]
            penalty = UNSPLIT_PENALTY if end - begin == self.size else 0.0
            for lane in range(LANES):
                guesses[lane] = by_length[lane] + by_ending[lane] - penalty
            known = self.morphemes[self.known_at[end][begin]].lanes
            while known:
                guesses[__builtin_ctzll(known)], known = NEVER, known & (known - 1)
        return begins

    cdef void _make_row(self, int end, int begins, bint in_full) noexcept:
        """Unless `in_full`, it has only the cells that can be in the beam, and not their sources."""
        cdef int begin, k, at
        cdef double floor = LEAST if in_full else self._add_best_guesses(begins)
        for begin in range(end):
            at = self.known_at[end][begin]
            while at:
                known = &self.morphemes[at]
                if self.row_best[begin] + known.score >= floor and self.allowed[known.tag]:
                    for k in range(self.rows[begin], self.rows[begin + 1]):
                        step = &self.steps[self.step_at[known.tag][self.cells[k].state]]
                        self._offer(step.target, self.cells[k].score + step.score + known.score, k, floor)
                at = known.next
            if in_full and begin < begins:
                for k in range(self.departed[begin], self.departed[begin + 1]):
                    way = &self.departures[k]
                    self._offer(way.target, way.score + self.guesses[way.guess], way.source, floor)

    cdef double _add_best_guesses(self, int begins) noexcept:
        """Returns a score below which no cell is in the beam. Its main loops do not branch."""
        cdef double scores[OPEN_STATES]
        cdef double kept[OPEN_STATES]
        cdef int states[OPEN_STATES]
        cdef int k, count = 0, top = self.top
        cdef uint64_t reached = 0
        for k in range(OPEN_STATES):
            scores[k] = NEVER
        for k in range(self.departed[begins]):
            way = &self.departures[k]
            scores[way.target] = larger(scores[way.target], way.score + self.guesses[way.guess])
            reached |= 1ULL << way.target
        while reached:
            states[count], reached = __builtin_ctzll(reached), reached & (reached - 1)
            kept[count] = scores[states[count]]
            count += 1
        cdef double floor = larger(LEAST, lowest_in_beam(kept, count, 1))
        for k in range(count):
            self.cells[top].score, self.cells[top].state = kept[k], states[k]
            top += kept[k] >= floor
        for k in range(self.top, top):
            self.cell_of[self.cells[k].state] = k
        self.top = top
        return floor

    cdef inline void _offer(self, int state, double score, int source, double floor) noexcept:
        if score >= floor:
            if not self.cell_of[state]:
                self.cell_of[state], self.cells[self.top].score = self.top, NEVER
                self.top += 1
            if score > self.cells[self.cell_of[state]].score:
                self.cells[self.cell_of[state]] = Cell(score, state, source)

    cdef void _prune(self, int row) noexcept:
        cdef int k, state, source, top = self.rows[row]
        cdef double score, floor = NEVER, best = NEVER
        if row < self.size:
            floor = lowest_in_beam(&self.cells[top].score, self.top - top, sizeof(Cell) // sizeof(double))
        for k in range(top, self.top):
            score, state, source = self.cells[k].score, self.cells[k].state, self.cells[k].source
            self.cells[top].score, self.cells[top].state, self.cells[top].source = score, state, source
            self.cell_of[state], best = 0, larger(best, score)
            top += score >= floor
        self.top, self.row_best[row] = top, best
