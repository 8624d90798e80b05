"""Cuts a sentence's phrase codes into segments: the pieces that clauses are made of.

A segment starts at punctuation, a subordinator, or a conjunction that follows a verb.
"""

import re
from typing import Final, final

from mypy_extensions import mypyc_attr

from ppstream.analysis import classes as c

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


_PARTS: Final = re.compile(_PATTERN, re.VERBOSE).match
_PIECES: Final = re.compile(without_names(_PATTERN), re.VERBOSE).findall


_MAX_CACHED: Final = 50_000


@final
@mypyc_attr(acyclic=True)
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


_SEGMENTS: Final[dict[str, list[Segment]]] = {}


def segments(codes: str) -> list[Segment]:
    """Punctuation after a word always starts one, so what lies between is matched only once."""
    found: list[Segment] = []
    start, before = 0, c.STOP
    for at in range(len(codes)):
        here = c.of_code(ord(codes[at]))
        if here & c.PUNCTUATION and not before & (c.PUNCTUATION | c.CONJUNCTION):
            found += _segments_of(codes[start:at])
            start = at
        before = here
    return found + _segments_of(codes[start:])


def _segments_of(stretch: str) -> list[Segment]:
    found = _SEGMENTS.get(stretch)
    if found is None:
        if len(_SEGMENTS) >= _MAX_CACHED:
            _SEGMENTS.clear()
        found = _SEGMENTS[stretch] = [Segment(piece) for piece in _PIECES(stretch) if piece]
    return found
