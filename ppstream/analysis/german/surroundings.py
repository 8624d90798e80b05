"""Finds the surroundings of each PP of a German sentence, with the words in its reach."""

from typing import Final

from ppstream.analysis.german.asides import word_before
from ppstream.analysis.german.skeleton import Skeleton
from ppstream.analysis.structure import Analysis, Phrase, Site, Word
from ppstream.analysis.surroundings import Determiner, Follower, Option, Surroundings

# How far a PP reaches in its own clause. Chosen on the open treebanks.
_NOUNS_LEFT: Final = 5
_NOUNS_RIGHT: Final = 2
_ADJECTIVES: Final = 2  # on each side
_FURTHEST: Final = 40  # letters; it keeps the work linear in a list of a thousand words

_DEFINITE: Final = frozenset(["der", "die", "das", "dem", "den", "des"])
_INDEFINITE: Final = frozenset(["ein", "eine", "einer", "einem", "einen", "eines"])
_BY_TAG: Final[dict[str, Determiner]] = {
    "PPOSAT": "possessive",
    "PDAT": "demonstrative",
    "PIAT": "quantifier",
}
_FOLLOWERS: Final[dict[str, Follower]] = {
    "P": "a PP",
    "R": "a PP",
    "N": "an NP",
    "A": "an NP",
    "p": "a pronoun",
    "V": "the verb",
    "v": "the verb",
    "B": "an adverb",
    "J": "an adjective",
    ",": "a comma",
    "&": "a conjunction",
    ".": "the end",
    "": "the end",
}


def surroundings(analysis: Analysis) -> list[Surroundings]:
    if not analysis.sites:
        return []
    reader = _Reader(analysis)
    return [reader.around(site) for site in analysis.sites]


class _Reader:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._skeleton = skeleton = Skeleton(analysis)
        self._pps = {skeleton.places[site.phrase.head]: site for site in analysis.sites}

    def around(self, site: Site) -> Surroundings:
        letters, place = self._skeleton.letters, self._skeleton.places[site.phrase.head]
        follower = _FOLLOWERS.get(letters[place + 1 : place + 5].lstrip("g")[:1], "more")
        around = Surroundings(site, _determiner(site.phrase, self._analysis.words), follower, [])
        around.letters, around.place = letters, place
        self._look(around, self._host(site, place), -1)
        self._look(around, place, 1)
        return around

    def _host(self, site: Site, place: int) -> int:
        """A bracket stands at the end of the words, so its first PP looks left from elsewhere."""
        if not self._skeleton.letters.endswith(("(", "(B"), 0, place):
            return place
        analysis, places = self._analysis, self._skeleton.places
        word = word_before(analysis.positions, analysis.codes.rfind("(", 0, site.phrase.start))
        return max([at + 1 for head, at in places.items() if head <= word], default=place)

    def _look(self, around: Surroundings, start: int, step: int) -> None:
        """Outwards from the PP. Of other clauses, only the nearest verb and noun are in reach."""
        skeleton, site, is_left = self._skeleton, around.site, step < 0
        letters, pp = skeleton.letters, site.phrase
        end = max(start - _FURTHEST, -1) if is_left else min(start + _FURTHEST, len(letters))
        nouns = verbs = adjectives = other_verbs = nps = 0
        place = start + step
        while place != end:
            letter, candidate = letters[place], skeleton.candidates[place]
            is_own = skeleton.clauses[place] is site.clause
            if is_own and place in self._pps:
                (around.earlier_pps if is_left else around.later_pps).append(self._pps[place])
            nps += is_own and letter in "Np"
            rank, is_near = 1, False
            if candidate is None or pp.start <= candidate.at <= pp.head:
                candidate = None
            elif letter == "V":
                verbs += 1
                other_verbs += not is_own
                rank, is_near = verbs, is_own or other_verbs == 1
            elif letter in "AJ":
                adjectives += letter == "J" or not is_left
                rank = adjectives
                is_near = is_own and adjectives <= _ADJECTIVES and (letter == "J" or not is_left)
            elif letter in "pR":
                is_near = is_left and place >= start - 2 and letters[start - 1] not in "Vv"
            elif is_left:
                nouns += 1
                rank, is_near = nouns, nouns <= (_NOUNS_LEFT if is_own else 1)
            elif letter == "N":
                nouns += 1
                rank, is_near = nouns, is_own and nouns <= _NOUNS_RIGHT
            if candidate is not None and (is_near or candidate.at == site.other):
                option = Option(candidate, rank * step)
                option.passed = (
                    letters[place + 1 : start][::-1] if is_left else letters[start + 1 : place]
                )
                around.options.append(self._placed(option, place))
            place += step
        if is_left:
            around.earlier_nps = nps
        else:
            around.later_nps = nps

    def _placed(self, option: Option, place: int) -> Option:
        phrase, following = option.candidate.phrase, self._pps.get(place + 1)
        option.place = place
        if phrase is not None:
            option.determiner = _determiner(phrase, self._analysis.words)
        if following is not None:
            option.next_preposition = following.phrase.preposition
        return option


def _determiner(phrase: Phrase, words: list[Word]) -> Determiner:
    if phrase.form == "contracted":
        return "contracted"
    first = words[min(phrase.start + bool(phrase.preposition), phrase.end - 1)]
    if first.code == "D":
        if first.lower in _DEFINITE:
            return "definite"
        return "indefinite" if first.lower in _INDEFINITE else _BY_TAG.get(first.tag, "other")
    return "number" if first.code in "CY" else "none"
