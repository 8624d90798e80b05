"""The features of each option, grouped into the named clues that explain an answer.

Counts enter only as lifts: log((seen + k) / (expected + k)). A lift is 0 without data and settles
as data grows, which is why one set of weights serves a store of any size.
"""

from collections.abc import Sequence
from math import log
from typing import Any, Final

from ppstream.analysis.language import Language
from ppstream.analysis.structure import Keys, Phrase
from ppstream.methods.combined import context
from ppstream.methods.combined.evidence import Counted, Evidence
from ppstream.methods.combined.weights import Classes
from ppstream.methods.decision import Question
from ppstream.store import tables
from ppstream.store.tables import Sightings, Table

# The k above, in sightings. Chosen by cross-validation.
_PAIR_PRIOR: Final = 0.7
_TRIPLE_PRIOR: Final = 0.3
_OBJECT_PRIOR: Final = 2.0
_NO_CLASS: Final = ["", ""]
_UNSEEN: Final = Counted(Sightings(), Sightings(), Sightings())


class Clue:
    def __init__(self, name: str, about: str) -> None:
        self.name = name
        self.about = about
        self.flags: list[str] = []  # features whose value is 1
        self.measures: list[tuple[str, float]] = []
        self.sightings: Counted[Any] | None = None
        self.word: Counted[Any] | None = None  # how often the noun or verb occurs at all


class Option:
    def __init__(self, label: str, pair: Clue, triple: Clue) -> None:
        self.label = label
        self.phrase: Phrase | None = None  # of a noun in a sentence
        self.pair = pair
        self.clues = [pair, triple]

    def has_counts(self) -> bool:
        """Whether the word was ever seen with the preposition."""
        return self.pair.sightings is not None and any(self.pair.sightings.total)

    def add(self, name: str, about: str, flags: list[str]) -> None:
        clue = Clue(name, about)
        clue.flags = flags
        self.clues.append(clue)


def options(
    question: Question, evidence: Evidence, language: Language, classes: Classes
) -> list[Option]:
    """The verb, then the nouns from the nearest to the furthest."""
    site, analysis, pp = question.site, question.analysis, _PP(question, evidence, classes)
    verb, of_the_pp = _verb_option(question, pp, evidence, language), _object_clue(question, pp)
    verb.clues.append(of_the_pp)
    if site is None or analysis is None:
        written_verb, written_noun, written_preposition, written_object = question.words
        of_the_pp.flags.append(f"written={written_preposition.lower()}")  # ins, or im
        if shapes := language.shapes(written_verb, written_noun, written_object):
            of_the_pp.flags += context.shape_flags(question, shapes)
        return [verb, _noun_option(question.noun, pp, evidence)]
    around, found = language.surroundings(site, analysis), [verb]
    flags = context.sentence_flags(site, around, analysis.words)
    verb.add("sentence", context.summary(site, around), flags)
    for rank, candidate in enumerate(around.nouns):
        noun = _noun_option(candidate.phrase.keys, pp, evidence)
        noun.phrase = candidate.phrase
        noun.add(
            "noun in its sentence", noun.label, context.noun_flags(site, around, candidate, rank)
        )
        found.append(noun)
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
        self.totals = totals = evidence.get(tables.PREPOSITIONS, (preposition,)).total
        nouns, verbs = evidence.nouns, evidence.verbs
        # Sightings for each chance that a word has, sure and ambiguous
        self.noun_sure = (totals.sure_noun + 0.1) / (nouns.unrivalled + 10)
        likely = evidence.get(tables.LIKELY, (preposition, tables.ALL)).total
        rivalled = nouns.occurrences - nouns.unrivalled
        self.noun_ambiguous = (totals.ambiguous - likely.verb + 0.1) / (rivalled + 10)
        self.verb_sure = (totals.sure_verb + 0.1) / (verbs.slots + 10)
        self.verb_ambiguous = (totals.ambiguous - likely.noun + 0.1) / (verbs.slots + 10)
        self.object_rows = [
            evidence.get(tables.OBJECTS, (preposition, key)) for key in self.objects
        ]
        size = sum(totals) + 1
        self.object_shares = [sum(row.total) / size for row in self.object_rows]


def _class_of(keys: Keys, classes: dict[str, Sequence[str]]) -> Sequence[str]:
    """The coarse and the fine class. A name, a number or a date is in a class of its own."""
    if keys and keys[-1].startswith("<"):
        return [keys[-1], keys[-1]]
    for key in keys:
        if key in classes:
            return classes[key]
    return _NO_CLASS


def _lift(seen: float, expected: float, prior: float) -> float:
    return log((seen + prior) / (expected + prior))


