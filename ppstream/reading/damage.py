"""Telling damaged text from sound text."""

import re

# A lone surrogate stands for bytes that did not decode, since no sound text can hold one.
UNDECODABLE = "\udfff"
UNDECODABLE_REASON = "damaged bytes; if many lines have them, pass --encoding"
MOJIBAKE_REASON = "garbled characters (UTF-8 read as Windows-1252); repair the source"

# UTF-8's continuation bytes as Latin-1 and Windows-1252 show them.
_TRAIL = "\x80-\xbf" + bytes(range(0x80, 0xA0)).decode("cp1252", "ignore")
# Keyed by first character: looking for that alone is many times faster than any pattern.
_MOJIBAKE = {
    # Ã¼ for ü, or half of it inside a word; but „IRMÃ“ is Portuguese in quotation marks.
    "Ã": re.compile(f"Ã(?:(?<=[a-z]Ã)|(?!(?<=[A-Z]Ã)[“”‘’«»…\xa0])[{_TRAIL}])"),
    "Â": re.compile("Â[\xa0-\xbf]"),  # Â§ for §
    "â": re.compile("â(?:[€\x80]|[‚\x82]¬)"),  # â€ž for „ and â‚¬ for €
    "¿": re.compile("¿(?<=ï»¿)"),  # a BOM
}


def find_damage(text: str) -> str | None:
    """The reason why this text must not be counted, if there is one."""
    if UNDECODABLE in text:
        return UNDECODABLE_REASON
    if any(first in text and pattern.search(text) for first, pattern in _MOJIBAKE.items()):
        return MOJIBAKE_REASON
    return None
