"""Text that names no source is known by its file's path from the input that was named.

The folders before that say where a user keeps things, so they serve only to select text.
"""

import re

from ppstream.store.log import Origin


def shortened(origin: Origin, named: str) -> Origin:
    """For an origin whose source is a whole path: that of `named`, or of a file in it."""
    if not named.startswith("/") and ".." not in named.split("/"):
        return origin
    named = re.sub(r"(/\.?)+\Z", "", named)
    last = named.rpartition("/")[2]
    cut = len(named) + 1 if last in ("", "..") else len(named) - len(last)
    return origin._replace(source=origin.source[cut:], folder=origin.source[:cut])
