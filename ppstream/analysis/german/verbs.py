"""A verb's lemma: the tagger's guess knows the word's tag, and the dictionary which verbs exist."""

import re
from itertools import groupby
from typing import Final

from ppstream.analysis import classes as c
from ppstream.analysis.german.dictionary import VERBS, Dictionary
from ppstream.analysis.wordlists import read_table
from ppstream.analysis.words import Word

AUXILIARIES: Final = frozenset("sein haben werden können müssen sollen wollen dürfen mögen".split())
_FAR_RARER: Final = 5  # in weight, which is 32 times
_SHORTEST_BASE: Final = 3  # letters, of the verb form after a particle
_PREPOSITIONAL: Final = "ab an auf aus bei durch ein gegen mit nach über um unter vor zu".split()
# These go with nearly any verb, so a dictionary cannot have all that they form.
_FREE: Final = {
    first + second  # heraus; voran
    for first in "her hr hin da dar dr d vor um".split()
    for second in [*_PREPOSITIONAL, "her", "hin", "weg"]
}.union(
    [first + "einander" for first in _PREPOSITIONAL],
    "mit weg fort los zurück zusammen wieder empor entlang entgegen".split(),
)
_PREFIXES: Final = _FREE.union(
    _PREPOSITIONAL, "her hin wider rück hinter be ent er ver zer miss".split()
)
_PREFIXES_BY_START: Final = {
    start: list(group) for start, group in groupby(sorted(_PREFIXES), lambda prefix: prefix[:2])
}
_FIRST_PARTS: Final = frozenset(
    "weiter nieder fest frei hoch leer voll still gleich kaputt tot klein groß offen gut schwer "
    "bereit aufrecht kund weh wahr wohl".split()
)
# A new verb is always weak, and these of its forms cannot be mistaken.
_NEW_VERB: Final = re.compile(
    r"""ge (?P<stem> [a-zäöüß]{3,}? ) e?t                 # geleakt
      | (?P<ending> [a-zäöüß]{3,} ier ) (?:t|te|ten|en)   # priorisierte""",
    re.VERBOSE,
).fullmatch
_UNMARKED_PARTICIPLE: Final = re.compile(r"(?:be|ent|er|ver|zer|über|unter).+t|.+iert").fullmatch
# For each participle of two verbs: its usual lemma, then what in the clause speaks for the other.
_HOMOGRAPHS: Final = {
    participle: (usual, dict(cue.split(" ", 1) for cue in cues))
    for participle, (usual, *cues) in read_table("german", "verb_homographs.txt").items()
}


def verb_lemma(dictionary: Dictionary, form: str, guess: str, as_infinitive: bool) -> str:
    """Empty if the dictionary has neither the verb nor what follows its particle."""
    if dictionary.is_users(VERBS, form):
        return dictionary.get(VERBS, form)[0].lemma(form)
    if as_infinitive and dictionary.has_lemma(VERBS, form):
        return form
    front, _, rest = form.rpartition("zu")  # aufrechtzuerhalten
    if (
        as_infinitive
        and front
        and _is_built_on(front + rest, len(front))
        and dictionary.has_lemma(VERBS, rest)
    ):
        return front + rest
    entries = dictionary.get(VERBS, form)
    # The tagger takes kannte for a form of können.
    if entries and guess in AUXILIARIES:
        return entries[0].lemma(form)
    if dictionary.has_lemma(VERBS, guess):
        return guess
    if entries:
        return entries[0].lemma(form)
    if is_infinitive(dictionary, guess):
        return guess
    for start in dictionary.last_parts(VERBS, form):
        if _is_built_on(form, start):
            return dictionary.get(VERBS, form[start:])[0].lemma(form)
    return ""


def is_infinitive(dictionary: Dictionary, word: str) -> bool:
    """Of a known verb, with or without a further particle."""
    return word.endswith("n") and any(
        (not start or _is_built_on(word, start)) and dictionary.has_lemma(VERBS, word[start:])
        for start in dictionary.last_parts(VERBS, word)
    )


def tags_of(dictionary: Dictionary, form: str) -> list[str]:
    """Of a listed form with an ending. A bare stem is far more often a noun or English: rock."""
    entries = dictionary.get(VERBS, form)
    lemma = entries[0].lemma(form) if entries else form
    if not entries or len(form) < len(lemma) - 1 or not form.endswith(("n", "t", "e")):
        return []
    if form == lemma:
        return ["VV(INF)", "VV(FIN)"]
    if form.count("ge") > lemma.count("ge"):
        return ["VV(PP)"]
    if form.count("zu") > lemma.count("zu"):
        return ["VV(IZU)"]
    return ["VV(FIN)", "VV(PP)"] if _UNMARKED_PARTICIPLE(form) else ["VV(FIN)"]


def as_typed(dictionary: Dictionary, word: Word) -> str:
    """A lemma gives itself, unless it is far rarer than a verb whose finite form it is: suchten."""

    def weight(verb: str) -> int:
        own = dictionary.as_lemma(VERBS, verb)
        return own.weight if own else -1

    least = max(weight(word.lemma) - _FAR_RARER, 0) if word.is_a(c.FINITE) else 0
    return word.lower if weight(word.lower) >= least else word.lemma


def guessed_lemma(form: str) -> str:
    new = _NEW_VERB(form)
    if new is None:
        return form
    stem: str = new["stem"] or new["ending"]
    return stem + ("n" if new["stem"] and stem.endswith(("el", "er")) else "en")


def with_particle(dictionary: Dictionary, particle: str, lemma: str) -> str:
    """A word that only the tagger takes for a particle makes no new verb."""
    joined = particle + lemma
    is_new = lemma not in AUXILIARIES and particle in _FREE
    return joined if is_new or dictionary.has_lemma(VERBS, joined) else lemma


def has_homograph(participle: str) -> bool:
    return participle in _HOMOGRAPHS


def in_context(participle: str, cues: list[str]) -> str:
    """The cues are the clause's auxiliaries, its prepositions, "sich", and its objects' cases."""
    usual, others = _HOMOGRAPHS[participle]
    return next((lemma for cue, lemma in others.items() if cue in cues), usual)


def is_prefix(front: str) -> bool:
    """One, or two in a row: wiederauf, anver."""
    return front in _PREFIXES or any(
        front.startswith(first) and front[len(first) :] in _PREFIXES
        for first in _PREFIXES_BY_START.get(front[:2], [])
    )


def is_first_part(front: str) -> bool:
    """hinein|hieven, leer|laufen"""
    return front in _FIRST_PARTS or is_prefix(front)


def _is_built_on(word: str, start: int) -> bool:
    return len(word) - start >= _SHORTEST_BASE and is_first_part(word[:start])
