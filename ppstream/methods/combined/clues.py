"""What the counts say about a word, a preposition and the PP's noun.

Counts enter only as lifts: log((seen + k) / (expected + k)). A lift is 0 without data and settles
as data grows, which is why one model serves a store of any size.
"""

from math import log
from typing import Any, Final

from ppstream.analysis.structure import Keys
from ppstream.methods.combined.evidence import Counted, Evidence
from ppstream.store import tables
from ppstream.store.tables import Key, Sightings, Table

# The k above, in sightings. Chosen by cross-validation.
_PAIR_PRIOR: Final = 0.7
_TRIPLE_PRIOR: Final = 0.3
_OBJECT_PRIOR: Final = 2.0
_CACHED_CLUES: Final = 30_000  # about 30 MB
_UNSEEN: Final = Counted(Sightings(), Sightings(), Sightings())

# A measure's name says which key of a word was counted: its lemma, its head noun or its class.
_LEVELS: Final = ("lemma", "noun", "class")
_PAIR_NAMES: Final = {
    level: [f"{level} {what}" for what in ("sure", "ambiguous", "both", "strong")]
    for level in _LEVELS
}
_TRIPLE_NAMES: Final = {
    word: {
        level: (f"{word} with {level} sure", f"{word} with {level} ambiguous") for level in _LEVELS
    }
    for word in (*_LEVELS, "verb")
}
_OBJECT_NAMES: Final = [
    [f"{level} {what}" for what in ("noun", "verb", "ambiguous")]
    for level in ("object", "object lemma")
]


class Clue:
    def __init__(self, key: Key) -> None:
        self.key = key  # of the row that is shown: the most specific one that was seen
        self.measures: list[tuple[str, float]] = []
        self.sightings: Counted[Any] | None = None
        self.word: Counted[Any] | None = None  # how often the word occurs at all

    def was_seen(self) -> bool:
        return self.sightings is not None and any(self.sightings.total)


class PairClue(Clue):
    def __init__(self, key: Key, triples: Table[Sightings]) -> None:
        super().__init__(key)
        self.triples = triples
        self.levels: list[tuple[str, str, Sightings]] = []  # name, word, the pair's sightings


class ObjectClue(Clue):
    def __init__(self, preposition: str) -> None:
        super().__init__((preposition,))
        self.preposition = preposition
        self.levels: list[tuple[str, str, float]] = []  # name, noun, its share of the preposition


class _Rates:
    """A preposition's sightings for each chance that a word has."""

    def __init__(self, preposition: str, evidence: Evidence) -> None:
        self.totals = totals = evidence.get(tables.PREPOSITIONS, (preposition,)).total
        likely = evidence.get(tables.LIKELY, (preposition, tables.ALL)).total
        nouns, verbs = evidence.nouns, evidence.verbs
        rivalled = nouns.occurrences - nouns.unrivalled
        self.noun_sure: float = (totals.sure_noun + 0.1) / (nouns.unrivalled + 10)
        self.noun_ambiguous: float = (totals.ambiguous - likely.verb + 0.1) / (rivalled + 10)
        self.verb_sure: float = (totals.sure_verb + 0.1) / (verbs.slots + 10)
        self.verb_ambiguous: float = (totals.ambiguous - likely.noun + 0.1) / (verbs.slots + 10)


