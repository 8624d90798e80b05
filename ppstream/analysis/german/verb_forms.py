"""Mends the tagger's mistakes among verb forms and participles, where the clause shows them."""

import re
from typing import Final

from ppstream.analysis import classes as c
from ppstream.analysis.german.adjectives import adjective_lemma
from ppstream.analysis.german.agreement import DETERMINERS, ending_of
from ppstream.analysis.german.units import LISTED_ADJECTIVES
from ppstream.analysis.german.words import GermanLexicon
from ppstream.analysis.words import Word

Retags = list[tuple[int, str]]  # positions with their better tags

_ADDRESSING: Final = re.compile(
    r"""d(?:ein\w*|ich|ir) | eu(?:ch|e?re\w*)    # Pack deine Sachen
      | mi(?:r|ch) | uns                         # Hilf mir
      | mal | bitte | doch                       # Warte mal""",
    re.VERBOSE,
).fullmatch
_OBJECT_START: Final = re.compile(
    r"""d(?:en|ie|as|ies\w*) | [mks]?eine?n? | ihn | es   # Kauf das Buch
      | nicht | nie | jetzt                               # Warte nicht""",
    re.VERBOSE,
).fullmatch
# The closing verb of a clause with an auxiliary is not finite.
_BEFORE_AUXILIARY: Final = re.compile(
    r"""[JF] (?= [fi] (?:[,.&]|f) )            # erreicht hat.""", re.VERBOSE
)
_AFTER_AUXILIARY: Final = re.compile(
    r"""f [^,.()\-FfIGiVSrwy&]+                # hat das Ziel
        ([FJ]) (?= [,.&] | $ )                 # erreicht""",
    re.VERBOSE,
)
_BEFORE_ATTRIBUTE: Final = c.ADVERB | c.PREDICATE | c.PREPOSITION | c.CONTRACTED
_ATTRIBUTE: Final = re.compile(
    r"""[Dpr] [BJ]*+ [PQ] [DAC]*+ [NntE]++ [BJ]*+   # die mit dem Fall
        (?P<zu> [zP] )? (?P<form> [AFIGJV] )        # befassten; zu zahlende
        (?= A*[Nt] [^,.&]* [FfI] )                  # Richter schweigen""",
    re.VERBOSE,
)
# Where a sentence has no finite verb, it may be among these.
_HIDDEN_FINITE: Final = re.compile(
    r"""(?<=[NntEYpCBR)])                      # Bauern
        (?: [AJ] | [IG] (?=[^,.\-()&FfIGiVzK]) )   # warten (auf Regen)""",
    re.VERBOSE,
)


def verb_changes(words: list[Word], codes: str, lexicon: GermanLexicon) -> Retags:
    may_have = c.has_pair(codes, c.DETERMINER | c.PRONOUN | c.RELATIVE, _BEFORE_ATTRIBUTE)
    attributes = _attributes(words, codes, lexicon) if may_have else []
    changes = _closing_verbs(words, codes, lexicon)
    if codes[0] in "NEtJx" and _opens_with_imperative(words, codes, lexicon):
        changes.append((0, "VV(IMP)"))
    elif "F" not in codes and "f" not in codes and not attributes:
        changes += _hidden_finite(words, codes, lexicon)
    participles = [at for at, tag in changes if tag == "VV(PP)"]
    participles += [at for at in range(len(codes)) if c.at(codes, at) == c.PARTICIPLE]
    states = [(at, "ADJ(D)") for at in participles if _is_state(words, codes, at)]
    return changes + states + attributes


def _closing_verbs(words: list[Word], codes: str, lexicon: GermanLexicon) -> Retags:
    pairs: list[tuple[int, int]] = []
    if c.has_pair(codes, c.PREDICATE | c.FINITE_VERB, c.AUXILIARY):
        pairs += [(match.start(), match.end()) for match in _BEFORE_AUXILIARY.finditer(codes)]
    if c.has_pair(codes, c.PREDICATE | c.FINITE_VERB, c.COMMA | c.STOP | c.CONJUNCTION):
        pairs += [(match.start(1), match.start()) for match in _AFTER_AUXILIARY.finditer(codes)]
    changes: Retags = []
    for at, other in pairs:
        auxiliary = words[other]
        if codes[at] == "F" or auxiliary.lemma in ("werden", "haben"):
            awaited = ["VV(INF)"] if auxiliary.tag.startswith("VM") else ["VV(PP)", "VV(INF)"]
            scores = lexicon.tagger.scores(words[at].lower)
            changes += [(at, tag) for tag in awaited if lexicon.tagger.ids[tag] in scores][:1]
    return changes


def _attributes(words: list[Word], codes: str, lexicon: GermanLexicon) -> Retags:
    """The tagger takes a declined participle for a verb, and then its article for a pronoun."""
    changes: Retags = []
    for match in _ATTRIBUTE.finditer(codes):
        start, at = match.start(), match.start("form")
        form = words[at].lower
        has_zu = words[at - 1].lower == "zu" and form.rstrip("emnrs").endswith("d")
        if words[start].lower not in DETERMINERS or (match["zu"] and not has_zu):
            continue
        is_relative = codes[start] == "r" and codes[at] == "A"  # die mit Geld neue Häuser bauen
        if not is_relative and ending_of(form) and adjective_lemma(lexicon.dictionary, form, True):
            changes += [(start, "ART"), (at, "ADJ(A)"), *[(at - 1, "PTKZU")] * has_zu]
    return changes


def _is_state(words: list[Word], codes: str, at: int) -> bool:
    """ist interessiert, wird bekannt; but hat interessiert, ist überzeugt worden"""
    if words[at].lower not in LISTED_ADJECTIVES:
        return False
    start = max(codes.rfind(",", 0, at), codes.rfind(".", 0, at)) + 1
    auxiliaries = {word.lemma for word in words[start : at + 3] if word.is_a(c.AUXILIARY)}
    if words[at].lower == "bekannt":
        return "haben" not in auxiliaries or codes[at + 1 : at + 2] == "G"
    return "sein" in auxiliaries and auxiliaries.isdisjoint(["haben", "werden"])


def _hidden_finite(words: list[Word], codes: str, lexicon: GermanLexicon) -> Retags:
    tagger = lexicon.tagger
    for match in _HIDDEN_FINITE.finditer(codes):
        word = words[match.start()]
        has_no_capital = word.text.islower() or word.text.isupper()
        if has_no_capital and tagger.known_morphemes(word.lower, tagger.ids["VV(FIN)"]):
            return [(match.start(), "VV(FIN)")]
    return []


def _opens_with_imperative(words: list[Word], codes: str, lexicon: GermanLexicon) -> bool:
    """The tagger takes "Warte auf mich" for a headline such as "Streit um Geld"."""
    if len(words) < 2 or re.match("[^,.&]*[FfIGiV]", codes) or not words[0].text.isalpha():
        return False
    tagger, first, second = lexicon.tagger, words[0].lower, words[1].lower
    if _ADDRESSING(second):
        return True
    imperative, noun = tagger.ids["VV(IMP)"], tagger.ids["NN"]
    if not tagger.known_morphemes(first, imperative):
        return False
    if _OBJECT_START(second):
        return True
    scores = tagger.scores(first)
    as_verb = max(scores.get(tag, -99.0) for tag in (imperative, tagger.ids["VV(FIN)"]))
    return codes[1] in "PQB" and as_verb > scores.get(noun, -99.0)
