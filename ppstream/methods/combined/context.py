"""The features that a PP's surroundings give. Their names are those of the weights."""

from ppstream.analysis.language import WordShapes
from ppstream.analysis.structure import Site, Word
from ppstream.analysis.surroundings import (
    Candidate,
    ClauseSurroundings,
    PlacedCandidate,
    Surroundings,
)
from ppstream.methods.decision import Question


def summary(site: Site, around: Surroundings) -> str:
    return f"{'passive, ' * site.clause.passive}{site.reason.value}, before {around.follower}"


def sentence_flags(site: Site, around: Surroundings, words: list[Word]) -> list[str]:
    preposition = site.phrase.preposition
    if isinstance(around, ClauseSurroundings):
        return _clause_flags(site, around, words) + _pp_flags(site, around, words)
    flags = [
        f"site={site.reason.value}",
        f"following={around.follower}",
        f"determiner={around.determiner}|{preposition}",
    ]
    return flags + [f"passive|{preposition}"] * site.clause.passive


def noun_flags(site: Site, around: Surroundings, noun: Candidate, rank: int) -> list[str]:
    phrase, preposition = noun.phrase, site.phrase.preposition
    if not (isinstance(noun, PlacedCandidate) and isinstance(around, ClauseSurroundings)):
        return [
            f"rank={rank}",
            f"noun in={phrase.preposition or 'NP'}",
            f"noun determiner={noun.determiner}|{preposition}",
        ]
    role, kind, word = noun.role, noun.kind, noun.noun
    return [
        f"past={noun.passed}",
        f"past={noun.passed[-1:]}|{preposition}",
        f"role={role}|{noun.after}",
        f"role={role}|{preposition}",
        f"role={role}|{noun.determiner}|{bool(noun.passed)}",
        f"role={role}|{noun.after}|before {around.follower}",
        f"in PP={phrase.preposition}|{phrase.form}",
        f"in PP={phrase.preposition}|{preposition}",
        f"in PP={phrase.preposition}|{phrase.keys[-1]}",
        f"determiner={noun.determiner}|{preposition}",
        f"determiner={noun.determiner}|{around.determiner}",
        f"kind={kind}|{role}",
        f"kind={kind}|{preposition}|{around.case}",
        f"kind={kind}|{preposition}|{around.kind}",
        f"noun={phrase.keys[-1]}|{preposition}|{around.case}",
        f"modifier={noun.modifier or False}|{preposition}",
        f"shape={word.tag}|{word.text == word.lemma}|{phrase.end - phrase.head > 1}",
    ]


def shape_flags(question: Question, shapes: WordShapes) -> list[str]:
    """For four words alone. Chosen on the RRR development set."""
    verb, noun, preposition = question.verb, question.noun, question.preposition
    pp_noun = question.object or ("",)
    return [
        f"noun shape={shapes.noun}",
        f"noun shape={shapes.noun}|{preposition}",
        f"object shape={shapes.object}|{preposition}",
        f"shapes={shapes.noun}|{shapes.object}|{preposition}",
        f"verb shape={shapes.verb}|{preposition}",
        f"all={verb}|{noun[-1]}|{preposition}|{pp_noun[-1]}",
        f"verb, object={verb}|{pp_noun[-1]}",
        f"lemmas={noun[0]}|{preposition}|{pp_noun[0]}",
        f"verb, lemma={verb}|{preposition}|{pp_noun[0]}",
        f"same noun={noun[0] == pp_noun[0]}|{preposition}",
    ]


def _pp_flags(site: Site, around: ClauseSurroundings, words: list[Word]) -> list[str]:
    phrase, case, follower = site.phrase, around.case, around.follower
    preposition, determiner, first = phrase.preposition, around.determiner, around.first
    flags = [
        f"case={case}|{preposition}",
        f"case={case}|{site.clause.lemma}|{preposition}",
        f"its determiner={determiner}",
        f"its determiner={determiner}|{preposition}",
        f"its kind={around.kind}|{preposition}",
        f"its kind={around.kind}|{determiner}|{preposition}",
        f"its adjective={around.has_adjective}|{preposition}",
        f"its first={first.lower if first.code in 'DAB' else ''}",
        f"its length={min(phrase.end - phrase.start, 6)}",
        f"before={follower}",
        f"before={follower}|{preposition}",
        f"before={follower}|{case}",
    ]
    if phrase.end < len(words):
        after = words[phrase.end]
        flags.append(f"next word={after.lower if after.code in 'DB&,' else after.code}")
    return flags


def _clause_flags(site: Site, around: ClauseSurroundings, words: list[Word]) -> list[str]:
    clause, preposition, reason = site.clause, site.phrase.preposition, site.reason.value
    follower, voice = around.follower, around.voice
    flags, earlier_pps = [], 0
    for other in around.neighbours:
        side = "earlier" if other.distance < 0 else "later"
        earlier_pps += other.distance < 0
        if other.preposition == preposition:
            flags.append(f"{side} twin")
        if abs(other.distance) <= 2:
            flags.append(f"{side} PP={other.preposition}|{preposition}")
            if other.kind == around.kind != "noun":
                flags.append(f"{side} PP of its kind={other.preposition}|{preposition}")
    verb_form = words[clause.verb].code if clause.verb >= 0 else ""
    nps = f"{min(around.earlier_nps, 3)}, {min(around.later_nps, 2)}"
    flags += [
        f"site={reason}",
        f"site={reason}|{preposition}",
        f"site={reason}|{follower}",
        f"voice={voice}|{preposition}",
        f"voice={voice}|{follower}",
        f"verb form={verb_form}|{preposition}",
        f"verb={clause.lemma}|before {follower}",
        f"field={around.field}|{follower}",
        f"NPs={nps}|{voice}",
        f"NPs={nps}|{clause.subordinate}",
        f"PPs={min(earlier_pps, 2)}, {min(len(around.neighbours) - earlier_pps, 2)}",
    ]
    if clause.particle >= 0:
        flags.append(f"particle={words[clause.particle].lower}|{preposition}")
    return flags
