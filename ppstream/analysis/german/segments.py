"""Cuts a sentence's phrase codes into segments: the pieces that clauses are made of.

A segment starts at punctuation, a subordinator, or a conjunction that follows a verb.
"""

import re
from functools import lru_cache

_PATTERN = r"""
    (?P<opening> [,\-().&]* )                # ", und"
    (?P<introducer> S+ | [rwy] )?            # dass; der; wer; dessen
    (?> (?: [^,\-().&SFfIGiV]++ | &(?![FfS]) )* )   # all up to a verb: die Stadt und das Land
    (?:
        (?P<group> [FfIGiV] (?> (?: z?[fIGi] | (?<=[IGiV])F )* ) )   # gebaut werden soll
        (?: (?<=[Ff]) (?<![FfIGiV].)         # a finite verb alone opens the Mittelfeld: hat
            [^,\-().&SFfIGiV]*+              # das Haus
            (?: [IGiV] (?> (?:z?[fIGi])* ) )?   # bauen lassen
        )?
    )?
"""


def without_names(pattern: str) -> str:
    """Without its groups, a pattern's `findall` gives whole matches."""
    return re.sub(r"\?P<\w+>", "?:", pattern)


_PARTS = re.compile(_PATTERN, re.VERBOSE).match
_PIECES = re.compile(without_names(_PATTERN), re.VERBOSE).findall


class Segment:
    """What the codes of a segment say. Offsets count phrases from its start."""

    def __init__(self, codes: str) -> None:
        parts = _PARTS(codes)
        assert parts
        self.size = len(codes)
        self.opening: str = parts["opening"]  # the punctuation and conjunctions before it
        self.first = len(self.opening)
        self.verbs = [at for at, code in enumerate(codes) if code in "FfIGiV"]
        self.has_finite = "F" in codes or "f" in codes
        self.has_zu = "z" in codes or "V" in codes
        self.finite_leads = bool(self.verbs) and codes[self.verbs[0]] in "Ff"
        # As in a subordinate clause
        self.ends_in_verb = bool(self.verbs) and (
            not self.finite_leads
            or (parts.end("group") == self.size and self.verbs[0] > self.first)
        )
        self.has_introducer = bool(parts["introducer"])
        # A question word opens a main clause when the verb follows at once.
        self.is_question = parts["introducer"] == "w" and self.verbs[:1] == [self.first + 1]
        self.reflexive = codes.find("s")
        self.particle = codes.rfind("T")


_describe = lru_cache(maxsize=20_000)(Segment)


def segments(codes: str) -> list[Segment]:
    return list(map(_describe, _PIECES(codes)))
