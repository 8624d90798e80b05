"""What a sentence says about a PP beyond its four words, as named features."""

from typing import Final

from ppstream.analysis.structure import Analysis, Candidate, Phrase, Site, Surroundings, Word

_MAX_NOUNS: Final = 4
_DETERMINERS: Final = {
    **dict.fromkeys(["der", "die", "das", "dem", "den", "des"], "definite"),
    **dict.fromkeys(["ein", "eine", "einer", "einem", "einen", "eines"], "indefinite"),
}
_BY_TAG: Final = {"PPOSAT": "possessive", "PDAT": "demonstrative", "PIAT": "quantifier"}
_TWO_WAY: Final = frozenset("an auf hinter in neben über unter vor zwischen".split())
_PUNCTUATION: Final = ",.-()"


def surroundings(site: Site, analysis: Analysis) -> Surroundings:
    phrases = analysis.phrases
    if site.reason == "attribute":
        phrases = next(p.inner for p in phrases if p.inner and site.phrase in p.inner)
    at = phrases.index(site.phrase) - (site.phrase.form == "conjunct")
    words = analysis.words
    case = _case(site.phrase, words)
    following = _following(phrases, at, words)
    flags = _clause_flags(site, phrases, at, words, following) + _pp_flags(
        site, words, case, following
    )
    summary = f"{'passive, ' * site.clause.passive}{site.reason}, before {following}"
    return Surroundings(flags, _nouns(site, phrases, at, words, case, following), summary)


def _first(phrase: Phrase, words: list[Word]) -> Word:
    """The first word after the preposition."""
    return words[min(phrase.start + bool(phrase.preposition), phrase.end - 1)]


def _determiner(phrase: Phrase, words: list[Word]) -> str:
    if phrase.form == "contracted":
        return "contracted"
    first = _first(phrase, words)
    if first.code == "D":
        return _DETERMINERS.get(first.lower) or _BY_TAG.get(first.tag, "other")
    return "number" if first.code in "CY" else "none"


def _case(phrase: Phrase, words: list[Word]) -> str:
    """After a two-way preposition, the accusative marks a goal or an object, and not a place."""
    if phrase.preposition not in _TWO_WAY:
        return ""
    if phrase.form == "contracted":
        return "accusative" if words[phrase.start].lower.endswith("s") else "dative"
    first, noun = _first(phrase, words), words[phrase.head]
    if first.code not in "DA":
        return "dative" if noun.lower.endswith("n") and not noun.lemma.endswith("n") else "unmarked"
    if first.lower.endswith(("m", "r")):
        return "dative"
    plural = (
        first.lower.endswith("en") and noun.lower.endswith(("n", "s")) and noun.text != noun.lemma
    )
    return "dative" if plural else "accusative"


def _is_genitive(phrase: Phrase, words: list[Word]) -> bool:
    if phrase.code != "N":
        return False
    first = words[phrase.start]
    if first.code in "DA":
        return first.lower.endswith(("er", "es"))
    return first.code == "E" and words[phrase.end - 1].lower.endswith("s")


def _kind(phrase: Phrase, words: list[Word]) -> str:
    """A coarse class for the phrase's noun."""
    general = phrase.keys[-1] if phrase.keys else ""
    return general if general.startswith("<") else words[phrase.head].role or "noun"


def _following(phrases: list[Phrase], at: int, words: list[Word]) -> str:
    """What comes after the PP and its genitives."""
    end = phrases[at].end
    for phrase in phrases[at + 1 :]:
        if phrase.start > end:
            break
        if phrase.start < end or _is_genitive(phrase, words):
            end = phrase.end
        elif phrase.code == "P":
            return "a PP"
        elif phrase.code == "N":
            return "a pronoun" if words[phrase.head].code == "p" else "an NP"
        else:
            code = phrase.code
            if code in "FfIGiVzT":
                return "a particle" if code == "T" else "the verb"
            return {",": "a comma", "&": "a conjunction", ".": "the end"}.get(code, "another mark")
    if end >= len(words):
        return "the end"
    return (
        "a negation"
        if words[end].tag == "PTKNEG"
        else "an adverb"
        if words[end].code == "B"
        else "an adjective"
    )


def _pp_flags(site: Site, words: list[Word], case: str, following: str) -> list[str]:
    phrase = site.phrase
    preposition, determiner, kind = (
        phrase.preposition,
        _determiner(phrase, words),
        _kind(phrase, words),
    )
    has_adjective = phrase.head > 0 and words[phrase.head - 1].code == "A"
    flags = [
        f"case={case}|{preposition}",
        f"case={case}|{site.clause.lemma}|{preposition}",
        f"its determiner={determiner}",
        f"its determiner={determiner}|{preposition}",
        f"its kind={kind}|{preposition}",
        f"its kind={kind}|{determiner}|{preposition}",
        f"its adjective={has_adjective}|{preposition}",
        f"its first={_first(phrase, words).lower if _first(phrase, words).code in 'DAB' else ''}",
        f"its length={min(phrase.end - phrase.start, 6)}",
        f"before={following}",
        f"before={following}|{preposition}",
        f"before={following}|{case}",
    ]
    if phrase.end < len(words):
        after = words[phrase.end]
        flags.append(f"next word={after.lower if after.code in 'DB&,' else after.code}")
    return flags


