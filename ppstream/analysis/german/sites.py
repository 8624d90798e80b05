"""Gives each PP its kind of sighting (slides 9, 26, 36 and 37).

A rule gives a sure sighting only if the open treebanks agree with it, on the very word, in 95 cases
of 100. scripts/measure/phrases.py checks that.
"""

from typing import Final

from ppstream.analysis.german.asides import word_before
from ppstream.analysis.german.case import case_of
from ppstream.analysis.german.predicates import find_predicates, governing_adjective
from ppstream.analysis.german.units import FROZEN_PPS, SUPPORT_VERB_UNITS
from ppstream.analysis.structure import Analysis, Clause, Phrase, Reason, Sighting, Site, Word

_AMBIGUOUS: Final = Sighting.AMBIGUOUS
_OTHER: Final = Sighting.OTHER
_PERSONAL_TAGS: Final = ("PPER", "PRF", "PRELS")


def find_sites(analysis: Analysis) -> None:
    """Fills in the sites, and the occurrences of nouns and adjectives."""
    find_predicates(analysis)
    previous: Phrase | None = None
    opener: Phrase | None = None  # the first NP or PP of the latest clause
    for phrase in analysis.phrases:
        clause = phrase.clause
        if not phrase.keys or clause is None:
            previous = None
            continue
        if opener is None or opener.clause is not clause:
            opener = phrase
        if phrase.form == "conjunct":
            _add_site(analysis, _as_its_partner(analysis, phrase, clause))
            continue
        if phrase.preposition:
            adjacent = previous if previous is not None and previous.end == phrase.start else None
            _add_site(analysis, _classify(analysis, phrase, clause, adjacent, opener))
        if phrase.is_open:
            _count_nouns(analysis, phrase, phrase is opener and _has_no_rival_verb(phrase, clause))
        if phrase.inner:
            _add_attribute(analysis, phrase, phrase.inner, clause)
        previous = phrase


def _add_site(analysis: Analysis, site: Site) -> None:
    clause = site.clause
    phrase, verb = site.phrase, clause.lemma.removeprefix("sich ")
    phrase.case = case_of(phrase, analysis.words, verb, _conjunct(analysis, phrase))
    if site.other < 0 and site.has_verb():
        site.other = clause.predicate
    clause.slots += site.has_verb()
    analysis.sites.append(site)


def _conjunct(analysis: Analysis, phrase: Phrase) -> Phrase | None:
    if analysis.codes[phrase.end : phrase.end + 1] == "&":
        for other in analysis.phrases:
            if (
                other.start == phrase.end + 1
                and other.code == "N"
                and other.clause is phrase.clause
            ):
                return other
    return None


def _as_its_partner(analysis: Analysis, phrase: Phrase, clause: Clause) -> Site:
    """The "ohne" of "mit oder ohne"."""
    twin = next(site for site in reversed(analysis.sites) if site.phrase.form == "conjoined")
    return Site(twin.sighting, twin.reason, phrase, twin.clause, twin.left, twin.other)


def _count_nouns(analysis: Analysis, phrase: Phrase, unrivalled: bool) -> None:
    analysis.nouns.append(phrase.keys)
    if phrase.apposition:
        analysis.nouns.append(phrase.apposition)
    if unrivalled:
        analysis.unrivalled.append(phrase.keys)


def _has_no_rival_verb(phrase: Phrase, clause: Clause) -> bool:
    return phrase.start < clause.front_end or not clause.lemma


def _classify(
    analysis: Analysis, phrase: Phrase, clause: Clause, before: Phrase | None, opener: Phrase
) -> Site:
    words = analysis.words
    left = before if before is not None and before.is_open else None
    if clause.lemma and _is_support_verb_unit(words, phrase, clause):
        return Site(Sighting.SURE_VERB, Reason.SUPPORT_VERB_UNIT, phrase, clause, left)
    if left is not None:
        noun = words[left.head]
        if (left.preposition, noun.lower, phrase.preposition) in FROZEN_PPS:
            return Site(Sighting.SURE_NOUN, Reason.FROZEN_PP, phrase, clause, left)
        if noun.lower == words[phrase.head].lower and phrase.head == left.head + 2:
            return Site(Sighting.SURE_NOUN, Reason.REDUPLICATION, phrase, clause, left)
    in_vorfeld = phrase.start < clause.front_end
    adjective = -1 if left and in_vorfeld else governing_adjective(words, phrase, clause, left)
    if adjective >= 0:
        return Site(_OTHER, Reason.ADJECTIVE, phrase, clause, left, adjective)
    if left is None:
        return _after_no_noun(analysis, phrase, clause, before, phrase is opener)
    if _has_no_rival_verb(phrase, clause):  # but an earlier noun may be one
        sighting = Sighting.SURE_NOUN if left is opener else Sighting.LIKELY_NOUN
        reason = Reason.BEFORE_FINITE_VERB if in_vorfeld else Reason.NO_VERB
        return Site(sighting, reason, phrase, clause, left)
    reason = Reason.COPULA if clause.lemma == "sein" else Reason.AFTER_NOUN
    return Site(_AMBIGUOUS, reason, phrase, clause, left)


