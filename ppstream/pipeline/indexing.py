"""What a sentence adds to the index: each PP as the shipped model decides it, and its words."""

from functools import lru_cache
from typing import Final
from zlib import crc32

from ppstream.analysis.candidates import Candidate
from ppstream.analysis.language import Language
from ppstream.analysis.locating import locate_logged
from ppstream.analysis.quoting import quality
from ppstream.analysis.structure import LOCATION, Analysis, Keys, Sighting, Site, is_class
from ppstream.analysis.surroundings import Surroundings
from ppstream.methods.combined.deciding import ShippedModel
from ppstream.store.index import (
    CASES,
    HEAD_KINDS,
    NOUN_CLASSES,
    SIGHTING,
    Record,
    Trait,
    id_of,
    pack_words,
    preposition_id,
)
from ppstream.store.tables import DECIDED, SURPLUS, VOCABULARY, Amount
from ppstream.store.tally import Tally

_CONTEXT_WORDS: Final = 4  # beside a sighting, that belong to its wording
_KINDS: Final = {kind: at for at, kind in enumerate(HEAD_KINDS)} | {"pronoun": 3}
_CLASSES: Final = {name: at for at, name in enumerate(NOUN_CLASSES)}
_ROLE_TRAITS: Final = {
    **dict.fromkeys(("time", "weekday", "month"), int(Trait.TIME)),
    "place": int(Trait.PLACE),
}
_SURE_KINDS: Final = {Sighting.SURE_NOUN: "noun", Sighting.SURE_VERB: "verb"}
_SURE: Final = int(Trait.SURE)
_HEAD_IS_NAME: Final = int(Trait.HEAD_IS_NAME)
_CORRELATE: Final = int(Trait.CORRELATE)
_CONTRACTED: Final = int(Trait.CONTRACTED)
_BARE: Final = int(Trait.BARE)
_FRONTED: Final = int(Trait.FRONTED)
_CLOSES_CLAUSE: Final = int(Trait.CLOSES_CLAUSE)
_PLACE: Final = int(Trait.PLACE)
_PASSIVE: Final = int(Trait.PASSIVE)

_model: Final = lru_cache(maxsize=2)(ShippedModel)


class _Word:
    def __init__(self, kind: str, word: str) -> None:
        self.id = preposition_id(word) if kind == "preposition" else id_of(kind, word)
        self.mentions = self.surplus = 0

    def occurring(self, slots: int = 1) -> int:
        """Its row among the sentence's words"""
        return self.id << 8 | slots


