"""Finds the surroundings of a PP in an English sentence."""

from ppstream.analysis.candidates import nominal, verbal
from ppstream.analysis.structure import Analysis, Phrase, Site, Word
from ppstream.analysis.surroundings import Determiner, Follower, Option, Surroundings

_MAX_NOUNS = 4
_ARTICLES: dict[str, Determiner] = {"the": "definite", "a": "indefinite", "an": "indefinite"}
_FOLLOWERS: dict[str, Follower] = {
    "P": "a PP",
    "N": "an NP",
    "F": "the verb",
    ",": "a comma",
    ".": "the end",
}


def surroundings(site: Site, analysis: Analysis) -> Surroundings:
    """Only a PP after a noun has options."""
    phrases, words = analysis.phrases, analysis.words
    at = phrases.index(site.phrase)
    follower = _FOLLOWERS.get(phrases[at + 1].code, "more") if phrases[at + 1 :] else "the end"
    options = _nouns(analysis, at)
    if options and site.clause.lemma:
        options.append(Option(verbal(site.clause), -1))
    return Surroundings(site, _determiner(site.phrase, words), follower, options)


def _nouns(analysis: Analysis, at: int) -> list[Option]:
    """The noun before the PP, and the chain of nouns that it may hang from."""
    phrases, nouns = analysis.phrases, list[Option]()
    while at and len(nouns) < _MAX_NOUNS:
        at -= 1
        phrase = phrases[at]
        if not phrase.is_open or phrase.end != phrases[at + 1].start:
            break
        determiner = _determiner(phrase, analysis.words)
        nouns.append(Option(nominal(phrase, analysis), -1 - len(nouns), determiner))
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
