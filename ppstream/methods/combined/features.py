"""What the network is told about a PP and about each option, besides counts and vectors.

A feature's value is an integer, and each value has an embedding. The network finds the
combinations, so features are single facts. Four words alone give the start of each list.
"""

from typing import Final, final

from librt.strings import BytesWriter, write_i64_le
from mypy_extensions import i64

from ppstream.analysis import classes as c
from ppstream.analysis import skeleton as s
from ppstream.analysis.options import Neighbours, Surroundings
from ppstream.analysis.skeleton import part_at
from ppstream.analysis.structure import (
    Analysis,
    Bone,
    Clause,
    Option,
    Phrase,
    Reason,
    Site,
    Verdict,
)
from ppstream.analysis.words import NO_LEXEME, Lexeme, Word, face, symbol

_DISTANCES: Final = bytes([0, 1, 2, 3, 4, 5, 6, 7, 7, 8, 8, 8, 9, 9, 9, 9, *[10] * 6, 11])
_BORDERS: Final = 1 << s.CONJUNCTION | 1 << s.INTRODUCER
_RIVALS: Final = 1 << s.VERB | 1 << s.VERB_AID | 1 << s.NP | 1 << s.PRONOUN
_SUPERLATIVE: Final = 1  # in place of a class's code


@final
class Features:
    """Those of a batch, one after the other. The kernel knows each by its position."""

    def __init__(self, names: list[str] | None = None) -> None:
        self.values = BytesWriter()
        self._names = names

    def add(self, name: str, value: int) -> None:
        write_i64_le(self.values, value)
        if self._names is not None:
            self._names.append(name)

    def of_tuple(
        self,
        preposition: Lexeme,
        written: str,
        form: str,
        object: Lexeme,
        is_unit: bool,
        is_alone: bool,
    ) -> None:
        self.add("four words alone", _flags(is_alone))
        self.add("preposition", preposition.lemma_symbol)
        self.add("as written", 0 if form == "postposition" else symbol(written.lower()))  # ins, im
        self.add("form", symbol(form))
        self.add("object's ending", object.ending)
        self.add("support verb unit", _flags(is_unit))

    def of_phrase(self, around: Surroundings) -> None:
        site, words, bones = around.site, around.analysis.words, around.bones
        phrase, place = site.phrase, site.place
        noun = words[phrase.head]
        self.add("case", _both(site.preposition.lemma_symbol, symbol(phrase.case or "")))
        self.add("object's determiner", symbol(phrase.determiner))
        self.add("object's tag", noun.tag_symbol)
        self.add("object's role", symbol(noun.role))
        self.add("object's cells", noun.cells)
        self.add("object's modifier", _modifier(phrase, words))
        self.add("word after the preposition", face(words, min(phrase.start + 1, phrase.head)))
        self.add("length", min(phrase.end - phrase.start, 6))
        self.add("follower", symbol(around.follower()))
        self.add("next word", face(words, phrase.end))
        self.add("previous word", face(words, phrase.start - 1))
        self.add("word before that", face(words, phrase.start - 2))
        self.add("next part", part_at(bones, place + 1))
        self.add("next parts", _parts(bones, place + 1, 3, 1))
        self.add("previous part", part_at(bones, place - 1))
        self.add("previous parts", _parts(bones, place - 3, 3, 1))

    def of_clause(self, around: Surroundings) -> None:
        site, words, before, after = around.site, around.analysis.words, around.before, around.after
        clause, start = site.clause, site.phrase.start
        has_auxiliary = clause.finite not in (-1, clause.verb)
        self.add("rule", symbol(site.reason))
        self.add("before the finite verb", _flags(start < clause.front_end))
        self.add("bracket", _flags(clause.bracket >= 0, clause.bracket < start, clause.subordinate))
        self.add("voice", _flags(clause.passive, clause.reflexive))
        self.add("verb's tag", words[clause.verb].tag_symbol if clause.verb >= 0 else 0)
        self.add("auxiliary", symbol(words[clause.finite].lemma) if has_auxiliary else 0)
        self.add("particle", words[clause.particle].lower_symbol if clause.particle >= 0 else 0)
        self.add("predicate", _flags(clause.predicate >= 0))
        self.add("other NPs", _both(min(before.nps, 3), min(after.nps, 2)))
        self.add("other PPs", _both(min(before.pps, 3), min(after.pps, 2)))
        self.add("previous preposition", _preposition(before.nearest))
        self.add("next preposition", _preposition(after.nearest))
        self.add("previous object", before.nearest.phrase.lexeme.ending if before.nearest else 0)
        self.add("like an earlier PP", _likeness(before))
        self.add("like a later PP", _likeness(after))

    def of_option(self, option: Option, preposition: Lexeme, object: Lexeme) -> None:
        kind, lexeme = symbol(option.kind), option.lexeme
        self.add("kind", kind)
        self.add("kind and preposition", _both(preposition.lemma_symbol, kind))
        self.add("ending", lexeme.ending)
        self.add("keys", lexeme.size)
        self.add("as the object", _flags(lexeme.general_symbol == object.general_symbol))

    def of_path(self, option: Option, around: Surroundings) -> None:
        """From the PP outwards"""
        site, bones, is_left = around.site, around.bones, option.rank < 0
        start, step = (around.host, -1) if is_left else (site.place, 1)
        part, side = bones[option.place].part, _flags(is_left)
        passed = (option.place - start) * step - 1
        distance = site.phrase.start - option.at if is_left else option.at - site.phrase.head
        seen = commas = 0  # the first has a bit for each part
        for count in range(passed):
            between = bones[start + step * (count + 1)].part
            seen |= int(i64(1) << between)
            commas += _flags(between == s.COMMA)
        first = _parts(bones, start + step, min(passed, 1), step)
        first_four = _parts(bones, start + step, min(passed, 4), step)
        last_two = _parts(bones, option.place - step * min(passed, 2), min(passed, 2), step)
        has_next = passed > 0 and option.place + 1 < len(bones)
        following = _preposition(bones[option.place + 1].site) if has_next else 0
        self.add("rank", _both(option.rank, part))
        self.add("own clause", _both(_both(part, side), _flags(option.clause is site.clause)))
        self.add("words between", _both(_DISTANCES[min(abs(distance), len(_DISTANCES) - 1)], side))
        self.add("parts between", _both(min(passed, 8), side))
        self.add("first between", _both(_both(first, part), side))
        self.add("first four between", _both(_both(first_four, part), side))
        self.add("last two between", _both(last_two, side))
        self.add("borders between", _both(_both(seen & _BORDERS, min(commas, 2)), side))
        self.add("rivals between", _both(seen & _RIVALS, side))
        is_verb, is_degree = option.at == site.clause.verb, option.at == site.degree
        self.add("the rules' word", _flags(option.at == site.other, is_verb, is_degree))
        self.add("preposition after it", following)
        self.add("the same after it", _flags(following == site.preposition.lemma_symbol))

    def of_word(self, option: Option, around: Surroundings) -> None:
        words, bones, place = around.analysis.words, around.bones, option.place
        word, phrase, clause = words[option.at], option.phrase, option.clause
        self.add("tag", word.tag_symbol)
        self.add("role", symbol(word.role))
        self.add("uninflected", _flags(word.is_lemma))
        self.add("part before it", _both(bones[place].part, part_at(bones, place - 1)))
        self.add("parts before it", _parts(bones, place - 3, 3, 1))
        self.add("word before it", face(words, (phrase.start if phrase else option.at) - 1))
        kind = _flags(clause.subordinate, clause.passive, clause.finite >= 0) if clause else -1
        self.add("its clause", kind)
        if phrase is None:
            return
        preposition, pps = symbol(phrase.preposition), around.site.preposition.lemma_symbol
        first = min(phrase.start + _flags(preposition != 0), phrase.head)
        is_fronted = clause is not None and phrase.start < clause.front_end
        self.add("determiner", symbol(phrase.determiner))
        self.add("first word", face(words, first))
        self.add("cells", phrase.cells)
        self.add("modifier", _modifier(phrase, words))
        self.add("apposition", _flags(phrase.end - phrase.head > 1))
        self.add("its preposition", _both(preposition, _flags(phrase.form == "contracted")))
        self.add("the same preposition", _flags(preposition == pps))
        self.add("before its finite verb", _flags(is_fronted))