class Indexer:
    """For one job. Which words it registers does not depend on the model's answers."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._model: ShippedModel = _model(language)
        self._words: dict[str, dict[str, _Word]] = {
            kind: {} for kind in ("noun", "verb", "adjective", "preposition")
        }
        self._compound_heads: dict[str, int] = {}  # and classes, which the counts have too
        self._decided: dict[tuple[str, str, str], int] = {}

    def record(self, text: str, analysis: Analysis) -> Record:
        words = [self._use("noun", keys[0]).occurring() for keys in analysis.nouns]
        words += [self._use("adjective", lemma).occurring() for lemma in analysis.adjectives]
        for keys in analysis.nouns:
            for at in range(1, len(keys)):
                self._compound_heads[keys[at]] = self._compound_heads.get(keys[at], 0) + 1
        for clause in analysis.clauses:
            if clause.lemma:
                words.append(self._use("verb", clause.lemma).occurring(min(clause.slots or 1, 255)))
        sightings = self._sightings(text, analysis, words) if analysis.sites else b""
        return analysis.tokens, sightings, pack_words(words)

    def finish(self, tally: Tally) -> None:
        for kind, words in self._words.items():
            for text, word in words.items():
                tally.add(VOCABULARY, (f"{word.id:x}", kind, text), Amount(word.mentions))
                if word.surplus:
                    tally.add(SURPLUS, (kind, text), Amount(word.surplus))
        for text, number in self._compound_heads.items():
            tally.add(SURPLUS, ("noun", text), Amount(-number))
        for pair, number in self._decided.items():
            tally.add(DECIDED, pair, Amount(number))

    def _use(self, kind: str, text: str) -> _Word:
        words = self._words[kind]
        word = words.get(text)
        if word is None:
            word = words[text] = _Word(kind, text)
        word.mentions += 1
        return word

    def _sightings(self, text: str, analysis: Analysis, words: list[int]) -> bytes:
        """Adds to `words` each possible head that no list of the analysis has: a second verb."""
        _, starts, ends = locate_logged(text, analysis)
        rows, listed, rating = [], {row >> 8 for row in words}, quality(text, analysis)
        shapes, encoded = [_shape(each.lower, each.code) for each in analysis.words], text.encode()
        for around in self._language.surroundings(analysis):
            for option in around.options:
                kind, key = option.candidate.kind, option.candidate.keys[0]
                if kind != "pronoun" and (word := self._use(kind, key)).id not in listed:
                    listed.add(word.id)
                    words.append(word.occurring())
                    word.surplus += 1
            site, phrase = around.site, around.site.phrase
            noun = self._use("noun", phrase.keys[0]).id
            preposition = self._use("preposition", phrase.preposition).id
            for head, probability in self._model.heads(around, analysis):
                marked = _marked_words(site, head)
                if head is not None and head.kind != "pronoun" and not _is_name(head.keys):
                    pair = head.kind, head.keys[0], phrase.preposition
                    self._decided[pair] = self._decided.get(pair, 0) + 1
                rows.append(
                    SIGHTING.pack(
                        0 if head is None or head.kind == "pronoun" else self._id(head),
                        noun,
                        preposition,
                        _KINDS["other" if head is None else head.kind],
                        CASES.index(phrase.case),
                        _CLASSES.get(phrase.keys[-1], 0),
                        _traits(around, head, analysis),
                        round(255 * probability),
                        round(255 * self._model.habit(phrase.preposition, phrase.keys)),
                        rating,
                        crc32(encoded, phrase.start) & 0xFFFF,
                        *_wordings(site, marked[0], shapes),
                        starts[phrase.start],
                        ends[phrase.end - 1],
                        *[starts[at] if at >= 0 else 0 for at in marked],
                        *[min(ends[at] - starts[at], 255) if at >= 0 else 0 for at in marked],
                    )
                )
        return b"".join(rows)

    def _id(self, head: Candidate) -> int:
        word = self._words[head.kind].get(head.keys[0])
        return id_of(head.kind, head.keys[0]) if word is None else word.id


def _marked_words(site: Site, head: Candidate | None) -> list[int]:
    """The positions of the head, its particle, the preposition and the PP's noun; -1 for none."""
    phrase, clause = site.phrase, None if head is None else head.clause
    at = -1 if head is None else head.at
    particle = clause.particle if clause is not None and at == clause.verb else -1
    preposition = phrase.end - 1 if phrase.form == "postposition" else phrase.start
    return [at, particle, preposition, phrase.head]


def _traits(around: Surroundings, head: Candidate | None, analysis: Analysis) -> int:
    site, phrase = around.site, around.site.phrase
    traits = _ROLE_TRAITS.get(analysis.words[phrase.head].role, 0)
    if head is not None:
        is_counted_one = head.at == site.clause.verb or head.phrase is site.left is not None
        traits |= _SURE * (is_counted_one and _SURE_KINDS.get(site.sighting) == head.kind)
        traits |= _HEAD_IS_NAME * _is_name(head.keys)
    has_clause = "," in around.letters[around.place + 1 : around.place + 4]
    return (
        traits
        | _CORRELATE * (phrase.form == "pronominal adverb" and has_clause)
        | _CONTRACTED * (phrase.form == "contracted")
        | _BARE * (around.determiner == "none" and not is_class(phrase.keys[-1]))
        | _FRONTED * (phrase.start < site.clause.front_end)
        | _CLOSES_CLAUSE * (not around.later_nps and not around.later_pps)
        | _PLACE * (phrase.keys[-1] == LOCATION)
        | _PASSIVE * site.clause.passive
    )


def _is_name(keys: Keys) -> bool:
    return is_class(keys[-1])


def _shape(lower: str, code: str) -> str:
    """Templates differ in their names and numbers."""
    return "#" if code in "ECYt" or not lower.isalpha() and len(lower) > 1 else lower


def _wordings(site: Site, head: int, shapes: list[str]) -> list[int]:
    """Of two windows on the head and the PP: one that reaches back, and one that reaches on.

    A footer that runs into the text before it still shares one of the two.
    """
    start, end = site.phrase.start, site.phrase.end
    if head >= 0:
        start, end = min(start, head), max(end, head + 1)
    size = end - start + _CONTEXT_WORDS
    firsts = max(start - _CONTEXT_WORDS, 0), max(min(start, len(shapes) - size), 0)
    windows = [" ".join(shapes[first : first + size]).replace("# #", "#") for first in firsts]
    return [crc32(window.encode()) & 0xFFFF for window in windows]
