"""Clause boundaries and the full verb of each clause (slide 15).

A sentence is cut into segments at punctuation, subordinators, and conjunctions that follow a verb.
Each segment either opens a clause or resumes one that an embedded clause interrupted.
"""

import re

from ppstream.analysis.structure import Clause, Phrase, Word

_SEGMENT = re.compile(
    r"(?P<opening>[,\-().&]*)(?P<introducer>S+|[rwy])?"
    r"(?:[^,\-().&SFfIGiV]|&(?![FfS]))*+"
    # Either the closing verb group, or the finite verb, the Mittelfeld and perhaps that group.
    r"(?:(?P<group>[FfIGiV](?:z?[fIGi]|(?<=[IGiV])F)*+)"
    r"(?:(?<=[Ff])(?<![FfIGiV].)[^,\-().&SFfIGiV]*+(?:[IGiV](?:z?[fIGi])*+)?)?)?"
)
_VERB = re.compile("[FfIGiV]")
_PERSONAL = {"mich": "ich", "mir": "ich", "dich": "du", "dir": "du", "uns": "wir", "euch": "ihr"}
_TAKES_INFINITIVE = frozenset(["lassen", "bleiben", "gehen", "sehen", "hören", "brauchen"])


def find_clauses(words: list[Word], phrases: list[Phrase]) -> list[Clause]:
    """Gives each phrase its clause, and returns the clauses."""
    shape = "".join([phrase.code for phrase in phrases])
    clauses: list[Clause] = []
    stack: list[Clause] = []  # those that a later segment may resume, innermost last
    outer: list[list[Clause]] = []  # the stacks around the open parentheses
    for segment in _SEGMENT.finditer(shape):
        start, end = segment.span()
        opening = segment["opening"]
        for mark in opening:
            if mark == "(":
                outer.append(stack)
                stack = []
            elif mark == ")" and outer:
                stack = outer.pop()
            elif mark == ".":
                stack = []
        if start + len(opening) == end:
            continue
        clause = _resumed(words, phrases, segment, stack)
        if clause is None:
            clause = Clause(_is_subordinate(words, phrases, segment, stack))
            clauses.append(clause)
            stack.append(clause)
        for phrase in phrases[start:end]:
            phrase.clause = clause
        if segment["group"]:
            _add_verbs(clause, words, phrases, segment)
        _add_pronoun_and_particle(clause, words, phrases, shape, start, end)
    for clause in clauses:
        if clause.verb >= 0:
            clause.lemma = _lemma(clause, words)
    return clauses


def _is_introduced(words: list[Word], phrases: list[Phrase], segment: re.Match[str]) -> bool:
    if introducer := segment["introducer"]:
        # A question word opens a main clause when the verb follows at once.
        return introducer != "w" or segment.start("group") != segment.end("introducer")
    if not segment["opening"]:
        return False
    first = phrases[segment.end("opening")]  # mit dem, dessen Haus, wobei
    return (
        words[first.head].code in "rw"
        or words[first.start].code == "y"
        or (first.form == "pronominal adverb" and words[first.start].lower[0] == "w")
        or (first.code == "P" and words[min(first.start + 1, first.head)].code == "y")
    )


def _ends_in_verb(segment: re.Match[str]) -> bool:
    """Whether the finite verb closes the segment, as in a subordinate clause."""
    group = segment["group"]
    return group[0] not in "Ff" or (
        segment.end("group") == segment.end() and segment.start("group") > segment.end("opening")
    )


def _resumed(
    words: list[Word], phrases: list[Phrase], segment: re.Match[str], stack: list[Clause]
) -> Clause | None:
    """The open clause that this segment continues, if any. Drops the clauses inside that one."""
    if not stack or _is_introduced(words, phrases, segment):
        return None
    group, text = segment["group"], segment[0]
    if not group and not segment["opening"]:  # the Nachfeld
        wanted = stack
    elif not group:
        wanted = [clause for clause in stack if clause.bracket < 0] or stack
    elif "F" not in text and "f" not in text:
        if "z" in text or "V" in text:  # an infinitive clause, unless "um" has opened it
            wanted = [clause for clause in stack[-1:] if clause.subordinate and clause.verb < 0]
        else:
            wanted = [clause for clause in stack if _awaits_verb(clause, words)]
    else:
        final = _ends_in_verb(segment)
        wanted = [
            clause
            for clause in stack
            if clause.verb < 0 and (final if clause.subordinate else group[0] in "Ff")
        ]
        if wanted and not wanted[-1].subordinate and _looks_relative(words, phrases, segment):
            return None
    if not wanted:
        return None
    while stack[-1] is not wanted[-1]:
        stack.pop()
    return stack[-1]


