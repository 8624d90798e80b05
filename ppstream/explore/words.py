"""From a word as typed to the keys under which the store has it."""

from difflib import SequenceMatcher
from itertools import islice
from typing import NamedTuple

from ppstream.analysis.language import Language, bare_word
from ppstream.analysis.structure import is_class
from ppstream.errors import InputError, UnknownWordError
from ppstream.methods.cooccurrence import NOUN, VERB, Side
from ppstream.methods.decision import MAX_QUERY_WORD
from ppstream.store import tables
from ppstream.store.counts import CountSource

_LETTERS = "abcdefghijklmnopqrstuvwxyzäöüß"
_NEIGHBOURS = 1000  # rows read for each prefix


class Reading(NamedTuple):
    side: Side
    word: str


def readings(
    counts: CountSource, language: Language, typed: str, kind: str | None = None
) -> list[Reading]:
    """The noun, the verb and the reflexive verb that it can be; the reading as typed first."""
    word = checked(typed)
    if kind not in (None, "noun", "verb"):
        raise InputError(f"kind must be 'noun' or 'verb', not {kind!r}.")
    lemma, keys, _, _ = language.read_tuple(word, word, "", "")
    plain = lemma.removeprefix("sich ")
    lemmas = [] if is_class(word) or (keys and is_class(keys[0])) else list(keys[:1])
    nouns = _known(counts, NOUN, [word]) or _known(
        counts, NOUN, [*lemmas, word[0].upper() + word[1:]]
    )
    if lemmas and nouns and nouns[0].word != lemmas[0]:  # Reisen: of Reise, or das Reisen
        nouns = _known(counts, NOUN, lemmas) + nouns
    verbs = _known(counts, VERB, [lemma]) or _known(counts, VERB, [word])
    if plain == lemma:
        verbs += _known(counts, VERB, [f"sich {plain}"])
    found = verbs + nouns if word.islower() else nouns + verbs
    found = [reading for reading in found if kind in (None, reading.side.name)]
    if not found:
        raise UnknownWordError(word, near_matches(counts, word))
    return found


def busiest_reading(
    counts: CountSource, language: Language, typed: str, preposition: str, kind: str | None
) -> tuple[Reading, str]:
    """The word's reading for this preposition, and the base preposition.

    The part of speech follows the capital, as long as that reading has the preposition at all.
    """
    base, form, _ = language.read_tuple("", "", checked(preposition), "")[2]
    if form == "unknown" and not any(counts.get(tables.PREPOSITIONS, base)):
        raise InputError(f"{preposition!r} is no known preposition. The order is WORD PREP.")
    found = readings(counts, language, typed, kind)

    def rank(reading: Reading) -> tuple[bool, bool, int]:
        seen = sum(counts.get(reading.side.pairs, f"{reading.word}\t{base}"))
        return seen > 0, reading.side is found[0].side, seen

    return max(found, key=rank), base


def object_keys(language: Language, preposition: str, typed: str) -> list[str]:
    """What a PP noun may be counted under: its lemma, or a key copied from a profile."""
    _, _, (_, _, implied), keys = language.read_tuple("", "", preposition, typed and checked(typed))
    return list(implied) or (
        [checked(typed)] if is_class(typed) else [*keys[:1], checked(typed)] if typed else []
    )


def checked(typed: str) -> str:
    word = bare_word(typed) if len(typed) <= MAX_QUERY_WORD else ""
    if not word:
        raise InputError(f"Give a word of 1 to {MAX_QUERY_WORD} characters.")
    return word


def _known(counts: CountSource, side: Side, candidates: list[str]) -> list[Reading]:
    """The most frequent of the candidates, if any has occurred."""
    best = max(candidates, key=lambda word: counts.get(side.words, word)[0])
    return [Reading(side, best)] if counts.get(side.words, best)[0] else []


def near_matches(counts: CountSource, word: str, limit: int = 5) -> list[str]:
    """Words one slip of the finger away, or with the same start; found without a scan."""
    found: dict[str, int] = {}
    for side, spelling in ((NOUN, word[0].upper() + word[1:]), (VERB, word.lower())):
        for edit in _edits(spelling[0].lower() + spelling[1:]):
            edit = edit[:1].upper() + edit[1:] if side is NOUN else edit
            found[edit] = found.get(edit, 0) + counts.get(side.words, edit)[0]
        for length in {len(word), len(word) * 3 // 4, len(word) // 2} - {0, 1}:
            rows = islice(counts.scan(side.words, spelling[:length]), _NEIGHBOURS)
            found |= {key: row[0] for key, row in sorted(rows, key=lambda item: -item[1][0])[:20]}
    likeness = {
        other: SequenceMatcher(None, word.lower(), other.lower()).ratio()
        for other, frequency in found.items()
        if frequency and not is_class(other)
    }
    close = [other for other in likeness if likeness[other] >= 0.65]
    return sorted(close, key=lambda other: -likeness[other] * found[other] ** 0.03)[:limit]


def _edits(word: str) -> set[str]:
    edits = set()
    for at in range(len(word) + 1):
        front, back = word[:at], word[at:]
        edits |= {front + back[1:], front + back[1:2] + back[:1] + back[2:]}
        edits |= {front + letter + rest for letter in _LETTERS for rest in (back, back[1:])}
    return edits - {""}
