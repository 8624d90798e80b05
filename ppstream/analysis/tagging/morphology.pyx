"""Splits a word into morphemes: a beam search over a second-order hidden Markov model.

The chart has a row for each letter position and a cell for each state (the last two morpheme
tags). A cell holds the best score of any split that reaches the position in that state.
"""

from libc.math cimport INFINITY, exp, log1p
from libc.stdint cimport uint32_t, uint64_t

cdef extern from *:
    void __builtin_prefetch(const void*) noexcept nogil

cdef enum:
    MAX_LETTERS = 100
    MAX_STATES = 320
    MAX_TAGS = 144
    MAX_OPEN_TAGS = 12
    TABLE_BITS = 18
    TABLE_SIZE = 1 << TABLE_BITS
    MAX_ENTRIES = 1 << 16
    ENDING_LETTERS = 4  # an unknown morpheme is judged by up to this many last letters
    LONG_MORPHEME = 24  # longer ones share this length's score
    BEAM = 4  # a row keeps its best four cells, and those within MARGIN of the fourth

cdef double MARGIN = 1.0
cdef double UNSPLIT_PENALTY = 4.6  # for reading a whole word as one unknown morpheme
cdef double NEVER = -INFINITY


cdef struct Cell:
    double score
    int source_row
    int source_state


cdef struct Step:  # from a live cell into one open tag
    double score
    int source
    int target


cdef struct Slot:
    uint32_t check  # bits of the hash that the slot's place does not give; 0 if it is empty
    int value  # 0 if this string only begins a longer one


cdef struct Entry:
    double score
    int tag
    int next


cdef inline uint64_t grow(uint64_t hash, Py_UCS4 letter) noexcept:
    return (hash ^ <uint64_t>letter) * 0x9E3779B97F4A7C15ULL + 1


cdef class Trie:
    """Maps strings to numbers. A node is the hash of its path, so a walk needs no pointers."""

    cdef Slot slots[TABLE_SIZE]
    cdef int node_count

    cdef inline Slot* find(self, uint64_t hash) noexcept:
        cdef size_t at = hash >> (64 - TABLE_BITS)
        while self.slots[at].check and self.slots[at].check != <uint32_t>(hash >> 14) | 1:
            at = (at + 1) % TABLE_SIZE
        return &self.slots[at]

    cdef inline void prefetch(self, uint64_t hash) noexcept:
        """Most of a word's time is spent waiting for memory; this overlaps the waits."""
        __builtin_prefetch(&self.slots[hash >> (64 - TABLE_BITS)])

    cdef Slot* add(self, str text) except NULL:
        cdef uint64_t hash = 1
        cdef Slot* slot = NULL
        for letter in text:
            hash = grow(hash, letter)
            slot = self.find(hash)
            self.node_count += not slot.check
            slot.check = <uint32_t>(hash >> 14) | 1
        if not slot or self.node_count > TABLE_SIZE * 0.9:
            raise ValueError("this HanTa model does not fit the decoder's tables")
        return slot


