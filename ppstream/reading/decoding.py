"""Chunks of bytes to blocks of text. charset-normalizer names the encoding.

It is asked about spans that the content fixes, never about a chunk, so that the text is the same
however the bytes arrive. Bytes that do not decode become `UNDECODABLE`.
"""

import codecs
import itertools
import math
import re
from collections.abc import Iterator

from ppstream.errors import InputError
from ppstream.reading.damage import UNDECODABLE
from ppstream.reading.documents import Block, Unreadable

_MARK = "ppstream.mark"
codecs.register_error(_MARK, lambda error: (UNDECODABLE, error.end))

_UTF16 = ("utf-16-le", "utf-16-be")
_OPENING_BYTES = 64
_FIRST_LINE = re.compile(rb"[\0\r\n]*[^\0\r\n][^\r\n]*[\r\n]")
# From a non-ASCII byte to the end of its line or JSON record; in a long one, to the end of some
# character.
_BALLOT = re.compile(rb"[\x80-\xff][^\r\n}]{0,1000}[\x80-\xbf]{0,3}")
_DECISIVE_LEAD = 8


def canonical_encoding(name: str) -> str:
    try:
        "a".encode(name).decode(name, _MARK)  # also refuses codecs like "hex" and "idna"
    except (LookupError, ValueError):
        raise InputError(
            f"Unknown encoding {name!r}. Use a name like utf-8, utf-16 or windows-1252."
        ) from None
    return codecs.lookup(name).name


def decode(chunks: Iterator[bytes], encoding: str | None) -> Iterator[Block]:
    if encoding in (None, "utf-16"):
        opening = b""
        for chunk in chunks:
            opening += chunk
            if len(opening) >= _OPENING_BYTES or _FIRST_LINE.match(opening):
                break
        chunks = itertools.chain([opening], chunks)
        encoding = _utf16_variant(opening[:_OPENING_BYTES]) or (encoding and "utf-16-le")
    if encoding is None:
        yield from _decode_by_vote(chunks)
    elif encoding in _UTF16:
        yield from _decode_utf16(chunks, encoding)
    else:
        yield from _decode_as(chunks, encoding)


def _readings(sample: bytes, *encodings: str) -> dict[str, str]:
    """The sample's text in each of these encodings that it can be in."""
    from charset_normalizer import from_bytes

    # No threshold: a single line of figures or symbols looks like a mess in any encoding.
    matches = from_bytes(
        sample, cp_isolation=list(encodings), threshold=math.inf, preemptive_behaviour=False
    )
    return {codecs.lookup(match.encoding).name: str(match) for match in matches}


def _utf16_variant(opening: bytes) -> str | None:
    line = _FIRST_LINE.match(opening)
    sample = line[0] if line else opening
    for encoding in _UTF16:
        # Nearly any bytes are valid UTF-16, but only real UTF-16 gives a BOM or Latin letters.
        if _readings(sample[:2], encoding).get(encoding) == "\ufeff":
            return encoding
    for encoding in _UTF16:
        text = _readings(sample[: len(sample) // 2 * 2], encoding).get(encoding, "")
        if sum("\0" < character <= "\xff" for character in text) > max(1, len(text) / 2):
            return encoding
    return None


def _decode_by_vote(chunks: Iterator[bytes]) -> Iterator[Block]:
    """Let the first non-ASCII lines vote, as one bad byte makes UTF-8 look like Windows-1252."""
    utf8_lead = 0
    held = b""
    for chunk in itertools.chain(chunks, [None]):
        held += chunk or b""
        parts = []
        while abs(utf8_lead) < _DECISIVE_LEAD:
            ballot = None if held.isascii() else _BALLOT.search(held)
            if ballot is None or (ballot.end() == len(held) and chunk is not None):
                plain = ballot.start() if ballot else len(held)
                parts.append(held[:plain].decode("ascii"))
                held = held[plain:]
                break
            is_utf8 = "utf-8" in _readings(ballot[0], "utf-8", "cp1252")
            utf8_lead += 1 if is_utf8 else -1
            encoding = "utf-8" if is_utf8 or utf8_lead >= 0 else "cp1252"
            parts.append(held[: ballot.end()].decode(encoding, _MARK))
            held = held[ballot.end() :]
        else:
            rest = _decode_as(itertools.chain([held], chunks), encoding)
            first = next(rest)
            yield first._replace(text="".join(parts) + first.text)
            yield from rest
            return
        yield Block("".join(parts), bool(held))


def _decode_as(chunks: Iterator[bytes], encoding: str) -> Iterator[Block]:
    decoder = codecs.getincrementaldecoder(encoding)(_MARK)
    try:
        for chunk in chunks:
            yield Block(decoder.decode(chunk), bool(decoder.getstate()[0]))
        yield Block(decoder.decode(b"", final=True))
    except UnicodeError as error:  # UTF-32 without a BOM, for one
        raise Unreadable("not in the given encoding; check --encoding") from error


def _decode_utf16(chunks: Iterator[bytes], encoding: str) -> Iterator[Block]:
    """Start afresh at each line, or one lost byte would shift all the characters after it."""
    decoder = codecs.getincrementaldecoder(encoding)(_MARK)
    newline = "\n".encode(encoding)
    held = b""
    for chunk in chunks:
        *lines, rest = (held + chunk).split(newline)
        held = newline[:1] if rest.endswith(newline[:1]) else b""
        parts = [decoder.decode(line, final=True) for line in lines]
        parts.append(decoder.decode(rest.removesuffix(held)))
        yield Block("\n".join(parts), bool(held or decoder.getstate()[0]))
    yield Block(decoder.decode(held, final=True))
