"""The words in reach of a PP, and what else surrounds it. These are facts; a method weighs them."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from ppstream.analysis import classes as c
from ppstream.analysis import skeleton as s
from ppstream.analysis.skeleton import has_noun, part_at, skeleton_of
from ppstream.analysis.structure import Analysis, Bone, Clause, Option, Phrase, Site
from ppstream.analysis.words import lexeme_of

# How far a PP reaches in its own clause. Chosen on the open German treebanks.
_NOUNS_LEFT: Final = 5
_NOUNS_RIGHT: Final = 2
_ADJECTIVES: Final = 2  # on each side
_BEYOND_NO_VERB: Final = 3  # verbs and nouns of other clauses, where its own has no verb
_FURTHEST: Final = 40  # bones; it keeps the work linear in a list of a thousand words
_LONGEST_CHAIN: Final = 4  # of nouns, among the `rivals`

_BREAKS: Final = (s.COMMA, s.CONJUNCTION, s.DASH, s.OPENING)
_FOLLOWERS: Final = {
    **dict.fromkeys([s.PP, s.PRONOUN_PP], "a PP"),
    **dict.fromkeys([s.NP, s.ATTRIBUTE], "an NP"),
    **dict.fromkeys([s.VERB, s.VERB_AID], "the verb"),
    **dict.fromkeys([s.STOP, s.NOTHING, s.GENITIVE], "the end"),
    s.PRONOUN: "a pronoun",
    s.ADVERBS: "an adverb",
    s.ADJECTIVE: "an adjective",
    s.COMMA: "a comma",
    s.CONJUNCTION: "a conjunction",
}


@final
@mypyc_attr(acyclic=True)
class Neighbours:
    """The clause's other phrases on one side of a PP"""

    def __init__(self) -> None:
        self.nps = 0  # without genitives
        self.pps = 0
        self.nearest: Site | None = None
        self.has_same_preposition = False
        self.has_same_noun = False  # or class of noun

    def add(self, other: Site, site: Site) -> None:
        self.pps += 1
        if self.nearest is None:
            self.nearest = other
        self.has_same_preposition |= other.preposition.lemma_symbol == site.preposition.lemma_symbol
        self.has_same_noun |= (
            other.phrase.lexeme.general_symbol == site.phrase.lexeme.general_symbol
        )


