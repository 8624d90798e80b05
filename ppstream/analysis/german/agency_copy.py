"""Takes datelines, bylines and credits off a sentence. In doubt, they are text.

A pattern finds what has their shape and place, and `agency_words` judges the words in it.
"""

import re
from typing import Final

from ppstream.analysis.german import agency_words as words
from ppstream.analysis.german.agency_words import AGENCIES, FUNCTION_WORDS, LISTS, OUTLETS
from ppstream.analysis.scanning import Scanner

_LONGEST: Final = 160  # characters of one dateline, byline or credit
_LONGEST_BARE: Final = 60  # of one that ends like a sentence and has none of the marks
_MOST: Final = 6  # on one sentence
_MARKS: Final = Scanner(r"[(\[–·•|©:/]")

_NAME: Final = r"[A-ZÀ-ÖØ-ÞČŁŠŽİ] (?: [a-z]?\. (?:[A-Z]\.)? | [\w'-]*+ )"
_TOWN: Final = rf"{_NAME} (?: (?: [ ]{words.TOWN_LINK} | , )? [ ] {_NAME} ){{0,3}}?"
_MONTH: Final = rf"(?: {'|'.join(LISTS['month'])} ) \b (?: \.(?=[ ]\d) )?"
_DAY: Final = rf"""
    (?: \d\d?\.[ ]? (?: \d\d?\. | {_MONTH} ) | (?<= ,[ ] ) {_MONTH} )
    (?: [ ]? (?: \d{{4}} | \d\d ) \b )?"""
_OUTLET: Final = rf"(?: (?i: {'|'.join(sorted(OUTLETS))} ) \b (?> (?: [/-] \w+ | [ ]Images )* ) )"
_DATELINE: Final = re.compile(
    rf"""
    (?: (?![A-Z][a-z]) (?P<before> {_OUTLET} ) \.? [ ] )?
    (?P<towns> {_TOWN} (?: [ ]?/[ ]? {_TOWN} ){{0,4}} )
    (?: [ ] \( [A-ZÄÖÜ][\w .]{{1,20}} \) (?= [ ]\( | , ) )?           # Halle (Saale)
    (?P<day> ,? [ ] (?: \w+(?:tag|woch),[ ] )? (?: den[ ] | am[ ] )? {_DAY} )?
    (?: [ ]? \( (?P<bracket> [^()]{{2,50}} ) \) | [ ] (?P<after> {_OUTLET} ) )?
    (?: ,? [ ] {_DAY} )?
    (?: (?P<dash> \.? (?: [ ] (?: --? | [–·•|] ) )+ (?: [ ] | $ ) | (?<=\)) [ ]? [-–:]+ [ ]? )
      | (?P<end> \.? $ )
      | (?: (?<=\)) \.? | (?(after) | (?<= [A-ZÄÖÜ]{{3}} ) (?= [ ] \w [a-zäöü] ) ) )
        [ ] (?= "? [A-ZÄÖÜ\d] ) )
    """,
    re.VERBOSE,
).match
_OPENING_CREDIT: Final = re.compile(  # (sda) Der ...; dpa - Der ...
    rf"""(?: \( ([^()]{{2,50}}) \) \.? (?: [ ][-–] )? | {_OUTLET} (?: \. | [ ][-–|] ) )
    [ ] (?= ["(]? [A-ZÄÖÜ\d] )""",
    re.VERBOSE,
).match
_NEXT_DASH: Final = re.compile(r" [-–],? (\w+)").search

_WRITER: Final = rf"""
    (?: unsere[mrn] | de[mrn] (?= [ ]{_OUTLET} ) | (?= {_OUTLET} ) ) [ ]? (?: [\w-]+ [ ] )??
    [\w-]*? (?i: {"|".join(LISTS["writer"])} ) \b"""
_BYLINE: Final = re.compile(
    rf"(?: [Vv]on | VON ) :? [ ] (?P<writer> {_WRITER} )? (?P<rest> .* )", re.VERBOSE
).fullmatch
_AFTER_NAMES: Final = re.compile(r", | ?[(|·•]| [-–] | (?:aus|in|am) ").split
_BETWEEN_NAMES: Final = re.compile(r" (?:und|UND|&) | ?/ ?").split
_IN_BYLINE: Final = re.compile(r"\b(?:in|am|um|zurzeit|derzeit)\b").sub
_BYLINE_END: Final = re.compile(  # where one has run into the text
    rf"(?: (?: ,[ ]{_OUTLET} | [ ]\({_OUTLET}\) ) (?: [ ][-–|] )? | [ ]\| ) [ ] (?= [A-ZÄÖÜ] )",
    re.VERBOSE,
).search

