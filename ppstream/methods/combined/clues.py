"""The features of each option, grouped into the named clues that explain an answer.

Counts enter only as lifts: log((seen + k) / (expected + k)). A lift is 0 without data and settles
as data grows, which is why one set of weights serves a store of any size.
"""

from math import log
from typing import Final

from ppstream.analysis.language import Language
from ppstream.analysis.structure import Keys, Phrase, Surroundings
from ppstream.methods.combined.evidence import Evidence, Row
from ppstream.methods.combined.weights import Classes
from ppstream.methods.decision import Question
from ppstream.store import tables
from ppstream.store.tables import Table

# The k above, in sightings. Chosen by cross-validation.
_PAIR_PRIOR: Final = 0.7
_TRIPLE_PRIOR: Final = 0.3
_OBJECT_PRIOR: Final = 2.0
_NO_CLASS: Final = ["", ""]


class Clue:
    def __init__(self, name: str, about: str) -> None:
        self.name = name
        self.about = about
        self.flags: list[str] = []  # features whose value is 1
        self.measures: list[tuple[str, float]] = []
        self.sightings: Row | None = None
        self.occurrences: Row | None = None


class Option:
    def __init__(self, label: str, clues: list[Clue], phrase: Phrase | None = None) -> None:
        self.label = label
        self.phrase = phrase  # of a noun in a sentence
        self.clues = clues


def options(
    question: Question, evidence: Evidence, language: Language, classes: Classes
) -> list[Option]:
    """The verb, then the nouns from the nearest to the furthest."""
    around: Surroundings | None = None
    if question.site is not None and question.analysis is not None:
        around = language.surroundings(question.site, question.analysis)
    pp = _PP(question, evidence, classes)
    found = [Option(question.verb, _verb_clues(question, pp, evidence, around))]
    if around is None:
        found.append(Option(question.noun[0], _noun_clues(question.noun, pp, evidence)))
        found[0].clues[2].flags.append(f"written={question.words[2].lower()}")  # ins, or im
        found[0].clues[2].flags += language.tuple_flags(
            question.words, question.verb, question.noun, question.preposition, question.object
        )
        return found
    for noun in around.nouns:
        clues = _noun_clues(noun.phrase.keys, pp, evidence)
        clues.append(Clue("noun in its sentence", noun.phrase.keys[0]))
        clues[-1].flags = noun.flags
        found.append(Option(noun.phrase.keys[0], clues, noun.phrase))
    return found


class _PP:
    """What all options share: how common the preposition is, and its object."""

    def __init__(self, question: Question, evidence: Evidence, classes: Classes) -> None:
        self.preposition = preposition = question.preposition
        self.objects = question.object
        self.kind = question.object[-1] if question.object else ""
        self.verb = question.verb
        self.noun_classes = classes.get("noun", {})
        self.verb_classes = classes.get("verb", {})
        self.object_class = _class_of(question.object, self.noun_classes)
        self.totals = totals = evidence.get(tables.PREPOSITIONS, preposition)
        nouns, verbs = evidence.nouns, evidence.verbs
        # Sightings for each chance that a word has, sure and ambiguous
        self.noun_sure = (totals.first + 0.1) / (nouns.second + 10)
        self.noun_ambiguous = (totals.third + 0.1) / (nouns.first - nouns.second + 10)
        self.verb_sure = (totals.second + 0.1) / (verbs.second + 10)
        self.verb_ambiguous = (totals.third + 0.1) / (verbs.second + 10)
        self.object_rows = [
            evidence.get(tables.OBJECTS, f"{preposition}\t{key}") for key in self.objects
        ]
        size = totals.first + totals.second + totals.third + 1
        self.object_shares = [
            (row.first + row.second + row.third) / size for row in self.object_rows
        ]


def _class_of(keys: Keys, classes: dict[str, list[str]]) -> list[str]:
    """The coarse and the fine class. A name, a number or a date is in a class of its own."""
    if keys and keys[-1].startswith("<"):
        return [keys[-1], keys[-1]]
    for key in keys:
        if key in classes:
            return classes[key]
    return _NO_CLASS


