"""Splits a word into morphemes: a beam search over a second-order hidden Markov model.

The chart has a row for each letter position and a cell for each state (the last two morpheme
tags). A cell holds the best score of any split that reaches the position in that state.
"""

from cpython cimport array
from libc.math cimport INFINITY, exp, log1p

import array

cdef enum:
    MAX_LETTERS = 100
    MAX_STATES = 320
    MAX_TAGS = 144
    MAX_OPEN_TAGS = 12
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


cdef class Morphology:
    # The model
    cdef dict known  # morpheme -> array of tag, score, tag, score, ...
    cdef dict endings  # last letters -> array of one score an open tag; +inf where it has none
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
    cdef Cell chart[MAX_LETTERS + 1][MAX_STATES]
    cdef int filled[MAX_LETTERS + 1][MAX_STATES]
    cdef int filled_count[MAX_LETTERS + 1]
    cdef double ending_scores[MAX_LETTERS + 1][ENDING_LETTERS + 1][MAX_OPEN_TAGS]

    def __init__(self, model, dict ancestors):
        self._load_transitions(model.morpheme_transitions)
        self._load_morphemes(model)
        for tag in range(MAX_TAGS):
            self.leads_to[0][tag] = True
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
        self.known, self.endings = {}, {}
        for tag, scores in model.morphemes.items():
            if tag > 0:
                for morpheme, score in scores.items():
                    self.known.setdefault(morpheme, array.array("d")).extend((tag, score))
        self.open_count = len(model.novelty_scores)
        unlisted = array.array("d", [INFINITY] * self.open_count)
        for slot, (tag, novelty) in enumerate(model.novelty_scores.items()):
            self.open_tags[slot] = tag
            for length in range(LONG_MORPHEME + 1):
                self.unknown_scores[slot][length] = (
                    model.unknown_score + novelty + model.length_scores[tag][length]
                )
            for ending, score in model.ending_scores[tag].items():
                if ending not in self.endings:
                    self.endings[ending] = array.copy(unlisted)
                self.endings[ending][slot] = score

    def tag_scores(self, str word):
        """log P(word, tag) for each word tag that a lower-case word can have."""
        cdef int size = len(word), k, state
        cdef double score, other
        cdef dict scores = {}
        self._search(word, 0, True)
        for k in range(self.filled_count[size]):
            state = self.filled[size][k]
            for tag in <list>self.final_tags[state]:
                score = self.chart[size][state].score + self.final_scores[state][<int>tag]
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
        cdef int size = len(word), begin, end, k, slot, tag, live_count
        cdef int live[MAX_STATES]
        cdef int seen_at[MAX_TAGS]
        cdef double score
        cdef array.array entry
        if size > MAX_LETTERS:
            raise ValueError(f"a word has at most {MAX_LETTERS} letters")
        self._clear()
        if guess:
            self._score_endings(word)
        for begin in range(size):
            live_count = self._prune(begin, live)
            if not live_count:
                continue
            for slot in range(self.open_count):
                seen_at[self.open_tags[slot]] = 0
            for end in range(begin + 1, size + 1):
                entry = self.known.get(word[begin:end])
                if entry is not None:
                    for k in range(0, len(entry), 2):
                        tag = <int>entry.data.as_doubles[k]
                        seen_at[tag] = end
                        if self.leads_to[word_tag][tag]:
                            score = entry.data.as_doubles[k + 1]
                            self._extend(begin, end, tag, score, live, live_count)
                if not guess or (end - begin < 3 and size > 3):
                    continue
                for slot in range(self.open_count):
                    tag = self.open_tags[slot]
                    if seen_at[tag] != end and self.leads_to[word_tag][tag]:
                        score = self.unknown_scores[slot][min(end - begin, LONG_MORPHEME)]
                        score += self.ending_scores[end][min(end - begin - 1, ENDING_LETTERS)][slot]
                        if end - begin == size:
                            score -= UNSPLIT_PENALTY
                        if score > NEVER:
                            self._extend(begin, end, tag, score, live, live_count)

    cdef void _clear(self) noexcept:
        cdef int row, k
        for row in range(MAX_LETTERS + 1):
            for k in range(self.filled_count[row]):
                self.chart[row][self.filled[row][k]].score = NEVER
            self.filled_count[row] = 0
        self.chart[0][self.start].score = 0
        self.filled[0][0] = self.start
        self.filled_count[0] = 1

    cdef _score_endings(self, str word):
        """For each position and length, the score of the longest listed ending within it."""
        cdef int end, letters, slot
        cdef array.array entry
        for end in range(1, len(word) + 1):
            for letters in range(min(end, ENDING_LETTERS + 1)):
                entry = self.endings.get(word[end - letters:end])
                for slot in range(self.open_count):
                    self.ending_scores[end][letters][slot] = (
                        entry.data.as_doubles[slot]
                        if entry is not None and entry.data.as_doubles[slot] < INFINITY
                        else self.ending_scores[end][letters - 1][slot]
                    )

    cdef int _prune(self, int row, int* live) noexcept:
        cdef double best[BEAM]
        cdef double score
        cdef int k, place, count = 0
        for place in range(BEAM):
            best[place] = NEVER
        for k in range(self.filled_count[row]):
            score = self.chart[row][self.filled[row][k]].score
            for place in range(BEAM):
                if score > best[place]:
                    score, best[place] = best[place], score
        for k in range(self.filled_count[row]):
            if self.chart[row][self.filled[row][k]].score >= best[BEAM - 1] - MARGIN:
                live[count] = self.filled[row][k]
                count += 1
        return count

    cdef inline void _extend(
        self, int begin, int end, int tag, double emission, int* live, int live_count
    ) noexcept:
        cdef int k, source, target
        cdef double score
        for k in range(live_count):
            source = live[k]
            score = self.chart[begin][source].score + self.step_scores[source][tag] + emission
            target = self.step_targets[source][tag]
            if score > self.chart[end][target].score:
                if self.chart[end][target].score == NEVER:
                    self.filled[end][self.filled_count[end]] = target
                    self.filled_count[end] += 1
                self.chart[end][target] = Cell(score, begin, source)