def feature_names() -> tuple[list[str], list[str]]:
    """Those of a PP and those of an option, in their order"""
    clause, phrase = Clause(False), Phrase(c.PP, 0, 1, 0)
    site = Site(Verdict.OTHER, Reason.NO_VERB, phrase, clause, None)
    around = Surroundings(site, Analysis([Word("", "", "", c.NOUN, "")], [0], "", [phrase], []))
    option = Option("noun", 0, NO_LEXEME, clause, phrase)
    names: tuple[list[str], list[str]] = [], []
    of_pp, of_option = Features(names[0]), Features(names[1])
    of_pp.of_tuple(NO_LEXEME, "", "", NO_LEXEME, False, False)
    of_pp.of_phrase(around)
    of_pp.of_clause(around)
    of_option.of_option(option, NO_LEXEME, NO_LEXEME)
    around.host = 1
    of_option.of_path(option, around)
    of_option.of_word(option, around)
    return names


def _both(first: int, second: int) -> int:
    """The second is below 128, or else both are symbols."""
    return int(i64(first) * 131 + second)


def _flags(first: bool, second: bool = False, third: bool = False) -> int:
    return first + 2 * second + 4 * third


def _parts(bones: list[Bone], start: int, count: int, step: int) -> int:
    packed = 0
    for number in range(count):
        if part := part_at(bones, start + step * number):
            packed = 32 * packed + part
    return packed


def _modifier(phrase: Phrase, words: list[Word]) -> int:
    word = words[max(phrase.head - 1, phrase.start)]
    return _SUPERLATIVE if word.is_a(c.SUPERLATIVE) else word.code


def _preposition(site: Site | None) -> int:
    return 0 if site is None else site.preposition.lemma_symbol


def _likeness(neighbours: Neighbours) -> int:
    return _flags(neighbours.has_same_preposition, neighbours.has_same_noun)
