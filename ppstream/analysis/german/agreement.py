"""Which cases, genders and numbers a form allows.

These are the sixteen cells of a declension table, one bit each. Words agree where their cells meet.
"""

from typing import Final

CASES: Final = ("nom", "acc", "dat", "gen")
GENDERS: Final = ("m", "f", "n", "pl")  # the plural has no gender


def cells(names: str) -> int:
    """From names such as "dat.m dat.n". A case or a gender alone stands for its row or column."""
    wanted = [set(name.split(".")) for name in names.split()]
    table = [{case, gender} for case in CASES for gender in GENDERS]
    return sum(1 << at for at, cell in enumerate(table) if any(each <= cell for each in wanted))


ANY: Final = cells("m f n pl")
PLURAL: Final = cells("pl")
SINGULAR: Final = cells("m f n")
NOMINATIVE: Final = cells("nom")
ACCUSATIVE: Final = cells("acc")
DATIVE: Final = cells("dat")
GENITIVE: Final = cells("gen")

_STRONG: Final = {
    "e": cells("nom.f acc.f nom.pl acc.pl"),
    "er": cells("nom.m dat.f gen.f gen.pl"),
    "es": cells("nom.n acc.n gen.m gen.n"),
    "em": cells("dat.m dat.n"),
    "en": cells("acc.m dat.pl"),
}
_WEAK_E: Final = cells("nom.m nom.f nom.n acc.f acc.n")
_WEAK: Final = {"e": _WEAK_E, "en": ANY & ~_WEAK_E}
_GENITIVE_SINGULAR: Final = cells("gen.m gen.n")


def _determiners() -> dict[str, int]:
    """They serve as pronouns too."""
    table = {"der": _STRONG["er"], "die": _STRONG["e"], "das": cells("nom.n acc.n")}
    table |= {"dem": _STRONG["em"], "den": _STRONG["en"], "des": _GENITIVE_SINGULAR}
    table |= {each + "selbe": table[each] & _WEAK["e"] for each in ("der", "die", "das")}
    for article in "der", "die", "dem", "den", "des":
        for stem in "selben", "jenigen":
            table[article + stem] = table[article] & _WEAK["en"]
    possessives = "kein mein dein sein ihr unser euer".split()
    others = "dies jen jed all welch solch manch beid einig viel wenig mehrer sämtlich etlich"
    for stem in "ein", "irgendein", "eur", "irgendwelch", "jeglich", *possessives, *others.split():
        number = SINGULAR if stem in ("ein", "irgendein", "jed") else ANY
        table |= {stem + ending: allowed & number for ending, allowed in _STRONG.items()}
    table |= dict.fromkeys(["ein", "irgendein", *possessives], cells("nom.m nom.n acc.n"))
    for form in "diesen", "jeden", "allen":  # Anfang diesen Jahres
        table[form] |= _GENITIVE_SINGULAR
    return table


DETERMINERS: Final = _determiners()
PRONOUNS: Final = {
    **DETERMINERS,
    **dict.fromkeys("mich dich ihn sie es wen jemanden niemanden alles dies".split(), ACCUSATIVE),
    **dict.fromkeys("mir dir ihm ihr ihnen wem denen jemandem niemandem".split(), DATIVE),
    **dict.fromkeys(["den", "ihn"], cells("acc.m")),  # its plural is denen
    "dessen": GENITIVE,
    "deren": GENITIVE,
}
# By the last letter of a contracted preposition: im, zur, ins
CONTRACTED_ARTICLES: Final = {"m": _STRONG["em"], "r": cells("dat.f"), "s": cells("acc.n")}


def ending_of(adjective: str) -> str:
    if adjective.endswith("e"):
        return "e"
    return adjective[-2:] if adjective[-2:] in _STRONG else ""


def adjective_cells(form: str, after_determiner: bool) -> int:
    """After a determiner both declensions occur: der neue, ein neuer; alle neuen, viele neue."""
    ending = ending_of(form)
    if not ending:  # lila, 3.
        return ANY
    strong = _STRONG[ending] | (_GENITIVE_SINGULAR if ending == "en" else 0)
    return strong | _WEAK.get(ending, 0) if after_determiner else strong


def weak_cells(form: str) -> int:
    """Those of an adjective after the definite article, with no allowance for slips"""
    return ANY if ending_of(form) == "er" else _WEAK.get(ending_of(form), 0)  # die Berliner Mauer


def genders_of(allowed: int) -> int:
    """A bit for each column that has one of the cells"""
    return (allowed | allowed >> 4 | allowed >> 8 | allowed >> 12) & 15


def narrowed(known: int, allowed: int) -> int:
    """What is known stands where a later word contradicts it, as after a slip of the pen."""
    return known & allowed or known
