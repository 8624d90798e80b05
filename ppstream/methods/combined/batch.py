"""Many PPs as integers for the kernels, and what those make of each."""

from math import exp
from typing import Final, final

from librt.strings import BytesWriter, read_f32_le, write_i64_le
from mypy_extensions import i64, mypyc_attr

from ppstream.analysis.language import Language
from ppstream.analysis.options import Surroundings
from ppstream.analysis.structure import Option, Reason
from ppstream.analysis.words import NO_LEXEME, Lexeme, noun_lexeme, preposition_lexeme, verb_lexeme
from ppstream.methods.combined.clues import Clues, Totals
from ppstream.methods.combined.features import Features
from ppstream.methods.combined.network import Network
from ppstream.methods.combined.vectors import UNKNOWN, Vectors
from ppstream.methods.decision import Question, ranked, winner
from ppstream.store import tables

# The contributions to a score. The network gives all but the last.
PAIR: Final = 0
TRIPLE: Final = 1
PP_ITSELF: Final = 2
SENTENCE: Final = 3
SIMILAR_WORDS: Final = 4
OWN_CASES: Final = 5

_LOWEST_SCORE: Final = -60.0  # below the best; it keeps every probability above 0
# In a sentence, a verb is read with or without its reflexive pronoun against its clause only if
# that reading is this many times as frequent.
_OVERRULES_CLAUSE: Final = 20
_CACHED_VERBS: Final = 20_000


@final
@mypyc_attr(acyclic=True)
class Results:
    """Of a batch. It outlives the snapshot that the counts came from."""

    def __init__(self) -> None:
        self.lexemes: list[Lexeme] = []  # of each PP and each of its options, as they were counted
        self.clues = Clues()
        self.scores = b""  # empty without a network


@final
@mypyc_attr(acyclic=True)
class Weighing:
    """One PP of a batch, with its options"""

    def __init__(self, batch: "Batch", options: list[Option], around: Surroundings | None) -> None:
        self.options = options
        self.around = around  # None for four words alone
        self.results = batch.results
        self.number: i64 = batch.pps  # in the batch
        self.first: i64 = batch.options  # the number of its first option
        self.asked: Question | None = None
        self._parts: list[list[float]] | None = None

    @property
    def question(self) -> Question:
        if self.asked is None:
            assert self.around is not None
            self.asked = Question.from_site(self.around.site, self.around.analysis)
        return self.asked

    def parts_of(self, at: i64) -> list[float]:
        """The contributions to an option's score"""
        if self._parts is not None:
            return self._parts[at]
        return [self._part(at, part) for part in range(OWN_CASES)] + [0.0]

    def add(self, at: int, part: int, weight: float) -> None:
        """For trained weights"""
        if self._parts is None:
            self._parts = [self.parts_of(each) for each in range(len(self.options))]
        self._parts[at][part] += weight

    def object(self) -> Lexeme:
        return self.results.lexemes[2 * self.number + self.first + 1]

    def counted(self, at: i64) -> Lexeme:
        """What an option was looked up as"""
        return self.results.lexemes[2 * (self.number + 1) + self.first + at]

    def score(self, at: i64) -> float:
        total = 0.0
        for part in range(OWN_CASES):
            total += self._part(at, part) if self._parts is None else self._parts[at][part]
        return total if self._parts is None else total + self._parts[at][OWN_CASES]

    def score_of_none(self) -> float:
        return self._part(len(self.options), SENTENCE)

    def settle(self) -> Option:
        """Gives each option its probability, and returns the head."""
        # Four words leave no doubt who the rivals are, and trained weights only compare.
        may_be_none = self.around is not None and len(self.results.scores) > 0
        best = self.options[0]
        for at, option in enumerate(self.options):
            option.probability = self.score(at)
            best = option if option.probability > best.probability else best
        top = max(best.probability, self.score_of_none()) if may_be_none else best.probability
        total = 0.0
        for option in self.options:
            option.probability = exp(max(option.probability - top, _LOWEST_SCORE))
            total += option.probability
        total += exp(max(self.score_of_none() - top, _LOWEST_SCORE)) if may_be_none else 0.0
        for option in self.options:
            option.probability /= total
        return best if best.probability > 0.5 else winner(ranked(self.options))

    def _part(self, at: i64, part: i64) -> float:
        scores, row = self.results.scores, self.first + self.number + at
        return read_f32_le(scores, 4 * (OWN_CASES * row + part)) if len(scores) else 0.0


