"""What a sentence says about a PP beyond its four words, as named features."""

from ppstream.analysis.structure import Analysis, Candidate, Phrase, Site, Surroundings, Word

_MAX_NOUNS = 4
_ARTICLES = {"the": "definite", "a": "indefinite", "an": "indefinite"}
_FOLLOWERS = {"P": "a PP", "N": "an NP", "F": "the verb", ",": "a comma", ".": "the end"}


def surroundings(site: Site, analysis: Analysis) -> Surroundings:
    phrases, words = analysis.phrases, analysis.words
    at, preposition = phrases.index(site.phrase), site.phrase.preposition
    following = _FOLLOWERS.get(phrases[at + 1].code, "more") if phrases[at + 1 :] else "the end"
    flags = [
        f"site={site.reason}",
        f"following={following}",
        f"determiner={_determiner(site.phrase, words)}|{preposition}",
    ]
    if site.clause.passive:
        flags.append(f"passive|{preposition}")
    summary = f"{'passive, ' * site.clause.passive}{site.reason}, before {following}"
    return Surroundings(flags, _nouns(phrases, at, words), summary)


def _nouns(phrases: list[Phrase], at: int, words: list[Word]) -> list[Candidate]:
    """The noun before the PP, and the chain of nouns that it may hang from."""
    preposition = phrases[at].preposition
    nouns: list[Candidate] = []
    while at and len(nouns) < _MAX_NOUNS:
        at -= 1
        phrase = phrases[at]
        if not phrase.last_keys or phrase.end != phrases[at + 1].start:
            break
        flags = [
            f"rank={len(nouns)}",
            f"noun in={phrase.preposition or 'NP'}",
            f"noun determiner={_determiner(phrase, words)}|{preposition}",
        ]
        nouns.append(Candidate(phrase, flags))
        if not phrase.preposition:
            break
    return nouns


def _determiner(phrase: Phrase, words: list[Word]) -> str:
    for word in words[phrase.start : phrase.head]:
        if word.code == "'" or word.tag == "DPS":
            return "possessive"
        if word.code in "Dd":
            return _ARTICLES.get(word.lower, "other")
    return "none"
