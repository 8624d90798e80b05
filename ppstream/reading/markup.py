"""Telling HTML and XML from text."""

import re

_KNOWN_START = re.compile(
    r"<(?:!doctype|!--|\?xml|(?:html|head|body|meta|title|script|div|span|p|a|h[1-6]|ul|table"
    r"|main|header|article|section|figure|img|rss|feed|doc|text|corpus)(?:[\s>]|$))",
    re.IGNORECASE,
)
# "<Berlin> Es regnet." is prose, so any other element needs an attribute, a line of its own or
# an end tag.
_ANY_START = re.compile(r"<[A-Za-z][\w:.-]*(?:\s+[\w:.-]+=|\s*$|/?>\s*(?:<|$)|>.*</)")


def is_markup(opening: str) -> bool:
    return bool(_KNOWN_START.match(opening) or _ANY_START.match(opening))


def is_tag(line: str) -> bool:
    """Whether the line is one tag and nothing else."""
    return line.startswith("<") and line.find(">") == len(line) - 1 > 1 and "\t" not in line