@final
@mypyc_attr(acyclic=True)
class Surroundings:
    """With `is_wide`, the options are all words in reach, and else only the PP's `rivals`."""

    def __init__(self, site: Site, analysis: Analysis, is_wide: bool = True) -> None:
        self.site = site
        self.analysis = analysis
        self.bones = skeleton_of(analysis)
        self.options: list[Option] = []
        self.before, self.after = Neighbours(), Neighbours()
        self.host = self._host()  # the place from which it looks left
        self._look(self.host, -1, self.before)
        self._look(site.place, 1, self.after)
        if not is_wide:
            self.options = rivals(site, analysis)
        elif site.degree >= 0 and all(option.at != site.degree for option in self.options):
            self.options.append(self._degree())

    def follower(self) -> str:
        """What comes after the PP and its genitives"""
        place = self.site.place + 1
        while place < self.site.place + 4 and part_at(self.bones, place) == s.GENITIVE:
            place += 1
        return _FOLLOWERS.get(part_at(self.bones, place), "more")

    def _host(self) -> int:
        """A bracket may stand at the end of the words, so its first PP looks from elsewhere."""
        bones, place = self.bones, self.site.place
        bracket = place - (2 if part_at(bones, place - 1) == s.ADVERBS else 1)
        if part_at(bones, bracket) != s.OPENING:
            return place
        word = self.analysis.word_before(bones[bracket].at)
        return ([place] + [at + 1 for at, bone in enumerate(bones) if bone.at <= word])[-1]

    def _degree(self) -> Option:
        """It may lie inside a phrase, and have no bone of its own."""
        site, word = self.site, self.analysis.words[self.site.degree]
        option = Option("adjective", site.degree, lexeme_of("adjective", word.lemma), site.clause)
        option.place = min(sum([bone.at < site.degree for bone in self.bones]), self.host - 1)
        return option

    def _look(self, start: int, step: int, neighbours: Neighbours) -> None:
        """Outwards from the PP. Of other clauses, only the nearest verbs and nouns are in reach."""
        bones, site, is_left = self.bones, self.site, step < 0
        end = max(start - _FURTHEST, -1) if is_left else min(start + _FURTHEST, len(bones))
        # Then it may be a conjunct, an afterthought, or an aside such as "zum Beispiel".
        is_set_off = part_at(bones, start - 1) in _BREAKS or (
            part_at(bones, start - 1) == s.ADVERBS and part_at(bones, start - 2) in _BREAKS
        )
        reach = 1 if site.clause.lemma else _BEYOND_NO_VERB
        nouns = 0
        verbs = 0
        other_verbs = 0
        adjectives = 0
        place = start
        while (place := place + step) != end:
            bone = bones[place]
            part, is_own = bone.part, bone.clause is site.clause
            if is_own and bone.site is not None:
                neighbours.add(bone.site, site)
            if is_own and part in (s.NP, s.PRONOUN):
                neighbours.nps += 1
            if site.phrase.start <= bone.at <= site.phrase.head or not self._can_head(bone):
                continue
            rank = 1
            is_near = False
            if part == s.VERB:
                rank = verbs = verbs + 1
                other_verbs += 0 if is_own else 1
                is_near = is_own or other_verbs <= reach
            elif part in (s.ADJECTIVE, s.ATTRIBUTE):
                counts = part == s.ADJECTIVE or not is_left
                rank = adjectives = adjectives + (1 if counts else 0)
                is_near = is_own and counts and adjectives <= _ADJECTIVES
            elif part in (s.PRONOUN, s.PRONOUN_PP):
                after_verb = part_at(bones, start - 1) in (s.VERB, s.VERB_AID)
                is_near = is_left and place >= start - 2 and not after_verb
            elif is_left:
                rank = nouns = nouns + 1
                is_near = nouns <= (_NOUNS_LEFT if is_own else reach) or (
                    is_set_off and self._has_partner_after(place)
                )
            elif part == s.NP:
                rank = nouns = nouns + 1
                is_near = is_own and nouns <= _NOUNS_RIGHT
            elif place == start + 1 and part == s.PP:
                is_near = is_set_off or bones[start].part == s.PRONOUN_PP
            if is_near or bone.at == site.other:
                option = self._option(bone)
                option.rank, option.place = rank * step, place
                self.options.append(option)

    def _has_partner_after(self, place: int) -> bool:
        """[Verluste] in Tokio und in Paris"""
        other = self.bones[place + 1].site
        return other is not None and other.phrase.preposition == self.site.phrase.preposition

    def _can_head(self, bone: Bone) -> bool:
        if bone.part in (s.PRONOUN, s.PRONOUN_PP):
            return not self.analysis.is_a(bone.at, c.PRONOMINAL_ADVERB | c.RECIPROCAL | c.REFLEXIVE)
        return bone.phrase is not None or bone.part in (s.VERB, s.ADJECTIVE, s.ATTRIBUTE)

    def _option(self, bone: Bone) -> Option:
        at, clause = bone.at, bone.clause
        if bone.phrase is not None:
            return nominal(bone.phrase, self.analysis)
        if bone.part != s.VERB:
            return Option(
                "adjective", at, lexeme_of("adjective", self.analysis.words[at].lemma), clause
            )
        if clause is not None and at == clause.verb:
            return verbal(clause)
        return Option("verb", at, lexeme_of("verb", self.analysis.words[at].lemma), clause)


def nominal(phrase: Phrase, analysis: Analysis) -> Option:
    is_noun = has_noun(phrase, analysis)
    return Option(
        "noun" if is_noun else "pronoun", phrase.head, phrase.lexeme, phrase.clause, phrase
    )


def verbal(clause: Clause) -> Option:
    return Option("verb", clause.verb, clause.lexeme, clause)


def rivals(site: Site, analysis: Analysis) -> list[Option]:
    """The noun before the PP, the chain of nouns that it may hang from, and the verb."""
    found: list[Option] = []
    end = site.phrase.start
    for phrase in reversed(analysis.phrases):
        if phrase.start < site.phrase.start:
            if not phrase.is_open or phrase.end != end or len(found) == _LONGEST_CHAIN:
                break
            found.append(nominal(phrase, analysis))
            found[-1].rank, end = -len(found), phrase.start if phrase.preposition else -1
    return [*found, verbal(site.clause)] if found and site.clause.lemma else found


def positions_of(option: Option, analysis: Analysis) -> list[int]:
    """Treebanks differ on which word of a verb group or of a name is its head."""
    phrase, clause, first = option.phrase, option.clause, option.at
    if phrase is not None:
        while first > phrase.start and analysis.is_a(first - 1, c.NOMINAL):
            first -= 1
        return list(range(first, phrase.end))
    if clause is None or first != clause.verb:
        return [first]
    aids = [each for each in analysis.phrases if each.is_a(c.AUXILIARY | c.PARTICLE)]
    return [first, *[each.start for each in aids if each.clause is clause and each.start != first]]