def _after_no_noun(
    analysis: Analysis, phrase: Phrase, clause: Clause, before: Phrase | None, opens: bool
) -> Site:
    words, codes = analysis.words, analysis.codes
    in_vorfeld = phrase.start < clause.front_end
    if before is not None and _takes_pp(words[before.head], phrase, in_vorfeld):
        return Site(_OTHER, Reason.PRONOUN, phrase, clause, None, before.head)
    at = phrase.start - 1
    while at >= 0 and codes[at] == "B":
        at -= 1
    if not clause.lemma:
        in_brackets = _in_brackets(analysis, phrase, at) if at >= 0 and codes[at] == "(" else None
        return in_brackets or Site(_OTHER, Reason.NO_VERB, phrase, clause, None)
    reason = Reason.NO_NOUN
    if _has_two_full_verbs(words, clause):
        pass
    elif in_vorfeld:
        if opens and (not phrase.start or codes[phrase.start - 1] in ".&"):
            reason = Reason.OPENS_SENTENCE
    elif at >= 0 and at == clause.front_end:
        reason = Reason.AFTER_FINITE_VERB
    elif before is not None and not before.preposition and _is_personal(words[before.head]):
        reason = Reason.AFTER_PRONOUN
    sighting = Sighting.LIKELY_VERB if reason is Reason.NO_NOUN else Sighting.SURE_VERB
    return Site(sighting, reason, phrase, clause, None)


def _takes_pp(word: Word, phrase: Phrase, in_vorfeld: bool) -> bool:
    """Wir in der Wirtschaft lernen; viele von ihnen"""
    if word.code not in "pDAC" or (word.tag == "ART" and word.lower.startswith("d")):
        return False
    return in_vorfeld or (
        phrase.preposition == "von" and word.code != "C" and not _is_personal(word)
    )


def _is_personal(word: Word) -> bool:
    return word.tag in _PERSONAL_TAGS or word.lower == "man"


def _has_two_full_verbs(words: list[Word], clause: Clause) -> bool:
    """Sie hat sich von ihm beraten lassen."""
    following = words[min(clause.verb + 1, len(words) - 1)]
    return following.code in "IFG" and following is not words[clause.verb]


def _in_brackets(analysis: Analysis, phrase: Phrase, bracket: int) -> Site | None:
    """A bracket without a verb that opens with a PP is read as part of the clause around it."""
    before = word_before(analysis.positions, bracket)
    hosts = [each for each in analysis.phrases if each.start <= before and each.clause]
    if not hosts or (clause := hosts[-1].clause) is None:
        return None
    if hosts[-1].is_open and hosts[-1].end == before + 1:
        sighting = Sighting.LIKELY_NOUN if _has_no_rival_verb(hosts[-1], clause) else _AMBIGUOUS
        return Site(sighting, Reason.BRACKET, phrase, clause, hosts[-1])
    return (
        Site(Sighting.LIKELY_VERB, Reason.BRACKET, phrase, clause, None) if clause.lemma else None
    )


def _is_support_verb_unit(words: list[Word], phrase: Phrase, clause: Clause) -> bool:
    verb = clause.lemma.removeprefix("sich ")
    article = SUPPORT_VERB_UNITS.get((phrase.preposition, words[phrase.head].lower, verb))
    if article is None:
        return False
    # "in Frage stellen" is a unit, "in der Frage stellen" is not.
    return article == (phrase.form == "contracted" or words[phrase.start + 1].code == "D")


def _add_attribute(analysis: Analysis, outer: Phrase, inner: list[Phrase], clause: Clause) -> None:
    """The PPs of "die von der Regierung geplante Reform" belong to the adjective."""
    adjective = analysis.codes.find("A", inner[-1].end, outer.end)
    previous: Phrase | None = None
    for phrase in inner:
        phrase.clause = clause
        if phrase.preposition:
            left = previous if previous is not None and previous.is_open else None
            _add_site(analysis, Site(_OTHER, Reason.ATTRIBUTE, phrase, clause, left, adjective))
        if phrase.is_open:
            _count_nouns(analysis, phrase, unrivalled=False)
        previous = phrase