class Clues:
    """Clues are shared through a cache, so they are never changed."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self._rates: dict[str, _Rates] = {}
        self._pairs: dict[tuple[str, Keys, str], PairClue] = {}
        self._objects: dict[tuple[str, Keys], ObjectClue] = {}

    def pair(self, kind: str, keys: Keys, preposition: str) -> PairClue:
        clue = self._pairs.get((kind, keys, preposition))
        if clue is None:
            if kind == "verb":
                clue = self._verb_pair(keys[0], preposition)
            elif kind == "adjective":
                clue = self._adjective_pair(keys[0], preposition)
            else:
                clue = self._noun_pair(keys, preposition)
            self._make_room()
            self._pairs[kind, keys, preposition] = clue
        return clue

    def triple(self, pair: PairClue, pp: ObjectClue) -> Clue:
        preposition = pp.preposition
        clue = Clue((pair.key[0], preposition, "…"))
        for word_level, word, with_any in pair.levels:
            sure, ambiguous = with_any
            for level, noun, share in pp.levels:
                key, counted = (word, preposition, noun), _UNSEEN
                if (sure or ambiguous) and share:  # or there can be no such triple
                    counted = self.evidence.get(pair.triples, key)
                    seen, names = counted.total, _TRIPLE_NAMES[word_level][level]
                    clue.measures.append((names[0], _lift(seen[0], sure * share, _TRIPLE_PRIOR)))
                    clue.measures.append(
                        (names[1], _lift(seen[1], ambiguous * share, _TRIPLE_PRIOR))
                    )
                if clue.sightings is None or counted.total[0] or counted.total[1]:
                    clue.key, clue.sightings = key, counted
        return clue

    def object(self, preposition: str, keys: Keys) -> ObjectClue:
        """Where else does this PP turn up? One that is at home after no noun belongs to verbs."""
        clue = self._objects.get((preposition, keys))
        if clue is not None:
            return clue
        clue, totals = ObjectClue(preposition), self._rates_of(preposition).totals
        size: int = sum(totals)
        shares: list[float] = [(number + 1) / (size + 3) for number in totals]
        for level in range(len(keys)):
            key = keys[-1 - level]
            counted = self.evidence.get(tables.OBJECTS, (preposition, key))
            seen: int = sum(counted.total)
            for at in range(3):
                ratio: float = (counted.total[at] + _OBJECT_PRIOR) / (
                    seen * shares[at] + _OBJECT_PRIOR
                )
                clue.measures.append((_OBJECT_NAMES[min(level, 1)][at], log(ratio)))
                shares[at] *= ratio
            clue.levels.append((_level(key, level), key, seen / (size + 1)))
            if not level or seen:
                clue.key, clue.sightings = (preposition, key), counted
        self._make_room()
        self._objects[preposition, keys] = clue
        return clue

    def _noun_pair(self, keys: Keys, preposition: str) -> PairClue:
        clue, rates = PairClue((), tables.NOUN_TRIPLES), self._rates_of(preposition)
        sure_rate, ambiguous_rate = rates.noun_sure, rates.noun_ambiguous
        # The head or class first; it then sets what to expect of the lemma.
        for level in range(len(keys)):
            key = keys[-1 - level]
            word = self.evidence.get(tables.NOUNS, (key,))
            counted = self.evidence.get(tables.NOUN_PAIRS, (key, preposition))
            (occurrences, unrivalled), (sure, ambiguous) = word.total, counted.total
            sure_expected = unrivalled * sure_rate
            ambiguous_expected = (occurrences - unrivalled) * ambiguous_rate
            both = _lift(sure + ambiguous, sure_expected + ambiguous_expected, _PAIR_PRIOR)
            names = _PAIR_NAMES[_level(key, level)]
            clue.measures += [
                (names[0], _lift(sure, sure_expected, _PAIR_PRIOR)),
                (names[1], _lift(ambiguous, ambiguous_expected, _PAIR_PRIOR)),
                (names[2], both),
                (names[3], max(both - 1, 0.0)),
            ]
            sure_rate *= (sure + _PAIR_PRIOR) / (sure_expected + _PAIR_PRIOR)
            ambiguous_rate *= (ambiguous + _PAIR_PRIOR) / (ambiguous_expected + _PAIR_PRIOR)
            clue.levels.append((_level(key, level), key, counted.total))
            if not level or sure + ambiguous:
                clue.key, clue.sightings, clue.word = (key, preposition), counted, word
        clue.measures.append(("noun rate", min(ambiguous_rate, 1.0) ** 0.5))
        return clue

    def _verb_pair(self, verb: str, preposition: str) -> PairClue:
        clue, rates = (
            PairClue((verb, preposition), tables.VERB_TRIPLES),
            self._rates_of(preposition),
        )
        clue.word = word = self.evidence.get(tables.VERBS, (verb,))
        clue.sightings = counted = self.evidence.get(tables.VERB_PAIRS, clue.key)
        (occurrences, slots), (sure, ambiguous) = word.total, counted.total
        sure_lift = _lift(sure, slots * rates.verb_sure, _PAIR_PRIOR)
        clue.measures = [
            ("verb sure", sure_lift),
            ("verb strong", max(sure_lift - 1, 0.0)),
            ("verb ambiguous", _lift(ambiguous, slots * rates.verb_ambiguous, _PAIR_PRIOR)),
            ("verb rate", (sure / (occurrences + 5)) ** 0.5),
            ("verb slots", _lift(slots, occurrences * 1.3, 5)),
        ]
        clue.levels = [("verb", verb, counted.total)]
        return clue

    def _adjective_pair(self, adjective: str, preposition: str) -> PairClue:
        clue = PairClue((adjective, preposition), tables.ADJECTIVE_TRIPLES)
        clue.word = word = self.evidence.get(tables.ADJECTIVES, (adjective,))
        clue.sightings = counted = self.evidence.get(tables.ADJECTIVE_PAIRS, clue.key)
        (occurrences, slots), seen = word.total, sum(counted.total)
        usual = sum(self._rates_of(preposition).totals) / self.evidence.pps()
        clue.measures = [
            ("adjective share", _lift(seen, slots * usual, _PAIR_PRIOR)),
            ("adjective rate", (seen / (occurrences + 5)) ** 0.5),
            ("adjective slots", _lift(slots, occurrences * 0.05, 2)),
        ]
        return clue

    def _rates_of(self, preposition: str) -> _Rates:
        if preposition not in self._rates:
            self._rates[preposition] = _Rates(preposition, self.evidence)
        return self._rates[preposition]

    def _make_room(self) -> None:
        if len(self._pairs) + len(self._objects) >= _CACHED_CLUES:
            self._rates, self._pairs, self._objects = {}, {}, {}


def _level(key: str, depth: int) -> str:
    return "lemma" if depth else "class" if key.startswith("<") else "noun"


def _lift(seen: float, expected: float, prior: float) -> float:
    return log((seen + prior) / (expected + prior))