_LABEL_WORDS: Final = tuple(map(str.lower, LISTS["label"]))
_LABELS: Final = "|".join([*LISTS["label"], *map(str.upper, LISTS["label"])])
_LABEL: Final = rf"(?: (?: {_LABELS} ) [ ]?: | (?: Copyright[ ] )? © )"
_LABELLED: Final = re.compile(rf"(?: {_LABEL} [ ]? )+ (.+)", re.VERBOSE | re.IGNORECASE).fullmatch
_BEFORE_CAPTION: Final = re.compile(  # Foto: dpa Die Werft ...
    rf"{_LABEL} [ ] {_OUTLET} [ ] (?= [A-ZÄÖÜ] \S* (?: [ ]\S+ ){{4}} )", re.VERBOSE
).match
_MATERIAL: Final = re.compile(
    r"[Mm]it (?:Material|Informationen|Agenturmaterial)(?: (?:von|der|des|vom) (.+))?\.?"
).fullmatch
_DATED: Final = re.compile(r"(?:(.+)[,;] )?\d\d?\. ?\d\d?\. ?\d{4}").fullmatch
_INITIALS: Final = re.compile(r"[a-zäöü]{2,5}\.?(?:(?:/|, )[a-zäöü]{2,5})*").fullmatch
_AFTER_STOP: Final = re.compile(r"""[.!?…]["')]*[ ]?$""").search
_CREDIT_STARTS: Final = re.compile(
    rf"""(?: ^ | (?<= [.!?…] [ ] ) | (?<= [.!?…] ["')] [ ] ) ) \S | (?<![^ .]) {_LABEL} | [(\[]""",
    re.VERBOSE,
).finditer
_BRACKET: Final = re.compile(r"[(\[] ?([^()\[\]]{2,100}?) ?[)\]]").match
_SPELT_OUT: Final = re.compile(r"(?i)agentur|presse|dienst").search  # Presse-Agentur (dpa)


def without_credits(sentence: str) -> tuple[int, str]:
    """Where the sentence proper starts, and its text, which may be empty."""
    start, text = 0, sentence
    for _ in range(_MOST):
        if _may_open(text) and (lead := _byline(text) or _dateline(text) or _opening_credit(text)):
            start, text = start + lead, text[lead:]
        elif _may_close(text) and (bare := _without_last_credit(text)) != text:
            text = bare
        else:
            break
    return start, text


def credit_end(paragraph: str, at: int) -> int:
    """Of a credit in brackets that starts here, just after a sentence; else 0."""
    bracket = _BRACKET(paragraph, at)
    if not bracket or not _is_credit_in_brackets(bracket[1]):
        return 0
    return bracket.end() + paragraph.startswith(".", bracket.end())


def _may_open(text: str) -> bool:
    """With a dateline or the like. This and the next settle most sentences without a pattern."""
    gap = text.find(" ")
    if gap < 0:
        return bool(text)
    if (first := text[:gap].lower()) in FUNCTION_WORDS:
        return first in ("von", "den")  # Den Haag
    return (
        len(text) <= _LONGEST_BARE
        or not text.endswith(".")
        or not text[:2].istitle()
        or 0 <= _MARKS.find(text) < _LONGEST_BARE
        or " - " in text
        or text[gap + 1 : text.find(" ", gap + 1)] in OUTLETS
    )


def _may_close(text: str) -> bool:
    """With a credit. One that ends like a sentence has a label or is short."""
    if not text or text.endswith(("!", "?", ":", '"')):
        return False
    if not text.endswith(".") or text.endswith(").") or "©" in text:
        return True
    colon = 0
    while (colon := text.find(":", colon + 1)) > 0:
        if text[:colon].rstrip().lower().endswith(_LABEL_WORDS):
            return True
    return len(text) <= _LONGEST_BARE and (
        "/" in text or text[:4].lower() == "mit " or not text[:2].istitle() or " " not in text
    )


def _dateline(text: str) -> int:
    """Its length, or 0. The surer the other signs are, the less the town must be known."""
    if text[:4].lower() == "von " or not (match := _DATELINE(text)):
        return 0
    towns, rest = [town.strip() for town in match["towns"].split("/")], text[match.end() :]
    signed = match["before"] or match["after"] or match["bracket"] or ""
    is_known = any(map(words.is_town, towns))
    if _SPELT_OUT(match["towns"]):
        return 0
    if match["bracket"] and words.names_any(signed, AGENCIES):
        is_dateline = bool(match["dash"] or rest) or is_known or all(map(words.may_be_town, towns))
    elif not (is_known or all(map(words.may_be_town, towns))):
        is_dateline = False
    elif match["dash"] and ":" not in match["dash"]:  # a colon follows a term or a speaker
        is_dateline = bool(signed and words.is_signature(signed)) or _is_report(rest, is_known)
    elif not rest:  # KÖLN.
        is_dateline = is_known and bool(words.is_signature(signed) if signed else match["end"])
    elif signed:
        is_dateline = is_known and words.is_signature(signed) and not match["before"]
    else:  # KÖLN Der Rat ...
        opening = rest.partition(" ")[0]
        is_dateline = is_known and opening.istitle() and opening.lower() in FUNCTION_WORDS
    return match.end() if is_dateline else 0


