"""Whether a PP names the agent of a passive, for which some schemes have a relation."""

from ppstream.analysis import classes as c
from ppstream.analysis.language import Language
from ppstream.analysis.structure import Analysis, Option, Phrase, Site
from ppstream.analysis.words import ADVERB, DATE, NUMBER, PERSON, PRONOMINAL_ADVERB, PRONOUN


def is_agent(
    site: Site, head: Option, is_parsed_as_passive: bool, analysis: Analysis, language: Language
) -> bool:
    is_passive = is_parsed_as_passive or (head.clause is not None and head.clause.passive)
    return (
        site.phrase.preposition == language.agent_preposition
        and head.kind == "verb"
        and is_passive
        and analysis.is_a(head.at, c.PARTICIPLE)
        and _can_act(site.phrase, analysis)
    )


def _can_act(phrase: Phrase, analysis: Analysis) -> bool:
    """Not "von dort", "von Mai bis Juli" or "by 2030", nor the start of "von Bonn nach Berlin"."""
    key = phrase.keys[-1]
    if key in (ADVERB, PRONOMINAL_ADVERB, NUMBER, DATE) or analysis.is_a(phrase.head, c.TIME_NOUN):
        return False
    following = [site.phrase for site in analysis.sites if site.phrase.start == phrase.end]
    return key in (PERSON, PRONOUN) or all(other.keys[-1] != key for other in following)