cdef class Morphology:
    # The model
    cdef Trie known  # to the first of the morpheme's entries
    cdef Entry entries[MAX_ENTRIES]
    cdef Trie endings  # spelt backwards, to a row of the next table; row 0 is the empty ending
    cdef double ending_rows[MAX_ENTRIES][MAX_OPEN_TAGS]
    cdef int open_count, start
    cdef int open_tags[MAX_OPEN_TAGS]
    cdef double unknown_scores[MAX_OPEN_TAGS][LONG_MORPHEME + 1]
    cdef double step_scores[MAX_STATES][MAX_TAGS]
    cdef int step_targets[MAX_STATES][MAX_TAGS]
    cdef double final_scores[MAX_STATES][MAX_TAGS]
    cdef int last_tag[MAX_STATES]
    cdef list final_tags  # for each state, the word tags that can end there
    cdef char leads_to[MAX_TAGS][MAX_TAGS]  # [word tag][morpheme tag]; row 0 allows all

    # The search at hand
    cdef Py_UCS4 letters[MAX_LETTERS]
    cdef int size
    cdef double best_finals[MAX_TAGS][MAX_TAGS]  # [last morpheme tag][word tag]
    cdef uint64_t spans  # counts the rows ever expanded, to date the next table
    cdef uint64_t known_in_span[MAX_TAGS][MAX_LETTERS + 1]
    cdef Cell chart[MAX_LETTERS + 1][MAX_STATES]
    cdef int filled[MAX_LETTERS + 1][MAX_STATES]
    cdef int filled_count[MAX_LETTERS + 1]
    cdef int ending_at[MAX_LETTERS + 1][ENDING_LETTERS + 1]  # by end and letters allowed

    def __init__(self, model, dict ancestors):
        self._load_transitions(model.morpheme_transitions)
        self._load_morphemes(model)
        for tag in range(MAX_TAGS):
            self.leads_to[0][tag] = True
            for word_tag in range(MAX_TAGS):
                self.best_finals[tag][word_tag] = NEVER
        for word_tag, morpheme_tags in ancestors.items():
            for tag in morpheme_tags:
                self.leads_to[word_tag][tag] = True
        for row in range(MAX_LETTERS + 1):
            for state in range(MAX_STATES):
                self.chart[row][state].score = NEVER

    cdef _load_transitions(self, dict transitions):
        ids = {state: number for number, state in enumerate(transitions)}
        if len(ids) > MAX_STATES or max([tag for _, tag in ids]) >= MAX_TAGS:
            raise ValueError("this HanTa model is larger than the decoder's tables")
        self.start = ids[0, 1]
        self.final_tags = []
        for state, number in ids.items():
            self.last_tag[number] = state[1]
            self.final_tags.append([-tag for tag in transitions[state] if tag < 0])
            for tag in range(MAX_TAGS):
                self.step_scores[number][tag] = self.final_scores[number][tag] = NEVER
            for tag, score in transitions[state].items():
                if tag < 0:
                    self.final_scores[number][-tag] = score
                elif (state[1], tag) in ids:
                    self.step_scores[number][tag] = score
                    self.step_targets[number][tag] = ids[state[1], tag]

    cdef _load_morphemes(self, model):
        cdef Slot* slot
        cdef int count = 0, tag, index
        self.known = Trie()
        for tag, scores in model.morphemes.items():
            for morpheme, score in (<dict>scores).items():
                if tag > 0 and morpheme:
                    slot, count = self.known.add(morpheme), count + 1
                    if count == MAX_ENTRIES:
                        raise ValueError("this HanTa model does not fit the decoder's tables")
                    self.entries[count] = Entry(score, tag, slot.value)
                    slot.value = count
        self.open_count = len(model.novelty_scores)
        for index, (tag, novelty) in enumerate(model.novelty_scores.items()):
            self.open_tags[index] = tag
            for length in range(LONG_MORPHEME + 1):
                self.unknown_scores[index][length] = (
                    model.unknown_score + novelty + model.length_scores[tag][length]
                )
        self._load_endings([model.ending_scores[tag] for tag in model.novelty_scores])

    cdef _load_endings(self, list tables):
        """A tag that does not list an ending takes the score of the longest one within it."""
        cdef int row, index, shorter
        cdef str ending
        self.endings, rows = Trie(), {}
        for row, ending in enumerate(sorted(set().union(*tables), key=len)[:MAX_ENTRIES]):
            rows[ending] = row
            shorter = max([rows.get(ending[cut:], 0) for cut in range(1, ENDING_LETTERS + 1)])
            for index in range(self.open_count):
                score = (<dict>tables[index]).get(ending)
                self.ending_rows[row][index] = self.ending_rows[shorter][index] if score is None else score
            if ending:
                self.endings.add(ending[::-1]).value = row

    def tag_scores(self, str word):
        """log P(word, tag) for each word tag that a lower-case word can have."""
        cdef int size = len(word), k, state, tag
        cdef double score, other
        cdef double* best
        cdef dict scores = {}
        self._search(word, 0, True)
        # The best split for each last morpheme tag counts, and those add up.
        for k in range(self.filled_count[size]):
            state = self.filled[size][k]
            best = self.best_finals[self.last_tag[state]]
            for tag in <list>self.final_tags[state]:
                score = self.chart[size][state].score + self.final_scores[state][tag]
                best[tag] = max(best[tag], score)
        for k in range(self.filled_count[size]):
            state = self.filled[size][k]
            best = self.best_finals[self.last_tag[state]]
            for tag in <list>self.final_tags[state]:
                score, best[tag] = best[tag], NEVER
                if score > NEVER:
                    other = scores.get(tag, NEVER)
                    scores[tag] = max(score, other) + log1p(exp(-abs(score - other)))
        return scores

    def split(self, str word, int word_tag, bint guess):
        """The best (morpheme, tag) list for a word of this tag; empty if there is none.

        Without `guess`, only morphemes that the model has seen are used.
        """
        cdef int row = len(word), k, state, best = -1
        cdef double score, best_score = NEVER
        cdef Cell cell
        self._search(word, word_tag, guess)
        for k in range(self.filled_count[row]):
            state = self.filled[row][k]
            score = self.chart[row][state].score + self.final_scores[state][word_tag]
            if score > best_score:
                best, best_score = state, score
        morphemes = []
        while best >= 0 and row > 0:
            cell = self.chart[row][best]
            morphemes.append((word[cell.source_row:row], self.last_tag[best]))
            row, best = cell.source_row, cell.source_state
        morphemes.reverse()
        return morphemes

    cdef _search(self, str word, int word_tag, bint guess):
        cdef int begin, live_count
        cdef int live[MAX_STATES]
        if len(word) > MAX_LETTERS:
            raise ValueError(f"a word has at most {MAX_LETTERS} letters")
        self._clear()
        self.size = len(word)
        for begin in range(self.size):
            self.letters[begin] = word[begin]
        self._prefetch()
        if guess:
            self._find_endings()
        for begin in range(self.size):
            live_count = self._prune(begin, live)
            if live_count:
                self._add_known(begin, word_tag, live, live_count)
                if guess:
                    self._add_unknown(begin, word_tag, live, live_count)

    cdef void _add_known(self, int begin, int word_tag, int* live, int live_count) noexcept:
        cdef uint64_t hash = 1
        cdef int end, k, tag, at
        cdef double score
        self.spans += 1
        for end in range(begin + 1, self.size + 1):
            hash = grow(hash, self.letters[end - 1])
            slot = self.known.find(hash)
            if not slot.check:
                return
            at = slot.value
            while at:
                entry = self.entries[at]
                tag, at = entry.tag, entry.next
                self.known_in_span[tag][end] = self.spans
                for k in range(live_count if self.leads_to[word_tag][tag] else 0):
                    score = self.chart[begin][live[k]].score + self.step_scores[live[k]][tag]
                    self._offer(end, self.step_targets[live[k]][tag], score + entry.score, begin, live[k])

    cdef void _add_unknown(self, int begin, int word_tag, int* live, int live_count) noexcept:
        cdef Step steps[MAX_STATES]
        cdef int index, tag, end, k, count, length
        cdef double score
        for index in range(self.open_count):
            tag = self.open_tags[index]
            count = self._steps(begin, tag, live, live_count, steps)
            if not count or not self.leads_to[word_tag][tag]:
                continue
            # An unknown morpheme has three letters or more, unless the word is that short itself.
            for end in range(begin + (3 if self.size > 3 else 1), self.size + 1):
                length = end - begin
                score = self.unknown_scores[index][min(length, LONG_MORPHEME)]
                score += self.ending_rows[self.ending_at[end][min(length - 1, ENDING_LETTERS)]][index]
                if length == self.size:
                    score -= UNSPLIT_PENALTY
                if score > NEVER and self.known_in_span[tag][end] != self.spans:
                    for k in range(count):
                        self._offer(end, steps[k].target, steps[k].score + score, begin, steps[k].source)

    cdef int _steps(self, int row, int tag, int* live, int live_count, Step* steps) noexcept:
        """The best way from this row into each state that ends in `tag`."""
        cdef int k, place, target, count = 0
        cdef double score
        for k in range(live_count):
            score = self.chart[row][live[k]].score + self.step_scores[live[k]][tag]
            if score > NEVER:
                target, place = self.step_targets[live[k]][tag], 0
                while place < count and steps[place].target != target:
                    place += 1
                if place == count or score > steps[place].score:
                    steps[place] = Step(score, live[k], target)
                    count += place == count
        return count

    cdef inline void _offer(self, int row, int state, double score, int begin, int source) noexcept:
        cdef Cell* cell = &self.chart[row][state]
        if score > cell.score:
            if cell.score == NEVER:
                self.filled[row][self.filled_count[row]] = state
                self.filled_count[row] += 1
            cell.score, cell.source_row, cell.source_state = score, begin, source

    cdef void _clear(self) noexcept:
        cdef int row, k
        for row in range(self.size + 1):
            for k in range(self.filled_count[row]):
                self.chart[row][self.filled[row][k]].score = NEVER
            self.filled_count[row] = 0
        self.chart[0][self.start].score = 0
        self.filled[0][0] = self.start
        self.filled_count[0] = 1

    cdef void _prefetch(self) noexcept:
        cdef int begin, k
        cdef uint64_t forwards, backwards
        for begin in range(self.size):
            forwards = backwards = 1
            for k in range(begin, min(begin + 7, self.size)):
                forwards = grow(forwards, self.letters[k])
                self.known.prefetch(forwards)
            for k in range(min(begin + 1, ENDING_LETTERS)):
                backwards = grow(backwards, self.letters[begin - k])
                self.endings.prefetch(backwards)

    cdef void _find_endings(self) noexcept:
        """For each position and length, the longest listed ending within it."""
        cdef int end, letters, row
        cdef uint64_t hash
        for end in range(1, self.size + 1):
            hash, row = 1, 0
            for letters in range(1, min(end, ENDING_LETTERS + 1)):
                hash = grow(hash, self.letters[end - letters])
                row = self.endings.find(hash).value or row
                self.ending_at[end][letters] = row
            __builtin_prefetch(self.ending_rows[row])

    cdef int _prune(self, int row, int* live) noexcept:
        cdef double best[BEAM]
        cdef double score
        cdef int k, place, count = 0
        for place in range(BEAM):
            best[place] = NEVER
        for k in range(self.filled_count[row]):
            score = self.chart[row][self.filled[row][k]].score
            for place in range(BEAM if score > best[BEAM - 1] else 0):
                if score > best[place]:
                    score, best[place] = best[place], score
        for k in range(self.filled_count[row]):
            if self.chart[row][self.filled[row][k]].score >= best[BEAM - 1] - MARGIN:
                live[count] = self.filled[row][k]
                count += 1
        return count
