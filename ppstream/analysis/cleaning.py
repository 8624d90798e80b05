"""One spelling for each character, so that the same text has the same fingerprint."""

import html
import re
import unicodedata
from collections.abc import Sequence

_MARKS = r"\u0300-\u036f"
_INVISIBLE = (
    r"\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u061c\u200b-\u200f\u202a-\u202e"
    r"\u2060\u2066-\u2069\ufeff\ud800-\udfff"
)
_SUBSTITUTES = {
    **dict.fromkeys("„“”‟«»‹›″＂", '"'),
    **dict.fromkeys("‚‘’‛´`′", "'"),
    **dict.fromkeys("\u2010\u2011", "-"),
    **dict.fromkeys("\u2012\u2014\u2015", "–"),
    **dict.fromkeys("\x0b\x0c\x85\u2028\u2029\r", "\n"),
    "\r\n": "\n",
    "\xad\n": "-\n",  # a soft hyphen at a line end is a real break inside a word
    "\xad\r\n": "-\n",
    "``": '"',
    "''": '"',
    "ﬀ": "ff",
    "ﬁ": "fi",
    "ﬂ": "fl",
    "ﬃ": "ffi",
    "ﬄ": "ffl",
}
# One leading character class lets the regex engine skip plain text quickly.
_IRREGULAR = re.compile(
    f"[&'{''.join(key[0] for key in _SUBSTITUTES)}{_MARKS}{_INVISIBLE}]"
    r"(?:(?<=&)(?:amp;)*(?:[A-Za-z]\w{1,30}|#\d{1,7}|#[xX][0-9A-Fa-f]{1,6});"
    r"|(?<=\r)\n|(?<=\xad)\r?\n|(?<=`)`|(?<=')')?"
)
_IS_INVISIBLE = re.compile(f"[{_INVISIBLE}]").match
_CLUSTER = re.compile(f"(?s).[{_MARKS}]*")
# An apostrophe pair around words is a quotation; one inside or after a word is not.
# Typewriter text opens one with a comma.
_SINGLE_QUOTED = re.compile(
    r"[',](?<!\w')(?<!\S,)(?=\S)((?:[^']|(?<=\w)'(?=\w)){1,300}?)(?<=\S)'(?!\w)"
)


def clean(text: str) -> str:
    """Resolves HTML entities, composes umlauts, drops invisible marks and unifies quotes."""
    return _pair_quotes(unicodedata.normalize("NFC", _IRREGULAR.sub(_regularise, text)))


def clean_with_offsets(text: str) -> tuple[str, Sequence[int]]:
    """`clean(text)`, and where in `text` each of its characters, and its end, came from."""
    cleaned = clean(text)
    if len(cleaned) == len(text) and not re.search("[ﬀ-ﬄ]", text):
        return cleaned, range(len(text) + 1)
    pieces, offsets, done = [], list[int](), 0
    for match in _IRREGULAR.finditer(text):
        piece = _regularise(match)
        pieces += [text[done : match.start()], piece]
        offsets += [*range(done, match.start()), *[match.start()] * len(piece)]
        done = match.end()
    regular = "".join(pieces) + text[done:]
    offsets += range(done, len(text))
    pieces, composed_offsets = [], list[int]()
    for cluster in _CLUSTER.finditer(regular):
        pieces.append(unicodedata.normalize("NFC", cluster[0]))
        composed_offsets += [offsets[cluster.start()]] * len(pieces[-1])
    return _pair_quotes("".join(pieces)), [*composed_offsets, len(text)]


def _regularise(match: re.Match[str]) -> str:
    found = match[0]
    if found[0] == "&" and len(found) > 1:
        # Feeds often escape twice: &amp;uuml;
        resolved = html.unescape(re.sub("^&(?:amp;)+(?=.)", "&", found))
        return found if resolved == found else _IRREGULAR.sub(_regularise, resolved)
    return _SUBSTITUTES.get(found) or ("" if _IS_INVISIBLE(found) else found)


def _pair_quotes(text: str) -> str:
    return _SINGLE_QUOTED.sub(r'"\1"', text) if "'" in text else text
