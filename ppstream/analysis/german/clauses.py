"""Clause boundaries and the full verb of each clause (slide 15).

Each segment either opens a clause or resumes one that an embedded clause interrupted.
"""

from typing import Final

from ppstream.analysis import classes as c
from ppstream.analysis.german import verbs
from ppstream.analysis.german.agreement import ACCUSATIVE, DATIVE, NOMINATIVE
from ppstream.analysis.german.dictionary import VERBS, Dictionary
from ppstream.analysis.german.segments import Segment
from ppstream.analysis.structure import Clause, Phrase
from ppstream.analysis.words import NO_LEXEME, Word

_PERSONAL: Final = {
    "mich": "ich",
    "mir": "ich",
    "dich": "du",
    "dir": "du",
    "uns": "wir",
    "euch": "ihr",
}
_BEFORE_ZU: Final = frozenset(["um", "ohne", "statt", "anstatt", "als", "außer"])
_TAKES_INFINITIVE: Final = frozenset(["lassen", "bleiben", "gehen", "sehen", "hören", "brauchen"])


def find_clauses(words: list[Word], phrases: list[Phrase], dictionary: Dictionary) -> list[Clause]:
    """Gives each phrase its clause, and returns the clauses."""
    clauses: list[Clause] = []
    stack: list[Clause] = []  # those that a later segment may resume, innermost last
    outer: list[list[Clause]] = []  # the stacks around the open parentheses
    pronouns: list[tuple[Clause, Word]] = []  # that may be reflexive
    end = 0
    while end < len(phrases):
        start, segment = end, Segment(phrases, end)
        end = segment.end
        for at in range(start, segment.first):
            if phrases[at].is_a(c.OPENING):
                outer.append(stack)
                stack = []
            elif phrases[at].is_a(c.CLOSING) and outer:
                stack = outer.pop()
            elif phrases[at].is_a(c.STOP):
                stack.clear()
        if segment.first == end:
            continue
        clause = _choose_clause(words, phrases[segment.first], segment, stack)
        if not stack or stack[-1] is not clause:
            clauses.append(clause)
            stack.append(clause)
        for at in range(start, end):
            phrases[at].clause = clause
            if phrases[at].is_a(c.VERB):
                _add_verb(clause, words, phrases[at].start)
        if segment.reflexive >= 0:
            pronouns.append((clause, words[phrases[segment.reflexive].start]))
        if (
            clause.verb >= 0
            and clause.verb == clause.front_end
            and words[clause.verb].is_a(c.FINITE_VERB)
        ):
            _add_particle(clause, words, phrases, segment, dictionary)
    for clause, pronoun in pronouns:
        clause.reflexive = clause.reflexive or _is_reflexive(pronoun, words, phrases, clause)
    for clause in clauses:
        if clause.verb >= 0:
            clause.lemma = _lemma(clause, words, phrases, dictionary)
    return clauses


def _choose_clause(
    words: list[Word], first: Phrase, segment: Segment, stack: list[Clause]
) -> Clause:
    """A new clause, or the open one that the segment resumes, which is then left on top."""
    if _is_introduced(words, first, segment):
        clause = Clause(True)
        clause.awaits_infinitive = words[first.start].lower in _BEFORE_ZU
        return clause
    for depth in range(len(stack) - 1, -1, -1):
        clause = stack[depth]
        if _resumes(segment, clause, words, innermost=depth == len(stack) - 1):
            del stack[depth + 1 :]
            return clause
    if not segment.has_verb:
        return stack[-1] if stack else Clause(False)
    conjoined = bool(stack) and stack[-1].subordinate and segment.ends_in_verb
    return Clause(conjoined or not segment.finite_leads)


def _is_introduced(words: list[Word], first: Phrase, segment: Segment) -> bool:
    if segment.has_introducer:
        return not segment.is_question
    return bool(segment.opening) and (  # mit dem, dessen Haus, wobei
        words[first.head].is_a(c.RELATIVE | c.QUESTION_WORD)
        or words[first.start].is_a(c.RELATIVE_DETERMINER)
        or (first.form == "pronominal adverb" and words[first.start].lower[0] == "w")
        or (
            first.is_a(c.PP) and words[min(first.start + 1, first.head)].is_a(c.RELATIVE_DETERMINER)
        )
    )


def _resumes(segment: Segment, clause: Clause, words: list[Word], innermost: bool) -> bool:
    if not segment.has_verb:  # with no punctuation before it, this is the Nachfeld
        return clause.bracket < 0 or not segment.opening
    if segment.has_finite:
        closes = segment.ends_in_verb or (segment.end == segment.first + 1)
        fits = closes if clause.subordinate else segment.finite_leads
        return clause.verb < 0 and fits
    if segment.has_zu:  # an infinitive clause of its own, unless "um" has opened it
        return innermost and clause.awaits_infinitive and clause.verb < 0
    return _awaits_verb(clause, words)


def _awaits_verb(clause: Clause, words: list[Word]) -> bool:
    if clause.verb < 0:
        return clause.subordinate
    verb = words[clause.verb]
    return clause.bracket < 0 and (verb.is_a(c.FINITE_AUXILIARY) or verb.lemma in _TAKES_INFINITIVE)