def _is_report(rest: str, is_town_known: bool) -> bool:
    """Whether what follows a town and a dash is a sentence of its own."""
    first = rest.partition(" ")[0]
    if first[:1].islower() and first.islower():  # Berlin - das ist eine Reise wert
        return False
    if (dash := _NEXT_DASH(rest)) and words.is_verb(dash[1]):  # Bonn - Sitz der UN - wächst
        return any(map(words.is_verb, rest[: dash.start()].split()))
    if first.lower() in FUNCTION_WORDS:
        return is_town_known or not rest[-1].isalnum()
    if words.is_town(first.rstrip(":,")):  # Mainz - Köln endete remis
        return False
    # Other routes and fixtures have no verb: Hamburg - Altona in zehn Minuten
    is_whole = is_town_known or not rest[-1:].isalnum()
    return is_whole and any(words.is_verb(word.strip('.,:!?"')) for word in rest.split())


def _byline(text: str) -> int:
    """Its length, or 0."""
    if text[:3] not in ("Von", "von", "VON"):
        return 0
    if len(text) <= _LONGEST and _is_byline(text):
        return len(text)
    end = _BYLINE_END(text, 0, _LONGEST)
    return end.end() if end and _is_byline(text[: end.start()]) else 0


def _is_byline(text: str) -> bool:
    if not (match := _BYLINE(text)):
        return False
    rest = match["rest"]
    has_source = words.is_source(_IN_BYLINE("", rest))
    if match["writer"]:
        return not rest.strip(".") or has_source
    if not has_source or rest[-1] in "!?":
        return False
    is_signed = words.names_any(rest, AGENCIES)
    if rest.endswith(".") and not is_signed:  # may be an answer: Von wem? Von Eva Muster.
        return False
    names = _BETWEEN_NAMES(_AFTER_NAMES(rest.rstrip("."))[0])
    return all(words.is_person(name) or is_signed and words.is_signature(name) for name in names)


def _opening_credit(text: str) -> int:
    """Its length, or 0."""
    if caption := _BEFORE_CAPTION(text):
        return caption.end()
    if not (match := _OPENING_CREDIT(text)):
        return 0
    is_credit = _is_credit_in_brackets(match[1]) if match[1] else text[0].islower()
    return match.end() if is_credit else 0


def _without_last_credit(text: str) -> str:
    for match in _CREDIT_STARTS(text, max(0, len(text) - _LONGEST)):
        before, last = text[: match.start()], text[match.start() :]
        stands_apart = not before or bool(_AFTER_STOP(before[-5:]))
        bracket = _BRACKET(last)
        if bracket and (stop := last[bracket.end() :]) in ("", "."):
            if stands_apart and _is_credit_in_brackets(bracket[1]):
                return before.rstrip()
            if not stop and _is_dated_by_writer(bracket[1]):
                return before.rstrip()
            if _is_credit(bracket[1]) and not _SPELT_OUT(before[-25:]):
                return before.rstrip() + ("" if before.endswith(".") else stop)
        elif stands_apart and _is_credit(last):
            return before.rstrip()
        elif not stands_apart and _is_labelled(last) and _ends_caption(before):
            return before.rstrip(" |-–")
    return text


def _ends_caption(before: str) -> bool:
    """Whether a label may follow. In "auf dem Foto: Eva Muster" it is a noun."""
    last = before.rstrip().rpartition(" ")[2]
    is_declined = last.endswith(("e", "em", "en", "er", "es", "ein"))
    is_attribute = is_declined and (last.islower() or last == before.strip())
    return not (is_attribute or last.lower() in FUNCTION_WORDS)


def _is_labelled(text: str) -> bool:
    """Foto: Eva Muster/dpa; © dpa"""
    match = _LABELLED(text)
    if not match or not words.is_source(match[1]):
        return False
    first, *others = match[1].split()
    return first.lower() not in FUNCTION_WORDS or len(others) < 2  # Foto: Der Rat mit Gästen


def _is_credit(text: str) -> bool:
    if material := _MATERIAL(text):
        named = material[1] or ""
        is_named = words.names_any(named, OUTLETS) or words.is_person(named.partition(",")[0])
        return not named or (is_named and words.is_source(named))
    if _is_labelled(text):
        return True
    writer, slash, agency = text.partition("/")  # Eva Muster/dpa
    signed = agency if slash and words.is_person(writer) else text
    return words.names_any(signed, AGENCIES) and words.is_signature(signed)


def _is_dated_by_writer(text: str) -> bool:
    """Eva Muster aus Rom, 3.5.2016"""
    if not (dated := _DATED(text)) or not (writer := dated[1]):
        return False
    is_named = words.is_person(_AFTER_NAMES(writer)[0]) and words.is_source(writer)
    return is_named or bool(_INITIALS(writer))


def _is_credit_in_brackets(text: str) -> bool:
    """Between sentences, initials are enough, or names with an agency or a date."""
    return (
        _is_credit(text)
        or words.is_signature(text)
        or _is_dated_by_writer(text)
        or ("/" in text and bool(_INITIALS(text)))
        or (words.is_source(text) and (words.names_any(text, AGENCIES) or bool(_DATED(text))))
    )
