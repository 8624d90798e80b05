"""The kinds of preposition on Volk's slide 4, each reduced to its base preposition."""

from ppstream.analysis.wordlists import read_table

_TABLE = read_table("german", "prepositions.txt", None)
PRIMARY = frozenset(_TABLE.pop("primary"))
SECONDARY = frozenset(_TABLE.pop("secondary"))
ALWAYS = frozenset(_TABLE.pop("always"))
POSTPOSITIONS = frozenset(_TABLE.pop("postposition"))
CIRCUMPOSITIONS = frozenset((left, right) for left, rights in _TABLE.items() for right in rights)
COMPARATIVES = frozenset(["als", "wie"])

CONTRACTED = {
    **{"am": "an", "ans": "an", "im": "in", "ins": "in", "vom": "von", "zum": "zu", "zur": "zu"},
    **{base + "m": base for base in ("auf", "bei", "hinter", "über", "unter", "vor")},
    **{
        base + "s": base for base in ("auf", "durch", "für", "hinter", "über", "um", "unter", "vor")
    },
}
_WITH_DA = PRIMARY - {"ab", "außer", "bis", "ohne", "per", "pro", "seit"}
PRONOMINAL_ADVERBS = {
    stem + ("r" if base[0] in "aiuü" and stem != "hier" else "") + base: base
    for base in _WITH_DA
    for stem in ("da", "wo", "hier")
} | {"dr" + base: base for base in ("an", "auf", "über", "um", "unter")}
RECIPROCALS = {base + "einander": base for base in _WITH_DA}