def _noun_option(keys: Keys, pp: _PP, evidence: Evidence) -> Option:
    preposition, general = pp.preposition, keys[-1]
    pair = Clue("noun + preposition", f"{keys[0]} {preposition}")
    triple = Clue("noun + PP", "")
    sure_rate, ambiguous_rate = pp.noun_sure, pp.noun_ambiguous
    # The head or class first; it then sets what to expect of the lemma.
    for level in range(len(keys)):
        key, name = keys[-1 - level], "lemma" if level else "class" if general[0] == "<" else "noun"
        counted_word = evidence.get(tables.NOUNS, (key,))
        counted_pair = evidence.get(tables.NOUN_PAIRS, (key, preposition))
        word, seen = counted_word.total, counted_pair.total
        rivalled = word.occurrences - word.unrivalled
        sure_expected, ambiguous_expected = word.unrivalled * sure_rate, rivalled * ambiguous_rate
        both = _lift(seen.sure + seen.ambiguous, sure_expected + ambiguous_expected, _PAIR_PRIOR)
        pair.measures += [
            (f"{name} sure", _lift(seen.sure, sure_expected, _PAIR_PRIOR)),
            (f"{name} ambiguous", _lift(seen.ambiguous, ambiguous_expected, _PAIR_PRIOR)),
            (f"{name} both", both),
            (f"{name} strong", max(both - 1, 0)),
            (f"noun both|{preposition}", both * 0.3),
        ]
        sure_rate *= (seen.sure + _PAIR_PRIOR) / (sure_expected + _PAIR_PRIOR)
        ambiguous_rate *= (seen.ambiguous + _PAIR_PRIOR) / (ambiguous_expected + _PAIR_PRIOR)
        if not level or seen.sure + seen.ambiguous:
            pair.about, pair.sightings, pair.word = (
                f"{key} {preposition}",
                counted_pair,
                counted_word,
            )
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
    return Option(keys[0], pair, triple)


def _verb_option(question: Question, pp: _PP, evidence: Evidence, language: Language) -> Option:
    preposition, verb = pp.preposition, question.verb
    own = evidence.get(tables.VERBS, (verb,))
    # A query's verb comes without its pronoun; in a sentence, the other reading is a last resort.
    for other in language.verb_readings(verb)[1:]:
        rival = evidence.get(tables.VERBS, (other,))
        if rival.total.occurrences > own.total.occurrences * (1 if question.site is None else 20):
            verb, own = other, rival
    counted = evidence.get(tables.VERB_PAIRS, (verb, preposition))
    pair = Clue("verb + preposition", f"{verb} {preposition}")
    pair.sightings, pair.word = counted, own
    word, seen = own.total, counted.total
    sure = _lift(seen.sure, word.slots * pp.verb_sure, _PAIR_PRIOR)
    pair.measures = [
        ("verb sure", sure),
        ("verb strong", max(sure - 1, 0)),
        ("verb ambiguous", _lift(seen.ambiguous, word.slots * pp.verb_ambiguous, _PAIR_PRIOR)),
        ("verb rate", (seen.sure / (word.occurrences + 5)) ** 0.5),
        ("verb slots", _lift(word.slots, word.occurrences * 1.3, 5)),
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
    return Option(question.verb, pair, triple)


def _add_triples(
    clue: Clue,
    name: str,
    table: Table[Sightings],
    word: str,
    pair: Sightings,
    pp: _PP,
    evidence: Evidence,
) -> None:
    clue.about = clue.about or f"{word} {pp.preposition} …"
    for level in range(len(pp.objects)):
        key, share = pp.objects[-1 - level], pp.object_shares[-1 - level]
        known = (pair.sure or pair.ambiguous) and share  # or there can be no such triple
        counted = evidence.get(table, (word, pp.preposition, key)) if known else _UNSEEN
        seen = counted.total
        feature = f"{name} with {'lemma' if level else 'class' if key[0] == '<' else 'noun'}"
        clue.measures += [
            (f"{feature} sure", _lift(seen.sure, pair.sure * share, _TRIPLE_PRIOR)),
            (f"{feature} ambiguous", _lift(seen.ambiguous, pair.ambiguous * share, _TRIPLE_PRIOR)),
        ]
        if clue.sightings is None or seen.sure + seen.ambiguous:
            clue.about, clue.sightings = f"{word} {pp.preposition} {key}", counted


def _object_clue(question: Question, pp: _PP) -> Clue:
    """Where else does this PP turn up? One that is at home after no noun belongs to verbs."""
    preposition, totals = pp.preposition, pp.totals
    clue = Clue("the PP itself", preposition)
    clue.flags = ["verb", f"preposition={preposition}", f"form={question.form}"]
    size = sum(totals) + 3
    to_noun, to_verb, ambiguous = [(number + 1) / size for number in totals]
    for level in range(len(pp.objects)):
        key, counted = pp.objects[-1 - level], pp.object_rows[-1 - level]
        row = counted.total
        seen, name = sum(row), "object lemma" if level else "object"
        lifts = [
            _lift(row.sure_noun, seen * to_noun, _OBJECT_PRIOR),
            _lift(row.sure_verb, seen * to_verb, _OBJECT_PRIOR),
            _lift(row.ambiguous, seen * ambiguous, _OBJECT_PRIOR),
        ]
        clue.measures += [
            (f"{name} noun", lifts[0]),
            (f"{name} verb", lifts[1]),
            (f"{name} ambiguous", lifts[2]),
        ]
        to_noun *= (row.sure_noun + _OBJECT_PRIOR) / (seen * to_noun + _OBJECT_PRIOR)
        to_verb *= (row.sure_verb + _OBJECT_PRIOR) / (seen * to_verb + _OBJECT_PRIOR)
        ambiguous *= (row.ambiguous + _OBJECT_PRIOR) / (seen * ambiguous + _OBJECT_PRIOR)
        if not level or seen:
            clue.about, clue.sightings = f"{preposition} {key}", counted
    if pp.kind:
        clue.flags += [f"object={pp.kind}", f"object={pp.kind}|{preposition}"]
        clue.flags += [
            f"object ending={pp.kind[-3:]}|{preposition}",
            f"object group={pp.object_class[0]}|{preposition}",
            f"object class={pp.object_class[1]}|{preposition}",
            f"object class={pp.object_class[1]}",
        ]
    return clue