@final
class Model:
    """The counts and the network, without what `train` adds.

    With `vectors` in place of a network, a batch writes all that one is fitted on.
    """

    def __init__(
        self,
        totals: Totals,
        language: Language,
        network: Network | None,
        vectors: Vectors | None = None,
    ) -> None:
        self.totals = totals
        self.language = language
        self.network = network
        self.vectors = vectors if network is None else network.vectors
        self._readings: dict[Lexeme, tuple[Lexeme, Lexeme]] = {}

    def vector(self, lexeme: Lexeme) -> i64:
        return UNKNOWN if self.vectors is None else self.vectors.number(lexeme)

    def usual_reading(self, verb: Lexeme, is_alone: bool) -> Lexeme:
        """With or without its reflexive pronoun, which a query leaves out"""
        found = self._readings.get(verb)
        if found is None:
            if len(self._readings) >= _CACHED_VERBS:
                self._readings.clear()
            other = verb_lexeme(self.language.verb_readings(verb.lemma)[-1])
            uses, own = [self.totals.get(tables.VERBS, each.lemma)[0] for each in (other, verb)]
            found = other if uses > own else verb, other if uses > own * _OVERRULES_CLAUSE else verb
            self._readings[verb] = found
        return found[0] if is_alone else found[1]


@final
class Batch:
    """`batch.pxd` has the layout of what it writes."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._pps, self._options = BytesWriter(), BytesWriter()
        self.features = Features()
        self.results = Results()
        self.pps: i64 = 0
        self.options: i64 = 0

    def add_words(self, question: Question) -> Weighing:
        verb, noun, object = (
            verb_lexeme(question.verb),
            noun_lexeme(question.noun),
            noun_lexeme(question.object),
        )
        preposition = preposition_lexeme(question.preposition)
        weighing = Weighing(self, [Option("verb", -1, verb), Option("noun", -1, noun)], None)
        weighing.asked = question
        self.features.of_tuple(
            preposition, question.words[2], question.form, object, question.support_verb_unit, True
        )
        return self._add(weighing, preposition, object, verb, noun)

    def add_site(self, around: Surroundings) -> Weighing:
        site, phrase = around.site, around.site.phrase
        written, is_unit = (
            around.analysis.words[phrase.start].text,
            site.reason is Reason.SUPPORT_VERB_UNIT,
        )
        self.features.of_tuple(
            site.preposition, written, phrase.form, phrase.lexeme, is_unit, False
        )
        self.features.of_phrase(around)
        self.features.of_clause(around)
        weighing, noun = (
            Weighing(self, around.options, around),
            site.left.lexeme if site.left else NO_LEXEME,
        )
        return self._add(weighing, site.preposition, phrase.lexeme, site.clause.lexeme, noun)

    def records(self) -> tuple[bytes, bytes]:
        """Of the PPs, and of their options"""
        return self._pps.getvalue(), self._options.getvalue()

    def run(self) -> None:
        (pps, options), results = self.records(), self.results
        results.clues = self._model.totals.clues(pps, options, results.lexemes)
        if (network := self._model.network) is not None:
            features = self.features.values.getvalue()
            results.scores = network.layers.score(pps, options, features, results.clues)

    def _add(
        self, weighing: Weighing, preposition: Lexeme, object: Lexeme, verb: Lexeme, noun: Lexeme
    ) -> Weighing:
        model, features, around = self._model, self.features, weighing.around
        write_i64_le(self._pps, len(weighing.options))
        self._write(self._pps, preposition)
        self._write(self._pps, object)
        write_i64_le(self._pps, model.vector(object))
        write_i64_le(self._pps, model.vector(verb))
        write_i64_le(self._pps, model.vector(noun))
        write_i64_le(self._pps, len(features.values) // 8)
        for option in weighing.options:
            features.of_option(option, preposition, object)
            if around is not None and model.vectors is not None:
                features.of_path(option, around)
                features.of_word(option, around)
            kind, lexeme = option.kind, option.lexeme
            write_i64_le(
                self._options,
                0 if kind == "noun" else 1 if kind == "verb" else 2 if kind == "adjective" else 3,
            )
            self._write(
                self._options,
                model.usual_reading(lexeme, around is None) if kind == "verb" else lexeme,
            )
            write_i64_le(self._options, model.vector(lexeme))
            write_i64_le(self._options, len(features.values) // 8)
        self.pps += 1
        self.options += len(weighing.options)
        return weighing

    def _write(self, record: BytesWriter, lexeme: Lexeme) -> None:
        if lexeme.size > 2:
            raise ValueError(f"{lexeme.keys} has more than a lemma and a head.")
        write_i64_le(record, len(self.results.lexemes))
        write_i64_le(record, lexeme.size)
        write_i64_le(record, lexeme.general_symbol)
        write_i64_le(record, lexeme.lemma_symbol)
        write_i64_le(record, i64(lexeme.has_class))
        self.results.lexemes.append(lexeme)