def _lift(seen: float, expected: float, prior: float) -> float:
    return log((seen + prior) / (expected + prior))


def _noun_clues(keys: Keys, pp: _PP, evidence: Evidence) -> list[Clue]:
    preposition, general = pp.preposition, keys[-1]
    pair = Clue("noun + preposition", f"{keys[0]} {preposition}")
    triple = Clue("noun + PP", "")
    sure_rate, ambiguous_rate = pp.noun_sure, pp.noun_ambiguous
    # The head or class first; it then sets what to expect of the lemma.
    for level in range(len(keys)):
        key, name = keys[-1 - level], "lemma" if level else "class" if general[0] == "<" else "noun"
        word = evidence.get(tables.NOUNS, key)
        seen = evidence.get(tables.NOUN_PAIRS, f"{key}\t{preposition}")
        rivalled = word.first - word.second
        sure_expected, ambiguous_expected = word.second * sure_rate, rivalled * ambiguous_rate
        both = _lift(seen.first + seen.second, sure_expected + ambiguous_expected, _PAIR_PRIOR)
        pair.measures += [
            (f"{name} sure", _lift(seen.first, sure_expected, _PAIR_PRIOR)),
            (f"{name} ambiguous", _lift(seen.second, ambiguous_expected, _PAIR_PRIOR)),
            (f"{name} both", both),
            (f"{name} strong", max(both - 1, 0)),
            (f"noun both|{preposition}", both * 0.3),
        ]
        sure_rate *= (seen.first + _PAIR_PRIOR) / (sure_expected + _PAIR_PRIOR)
        ambiguous_rate *= (seen.second + _PAIR_PRIOR) / (ambiguous_expected + _PAIR_PRIOR)
        if not level or seen.first + seen.second:
            pair.about, pair.sightings, pair.occurrences = f"{key} {preposition}", seen, word
        _add_triples(triple, name, tables.NOUN_TRIPLES, key, seen, pp, evidence)
    pair.measures.append(("noun rate", min(ambiguous_rate, 1.0) ** 0.5))
    ending = general if general[0] == "<" else general[-3:]
    pair.flags = [
        f"noun={general}",
        f"noun={general}|{preposition}",
        f"ending={ending}",
        f"ending={ending}|{preposition}",
    ]
    triple.flags = [f"noun={general}|{preposition}|{pp.kind}", f"nouns={general}|{pp.kind}"]
    coarse, fine = _class_of(keys, pp.noun_classes)
    pair.flags += [
        f"noun class={fine}",
        f"noun class={fine}|{preposition}",
        f"noun group={coarse}|{preposition}",
    ]
    triple.flags += [
        f"noun group={coarse}|{preposition}|{pp.object_class[0]}",
        f"noun group={coarse}|{pp.object_class[0]}",
        f"verb, noun={pp.verb}|{general}",
        f"verb, noun={pp.verb}|{general}|{preposition}",
    ]
    if fine and fine == pp.object_class[1]:
        triple.flags.append(f"same class|{preposition}")
    return [pair, triple]


def _verb_clues(
    question: Question, pp: _PP, evidence: Evidence, around: Surroundings | None
) -> list[Clue]:
    preposition, verb = pp.preposition, question.verb
    word = evidence.get(tables.VERBS, verb)
    other = verb[5:] if verb.startswith("sich ") else "sich " + verb
    # A query's verb comes without its "sich"; in a sentence, the other reading is a last resort.
    if evidence.get(tables.VERBS, other).first > word.first * (1 if around is None else 20):
        verb, word = other, evidence.get(tables.VERBS, other)
    seen = evidence.get(tables.VERB_PAIRS, f"{verb}\t{preposition}")
    pair = Clue("verb + preposition", f"{verb} {preposition}")
    pair.sightings, pair.occurrences = seen, word
    sure = _lift(seen.first, word.second * pp.verb_sure, _PAIR_PRIOR)
    pair.measures = [
        ("verb sure", sure),
        ("verb strong", max(sure - 1, 0)),
        ("verb ambiguous", _lift(seen.second, word.second * pp.verb_ambiguous, _PAIR_PRIOR)),
        ("verb rate", (seen.first / (word.first + 5)) ** 0.5),
        ("verb slots", _lift(word.second, word.first * 1.3, 5)),
        (f"verb sure|{preposition}", sure * 0.3),
    ]
    pair.flags = [f"verb={verb}", f"verb={verb}|{preposition}"]
    triple = Clue("verb + PP", "")
    _add_triples(triple, "verb", tables.VERB_TRIPLES, verb, seen, pp, evidence)
    triple.flags = [f"verb={verb}|{preposition}|{pp.kind}"]
    coarse, fine = _class_of((verb,), pp.verb_classes)
    pair.flags += [f"verb class={fine}|{preposition}", f"verb group={coarse}|{preposition}"]
    triple.flags += [
        f"verb group={coarse}|{preposition}|{pp.object_class[0]}",
        f"verb={verb}|{preposition}|group {pp.object_class[0]}",
    ]
    if question.support_verb_unit:
        triple.flags.append("support verb unit")
    clues = [pair, triple, _object_clue(question, pp)]
    if around is not None:
        clues.append(Clue("sentence", around.summary))
        clues[-1].flags = around.flags
    return clues