def _add_verb(clause: Clause, words: list[Word], at: int) -> None:
    if clause.finite < 0 and words[at].is_a(c.FINITE):
        clause.finite = at
        if not clause.subordinate and clause.verb < 0:
            clause.front_end = clause.verb = at
            return
    if clause.bracket < 0:
        clause.bracket = at
    if clause.verb < 0 or _outranks(words, at, clause):
        clause.verb = at
    if words[clause.verb].is_a(c.PARTICIPLE) and "werden" in (
        words[at].lemma,
        words[clause.finite].lemma,
    ):
        clause.passive = True


def _outranks(words: list[Word], at: int, clause: Clause) -> bool:
    """Whether a later verb, rather than the one found so far, is the clause's full verb."""
    held, new = words[clause.verb], words[at]
    if held.is_a(c.AUXILIARY):
        return not new.is_a(c.AUXILIARY) or held.is_a(c.FINITE_AUXILIARY)
    if clause.verb == clause.front_end:  # versucht es zu lösen; lässt es bauen
        with_zu = new.is_a(c.MARKED_INFINITIVE) or words[at - 1].is_a(c.INFINITIVE_MARK)
        return with_zu or (new.is_a(c.INFINITIVE) and held.lemma in _TAKES_INFINITIVE)
    return False


def _is_reflexive(pronoun: Word, words: list[Word], phrases: list[Phrase], clause: Clause) -> bool:
    """The tagger cannot tell "sie sorgen uns" from "wir sorgen uns"; the subject can."""
    subject = _PERSONAL.get(pronoun.lower)
    if subject is None:
        return True
    if clause.finite >= 0 and words[clause.finite].tag == "VV(IMP)":
        return subject in ("du", "ihr")
    if clause.finite == 0 and words[1] is pronoun and subject == "du":  # Beeil dich
        return not words[0].lower.endswith(("t", "en"))
    pronouns = [phrase for phrase in phrases if _person(words, phrase.start) == subject]
    if any(phrase.clause is clause for phrase in pronouns):
        return True
    # An infinitive or a second conjunct has the subject of the clause before it.
    has_subject = clause.finite >= 0 and not words[max(clause.finite - 1, 0)].is_a(c.CONJUNCTION)
    return bool(pronouns) and not has_subject


def _person(words: list[Word], at: int) -> str:
    """ "Anna und ich" are "wir"."""
    is_joined = (
        at > 1 and words[at - 1].lower == "und" and words[at - 2].is_a(c.NOUN | c.NAME | c.PRONOUN)
    )
    return "wir" if is_joined and words[at].lower == "ich" else words[at].lower


def _add_particle(
    clause: Clause,
    words: list[Word],
    phrases: list[Phrase],
    segment: Segment,
    dictionary: Dictionary,
) -> None:
    last = phrases[segment.end - 1]
    if segment.particle >= 0:
        clause.particle = clause.bracket = phrases[segment.particle].start
    elif words[last.start].lower == "davon" and dictionary.has_lemma(
        VERBS, "davon" + words[clause.verb].lemma
    ):
        clause.particle = clause.bracket = last.start
        last.classes, last.lexeme, last.preposition, last.form = c.PARTICLE, NO_LEXEME, "", ""


def _lemma(clause: Clause, words: list[Word], phrases: list[Phrase], dictionary: Dictionary) -> str:
    verb = words[clause.verb]
    lemma = verb.lemma
    if verbs.has_homograph(verb.lower) and clause.finite != clause.verb:
        lemma = verbs.in_context(verb.lower, _cues(clause, words, phrases))
    if clause.particle >= 0:
        lemma = verbs.with_particle(dictionary, words[clause.particle].lower, lemma)
    elif clause.verb and words[clause.verb - 1].is_a(c.PARTICLE):  # zurück kommt
        joined = words[clause.verb - 1].lower + lemma
        lemma = joined if dictionary.has_lemma(VERBS, joined) else lemma
    is_own = clause.reflexive and not verb.is_a(c.AUXILIARY)
    return "sich " + lemma if is_own and not _is_causative(clause, words, phrases) else lemma


def _is_causative(clause: Clause, words: list[Word], phrases: list[Phrase]) -> bool:
    """The pronoun of "sich impfen lassen" is not that of "impfen"."""
    return any(
        each.clause is clause and each.start != clause.verb and words[each.start].lemma == "lassen"
        for each in phrases
    )


def _cues(clause: Clause, words: list[Word], phrases: list[Phrase]) -> list[str]:
    own = [phrase for phrase in phrases if phrase.clause is clause]
    cues = [
        phrase.preposition or words[phrase.start].lemma
        for phrase in own
        if phrase.is_a(c.AUXILIARY | c.PP)
    ]
    nouns = [phrase.cells for phrase in own if phrase.is_a(c.NP)]
    if any(cells & DATIVE and not cells & ~DATIVE for cells in nouns):
        cues.append("dative")
    if len([cells for cells in nouns if cells & (NOMINATIVE | ACCUSATIVE)]) > 1:
        cues.append("object")
    return [*cues, "sich"] if clause.reflexive else cues