def _clause_flags(
    site: Site, phrases: list[Phrase], at: int, words: list[Word], following: str
) -> list[str]:
    clause, pp = site.clause, site.phrase
    preposition = pp.preposition
    earlier_nps = later_nps = earlier_pps = later_pps = 0
    flags = []
    for index, phrase in enumerate(phrases):
        if phrase.clause is not clause or index == at:
            continue
        attached = (
            index > 0
            and bool(phrases[index - 1].last_keys)
            and phrases[index - 1].end == phrase.start
        )
        if phrase.code == "P":
            side = "earlier" if index < at else "later"
            earlier_pps += index < at
            later_pps += index > at
            if phrase.preposition == preposition:
                flags.append(f"{side} twin")
            if abs(index - at) <= 2:
                flags.append(f"{side} PP={phrase.preposition}|{preposition}")
                if _kind(phrase, words) == _kind(pp, words) != "noun":
                    flags.append(f"{side} PP of its kind={phrase.preposition}|{preposition}")
        elif phrase.code in "Nsr" and not (attached and _is_genitive(phrase, words)):
            earlier_nps += index < at
            later_nps += index > at
    voice = "passive" if clause.passive else "reflexive" if clause.reflexive else "active"
    verb_form = words[clause.verb].code if clause.verb >= 0 else ""
    field = (
        "after the bracket"
        if 0 <= clause.bracket < pp.start
        else "open"
        if clause.bracket < 0
        else "inside"
    )
    nps = f"{min(earlier_nps, 3)}, {min(later_nps, 2)}"
    flags += [
        f"site={site.reason}",
        f"site={site.reason}|{preposition}",
        f"site={site.reason}|{following}",
        f"voice={voice}|{preposition}",
        f"voice={voice}|{following}",
        f"verb form={verb_form}|{preposition}",
        f"verb={clause.lemma}|before {following}",
        f"field={field}|{following}",
        f"NPs={nps}|{voice}",
        f"NPs={nps}|{clause.subordinate}",
        f"PPs={min(earlier_pps, 2)}, {min(later_pps, 2)}",
    ]
    if clause.particle >= 0:
        flags.append(f"particle={words[clause.particle].lower}|{preposition}")
    return flags


def _nouns(
    site: Site, phrases: list[Phrase], at: int, words: list[Word], case: str, following: str
) -> list[Candidate]:
    """Leftwards from the PP, as long as each phrase may itself hang on the noun before it."""
    pp = site.phrase
    preposition, pp_kind = pp.preposition, _kind(pp, words)
    nouns: list[Candidate] = []
    passed = ""
    index = at - 1
    while index >= 0 and len(nouns) < _MAX_NOUNS:
        phrase = phrases[index]
        before = phrases[index - 1] if index and phrases[index - 1].end == phrase.start else None
        after_noun = before is not None and bool(before.last_keys)
        genitive = after_noun and _is_genitive(phrase, words)
        if phrase.last_keys:
            role = "genitive" if genitive else "PP" if phrase.preposition else "NP"
            place = _place(phrase, before, words)
            determiner, kind = _determiner(phrase, words), _kind(phrase, words)
            noun = words[phrase.head]
            modifier = words[phrase.head - 1] if phrase.head > phrase.start else noun
            adjective = modifier.code == "A" and (
                "superlative" if "ste" in modifier.lower[-4:] else "adjective"
            )
            flags = [
                f"past={passed}",
                f"past={passed[-1:]}|{preposition}",
                f"role={role}|{place}",
                f"role={role}|{preposition}",
                f"role={role}|{determiner}|{bool(passed)}",
                f"role={role}|{place}|before {following}",
                f"in PP={phrase.preposition}|{phrase.form}",
                f"in PP={phrase.preposition}|{preposition}",
                f"in PP={phrase.preposition}|{phrase.keys[-1]}",
                f"determiner={determiner}|{preposition}",
                f"determiner={determiner}|{_determiner(pp, words)}",
                f"kind={kind}|{role}",
                f"kind={kind}|{preposition}|{case}",
                f"kind={kind}|{preposition}|{pp_kind}",
                f"noun={phrase.keys[-1]}|{preposition}|{case}",
                f"modifier={adjective}|{preposition}",
                f"shape={noun.tag}|{noun.text == noun.lemma}|{phrase.end - phrase.head > 1}",
            ]
            nouns.append(Candidate(phrase, flags))
        if before is None or not (after_noun or before.code == "P" or before.code == "&"):
            break
        if before.code == "&":
            passed, index = passed + "&", index - 2
            if (
                index < 0
                or phrases[index].clause is not site.clause
                or not phrases[index].last_keys
            ):
                break
        elif genitive or phrase.code == "P" or words[phrase.start].code not in "Dp":
            passed += "g" if genitive else "P" if phrase.code == "P" else "N"
            index -= 1
        else:
            break
    return nouns


def _place(phrase: Phrase, before: Phrase | None, words: list[Word]) -> str:
    """What the phrase follows. Straight after the finite verb, it tends to be the subject."""
    if before is None:
        return words[phrase.start - 1].code if phrase.start else "start"
    if before.code == "N" and not before.last_keys:
        return "p"
    return "," if before.code in _PUNCTUATION else before.code