def _add_triples(
    clue: Clue, name: str, table: Table, word: str, pair: Row, pp: _PP, evidence: Evidence
) -> None:
    clue.about = clue.about or f"{word} {pp.preposition} …"
    for level in range(len(pp.objects)):
        key, share = pp.objects[-1 - level], pp.object_shares[-1 - level]
        known = (pair.first or pair.second) and share  # or there can be no such triple
        seen = evidence.get(table, f"{word}\t{pp.preposition}\t{key}") if known else Row(0, 0, 0)
        feature = f"{name} with {'lemma' if level else 'class' if key[0] == '<' else 'noun'}"
        clue.measures += [
            (f"{feature} sure", _lift(seen.first, pair.first * share, _TRIPLE_PRIOR)),
            (f"{feature} ambiguous", _lift(seen.second, pair.second * share, _TRIPLE_PRIOR)),
        ]
        if clue.sightings is None or seen.first + seen.second:
            clue.about, clue.sightings = f"{word} {pp.preposition} {key}", seen


def _object_clue(question: Question, pp: _PP) -> Clue:
    """Where else does this PP turn up? One that is at home after no noun belongs to verbs."""
    preposition, totals = pp.preposition, pp.totals
    clue = Clue("the PP itself", preposition)
    clue.flags = ["verb", f"preposition={preposition}", f"form={question.form}"]
    size = totals.first + totals.second + totals.third + 3
    to_noun, to_verb, ambiguous = [
        (n + 1) / size for n in (totals.first, totals.second, totals.third)
    ]
    for level in range(len(pp.objects)):
        key, row = pp.objects[-1 - level], pp.object_rows[-1 - level]
        seen, name = row.first + row.second + row.third, "object lemma" if level else "object"
        lifts = [
            _lift(row.first, seen * to_noun, _OBJECT_PRIOR),
            _lift(row.second, seen * to_verb, _OBJECT_PRIOR),
            _lift(row.third, seen * ambiguous, _OBJECT_PRIOR),
        ]
        clue.measures += [
            (f"{name} noun", lifts[0]),
            (f"{name} verb", lifts[1]),
            (f"{name} ambiguous", lifts[2]),
        ]
        to_noun *= (row.first + _OBJECT_PRIOR) / (seen * to_noun + _OBJECT_PRIOR)
        to_verb *= (row.second + _OBJECT_PRIOR) / (seen * to_verb + _OBJECT_PRIOR)
        ambiguous *= (row.third + _OBJECT_PRIOR) / (seen * ambiguous + _OBJECT_PRIOR)
        if not level or seen:
            clue.about, clue.sightings = f"{preposition} {key}", row
    if pp.kind:
        clue.flags += [f"object={pp.kind}", f"object={pp.kind}|{preposition}"]
        clue.flags += [
            f"object ending={pp.kind[-3:]}|{preposition}",
            f"object group={pp.object_class[0]}|{preposition}",
            f"object class={pp.object_class[1]}|{preposition}",
            f"object class={pp.object_class[1]}",
        ]
    return clue
