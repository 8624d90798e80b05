"""Sorts each PP into a sure, an ambiguous or an other sighting (slides 9, 26, 36 and 37)."""

from ppstream.analysis.german.units import ADJECTIVE_PPS, FROZEN_PPS, SUPPORT_VERB_UNITS
from ppstream.analysis.structure import Analysis, Clause, Phrase, Sighting, Site, Word

_VERB, _NOUN = Sighting.SURE_VERB, Sighting.SURE_NOUN
_AMBIGUOUS, _OTHER = Sighting.AMBIGUOUS, Sighting.OTHER
_DEGREE_WORDS = frozenset(
    ["so", "ebenso", "genauso", "mehr", "weniger", "anders", "ähnlich", "nichts", "eher", "sowohl"]
)


def find_sites(analysis: Analysis) -> None:
    """Fills in the sites and the noun occurrences."""
    words, sites = analysis.words, analysis.sites
    previous: Phrase | None = None
    for phrase in analysis.phrases:
        clause = phrase.clause
        if not phrase.keys or clause is None:
            previous = None
            continue
        if phrase.form == "conjunct":  # mit oder ohne: as its partner
            twin = sites[-1 - _count_inner_pps(previous)]
            sites.append(Site(twin.sighting, twin.reason, phrase, clause, twin.left, twin.other))
            clause.slots += twin.sighting in (_VERB, _AMBIGUOUS)
            previous = phrase
            continue
        if phrase.preposition:
            adjacent = previous is not None and previous.end == phrase.start
            site = _classify(words, phrase, clause, previous if adjacent else None)
            clause.slots += site.sighting is _VERB or site.sighting is _AMBIGUOUS
            sites.append(site)
        if phrase.last_keys:
            _count_nouns(analysis, phrase, _is_unrivalled(phrase, clause))
        if phrase.inner:
            _add_attribute(analysis, phrase, phrase.inner, clause)
        previous = phrase


def _count_inner_pps(phrase: Phrase | None) -> int:
    return sum(bool(inner.preposition) for inner in phrase.inner or ()) if phrase else 0


def _count_nouns(analysis: Analysis, phrase: Phrase, unrivalled: bool) -> None:
    if phrase.keys is not phrase.last_keys:
        analysis.nouns.append(phrase.keys)
    analysis.nouns.append(phrase.last_keys)
    if unrivalled:
        analysis.unrivalled.append(phrase.last_keys)


def _is_unrivalled(phrase: Phrase, clause: Clause) -> bool:
    return phrase.start < clause.front_end or clause.lemma in ("", "sein")


def _classify(words: list[Word], phrase: Phrase, clause: Clause, before: Phrase | None) -> Site:
    left = before if before is not None and before.last_keys else None
    if clause.lemma and _is_support_verb_unit(words, phrase, clause):
        return Site(_VERB, "support verb unit", phrase, clause, left)
    if left is not None:
        noun = words[left.head]
        if (left.preposition, noun.lower, phrase.preposition) in FROZEN_PPS:
            return Site(_NOUN, "frozen PP", phrase, clause, left)
        if noun.lower == words[phrase.head].lower and phrase.head == left.head + 2:
            return Site(_NOUN, "reduplication", phrase, clause, left)
        if phrase.start < clause.front_end:
            return Site(_NOUN, "before the finite verb", phrase, clause, left)
    if (adjective := _governing_adjective(words, phrase, clause, left)) >= 0:
        return Site(_OTHER, "adjective", phrase, clause, left, adjective)
    if left is None:
        if not clause.lemma:
            return Site(_OTHER, "no verb", phrase, clause, None)
        return Site(_VERB, "no noun before it", phrase, clause, None)
    if _is_unrivalled(phrase, clause):
        return Site(_NOUN, "copula" if clause.lemma else "no verb", phrase, clause, left)
    return Site(_AMBIGUOUS, "after a noun", phrase, clause, left)


def _is_support_verb_unit(words: list[Word], phrase: Phrase, clause: Clause) -> bool:
    verb = clause.lemma.removeprefix("sich ")
    article = SUPPORT_VERB_UNITS.get((phrase.preposition, words[phrase.head].lower, verb))
    if article is None:
        return False
    # "in Frage stellen" is a unit, "in der Frage stellen" is not.
    return article == (phrase.form == "contracted" or words[phrase.start + 1].code == "D")


def _governing_adjective(
    words: list[Word], phrase: Phrase, clause: Clause, left: Phrase | None
) -> int:
    """Where the adjective stands that governs the PP: zufrieden mit X, mit X zufrieden; or -1."""
    preposition, before = phrase.preposition, phrase.start - 1
    if before >= 0 and left is None:
        word = words[before]
        if word.code == "J" and (word.lemma, preposition) in ADJECTIVE_PPS:
            return before
        if phrase.form == "comparative" and _is_degree(words, before, preposition):
            return before
    after = phrase.end
    while after < len(words) and words[after].code in "BJ":
        if (words[after].lemma, preposition) in ADJECTIVE_PPS:
            return after
        after += 1
    return -1


def _is_degree(words: list[Word], at: int, particle: str) -> bool:
    """größer als, so groß wie, anders als"""
    word = words[at]
    if word.code == "J" and particle == "als":
        return word.lower.endswith("er") and word.lower != word.lemma
    return word.lower in _DEGREE_WORDS or (
        word.code == "J" and words[at - 1].lower in _DEGREE_WORDS
    )


def _add_attribute(analysis: Analysis, outer: Phrase, inner: list[Phrase], clause: Clause) -> None:
    """The PPs of "die von der Regierung geplante Reform" belong to the adjective."""
    adjective = analysis.codes.find("A", inner[-1].end, outer.end)
    previous: Phrase | None = None
    for phrase in inner:
        phrase.clause = clause
        if phrase.preposition:
            left = previous if previous is not None and previous.last_keys else None
            analysis.sites.append(Site(_OTHER, "attribute", phrase, clause, left, adjective))
        if phrase.last_keys:
            _count_nouns(analysis, phrase, unrivalled=False)
        previous = phrase
