"""Finds the surroundings of a PP in an English sentence."""

from ppstream.analysis.structure import Analysis, Phrase, Site, Word
from ppstream.analysis.surroundings import Candidate, Determiner, Follower, Surroundings

_MAX_NOUNS = 4  # as in German
_ARTICLES: dict[str, Determiner] = {"the": "definite", "a": "indefinite", "an": "indefinite"}
_FOLLOWERS: dict[str, Follower] = {
    "P": "a PP",
    "N": "an NP",
    "F": "the verb",
    ",": "a comma",
    ".": "the end",
}


def surroundings(site: Site, analysis: Analysis) -> Surroundings:
    phrases, words = analysis.phrases, analysis.words
    at = phrases.index(site.phrase)
    follower = _FOLLOWERS.get(phrases[at + 1].code, "more") if phrases[at + 1 :] else "the end"
    return Surroundings(_determiner(site.phrase, words), follower, _nouns(phrases, at, words))


def _nouns(phrases: list[Phrase], at: int, words: list[Word]) -> list[Candidate]:
    """The noun before the PP, and the chain of nouns that it may hang from."""
    nouns: list[Candidate] = []
    while at and len(nouns) < _MAX_NOUNS:
        at -= 1
        phrase = phrases[at]
        if not phrase.is_open or phrase.end != phrases[at + 1].start:
            break
        nouns.append(Candidate(phrase, _determiner(phrase, words)))
        if not phrase.preposition:
            break
    return nouns


def _determiner(phrase: Phrase, words: list[Word]) -> Determiner:
    for word in words[phrase.start : phrase.head]:
        if word.code == "'" or word.tag == "DPS":
            return "possessive"
        if word.code in "Dd":
            return _ARTICLES.get(word.lower, "other")
    return "none"