def _awaits_verb(clause: Clause, words: list[Word]) -> bool:
    if clause.verb < 0:
        return clause.subordinate
    verb = words[clause.verb]
    return clause.bracket < 0 and (verb.code == "f" or verb.lemma in _TAKES_INFINITIVE)


def _looks_relative(words: list[Word], phrases: list[Phrase], segment: re.Match[str]) -> bool:
    """A relative clause whose pronoun was tagged as an article: ", die Geld brauchen"."""
    if "," not in segment["opening"] or not _ends_in_verb(segment):
        return False
    first = phrases[segment.end("opening")]
    pronoun = words[min(first.start + (first.code == "P"), first.head)]
    return pronoun.lower in ("der", "die", "das", "den", "dem", "denen", "deren", "dessen")


def _is_subordinate(
    words: list[Word], phrases: list[Phrase], segment: re.Match[str], stack: list[Clause]
) -> bool:
    if _is_introduced(words, phrases, segment):
        return True
    if not segment["group"]:
        return False
    if segment["group"][0] not in "Ff" or _looks_relative(words, phrases, segment):
        return True
    return bool(stack) and stack[-1].subordinate and _ends_in_verb(segment)


def _add_verbs(
    clause: Clause, words: list[Word], phrases: list[Phrase], segment: re.Match[str]
) -> None:
    shape = segment.string
    for match in _VERB.finditer(shape, segment.start("group"), segment.end()):
        at, code = phrases[match.start()].start, match[0]
        if code in "Ff" and clause.finite < 0:
            clause.finite = at
            if not clause.subordinate and clause.verb < 0:
                clause.front_end = clause.verb = at
                continue
        if clause.bracket < 0:
            clause.bracket = at
        if clause.verb < 0 or _outranks(words, at, clause):
            clause.verb = at
        if words[at].lemma == "werden" and words[clause.verb].code == "G":
            clause.passive = True
    if clause.finite >= 0 and words[clause.verb].code == "G":
        clause.passive = clause.passive or words[clause.finite].lemma == "werden"


def _outranks(words: list[Word], at: int, clause: Clause) -> bool:
    """Whether a later verb, rather than the one found so far, is the clause's full verb."""
    held, new = words[clause.verb], words[at]
    if held.code in "fi":
        return new.code not in "fi" or held.code == "f"
    if clause.verb == clause.front_end:  # versucht es zu lösen; lässt es bauen
        with_zu = new.code == "V" or words[at - 1].code == "z"
        return with_zu or (new.code == "I" and held.lemma in _TAKES_INFINITIVE)
    return False


def _add_pronoun_and_particle(
    clause: Clause, words: list[Word], phrases: list[Phrase], shape: str, start: int, end: int
) -> None:
    if (at := shape.find("s", start, end)) >= 0:
        subject = _PERSONAL.get(words[phrases[at].start].lower)
        # The tagger cannot tell "sie sorgen uns" from "wir sorgen uns".
        clause.reflexive = subject is None or any(word.lower == subject for word in words)
        clause.reflexive |= clause.finite >= 0 and words[clause.finite].tag == "VV(IMP)"
    if clause.verb < 0 or clause.verb != clause.front_end or words[clause.verb].code != "F":
        return
    last = phrases[end - 1]
    if (at := shape.rfind("T", start, end)) >= 0:
        clause.particle = clause.bracket = phrases[at].start
    elif last.form == "circumposition" and last.end > clause.verb and _is_particle(last, words):
        last.end -= 1
        last.preposition, last.form = last.preposition.partition("…")[0], "primary"
        clause.particle = clause.bracket = last.end


def _is_particle(phrase: Phrase, words: list[Word]) -> bool:
    """ "geht von drei Prozent aus" ends in the verb's particle; "fährt von hier aus" does not."""
    head = words[phrase.head]
    return words[phrase.end - 1].lower in ("aus", "ab") and head.code not in "BE"


def _lemma(clause: Clause, words: list[Word]) -> str:
    lemma = words[clause.verb].lemma
    if clause.particle >= 0:
        lemma = words[clause.particle].lower + lemma
    elif clause.verb and words[clause.verb - 1].code == "T":  # zurück kommt
        lemma = words[clause.verb - 1].lower + lemma
    causative = clause.finite >= 0 and clause.finite != clause.verb
    causative = causative and words[clause.finite].lemma == "lassen"  # lässt sich machen
    auxiliary = words[clause.verb].code in "fi"
    return "sich " + lemma if clause.reflexive and not (causative or auxiliary) else lemma
