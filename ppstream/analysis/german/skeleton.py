"""Reads a German sentence as a string with a letter for each phrase or free word.

N an NP   g a genitive after a noun   p a pronoun   P a PP   R a PP without a noun
V a full verb   v an auxiliary, a modal, a particle or zu
A an attributive adjective that may have a PP before it   J another adjective   B adverbs
S what opens a subordinate clause   & a conjunction   , . ( ) - punctuation   x anything else
"""

from ppstream.analysis.candidates import Candidate, nominal, verbal
from ppstream.analysis.german.agreement import GENITIVE
from ppstream.analysis.structure import ADVERB, Analysis, Clause, Phrase, Word


class Skeleton:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._letters: list[str] = []
        self._clause: Clause | None = None  # of the words that are being read
        self.candidates: list[Candidate | None] = []  # for each letter
        self.clauses: list[Clause | None] = []  # likewise
        self.places: dict[int, int] = {}  # by the position of a phrase's head, that of its letter
        self._add_phrases(analysis.phrases, 0, len(analysis.words))
        self.letters = "".join(self._letters)

    def _add(self, letter: str, candidate: Candidate | None, at: int) -> None:
        self.places[at] = len(self._letters)
        self._letters.append(letter)
        self.candidates.append(candidate)
        self.clauses.append(self._clause)

    def _add_phrases(self, phrases: list[Phrase], start: int, end: int) -> None:
        previous: Phrase | None = None
        for phrase in phrases:
            if phrase.form == "conjunct":  # it shares its noun with the PP before it
                continue
            if previous is None or previous.code in ",.-(&":
                self._clause = phrase.clause or self._clause
            self._add_free_words(start, phrase.start)
            self._clause = phrase.clause or self._clause
            if phrase.keys:
                follows_noun = previous is not None and previous.is_open and start == phrase.start
                self._add_nominal(phrase, follows_noun)
            else:
                self._add_single_word(phrase.start)
            start, previous = max(start, phrase.end), phrase
        self._add_free_words(start, end)

    def _add_free_words(self, start: int, end: int) -> None:
        codes = self._analysis.codes
        for at in range(start, end):
            if codes[at] == "J" or codes[at : at + 2] == "BK":  # anders als, ebenso wie
                self._add("J", self._adjective(at), at)
            elif not self._letters or self._letters[-1] != "B":
                self._add("B", None, at)

    def _add_nominal(self, phrase: Phrase, follows_noun: bool) -> None:
        analysis, start, head = self._analysis, phrase.start, phrase.head
        codes = analysis.codes
        if phrase.inner:
            self._add_phrases(phrase.inner, phrase.inner[0].start, phrase.inner[-1].end)
            start = phrase.inner[-1].end
        adjective = codes.find("A", start, head)
        if adjective >= 0 and codes[start] not in "DPQKy":
            self._add("A", self._adjective(adjective), adjective)
        candidate = nominal(phrase, analysis)
        if phrase.keys == (ADVERB,) and codes[head] in "AJ":  # die neuen; für wichtig
            self._add("J", self._adjective(head), head)
        elif candidate.kind == "pronoun":
            letter = "R" if phrase.preposition else "S" if phrase.code in "rw" else "p"
            self._add(letter, None if letter == "S" or codes[head] in "RMs" else candidate, head)
        elif phrase.preposition:
            self._add("P", candidate, head)
        else:
            is_genitive = follows_noun and _is_genitive(phrase, analysis.words)
            self._add("g" if is_genitive else "N", candidate, head)

    def _add_single_word(self, at: int) -> None:
        word, clause = self._analysis.words[at], self._clause
        if clause is not None and at == clause.verb:
            candidate = verbal(clause)
            candidate.positions += [
                phrase.start
                for phrase in self._analysis.phrases
                if phrase.clause is clause and phrase.start != at and phrase.code in "fiT"
            ]
            self._add("V", candidate, at)
        elif word.code in "FIGV":
            self._add("V", Candidate("verb", at, (word.lemma,), clause), at)
        elif word.code in "fiTz":
            self._add("v", None, at)
        else:
            self._add(word.code if word.code in "S&,.()-" else "x", None, at)

    def _adjective(self, at: int) -> Candidate:
        return Candidate("adjective", at, (self._analysis.words[at].lemma,), self._clause)


def _is_genitive(phrase: Phrase, words: list[Word]) -> bool:
    first = words[phrase.start]
    if first.code in "DA":
        return first.lower.endswith(("er", "es")) and bool(phrase.cells & GENITIVE)
    return first.code == "E" and words[phrase.end - 1].lower.endswith("s")
