"""Synonym classes (Volk's slide 46), from a thesaurus in OpenThesaurus's text format.

Each line is a class, with its members parted by semicolons: `Kunde;Klient;Abnehmer (ugs.)`.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path

from ppstream.errors import InputError
from ppstream.reading import Skipped, read_lines

Synonyms = Mapping[str, list[tuple[str, ...]]]  # word: the classes that it belongs to

_REMARK = re.compile(r"\([^()]*\)")


def read_synonyms(path: Path) -> Synonyms:
    # A method is built anew after every commit to its store, but the file seldom changes.
    return _read(path.absolute(), path.stat().st_mtime_ns if path.exists() else 0)


@lru_cache(maxsize=1)
def _read(path: Path, modified: int) -> Synonyms:
    lines = []
    for line in read_lines(path):
        if isinstance(line, Skipped):
            raise InputError(f"{line.place}: {line.reason}")
        lines.append(line[1])
    if not (synonyms := parse_synonyms(lines)):
        raise InputError(f"{path} has no synonyms. Write one class a line: Kunde;Klient;Abnehmer")
    return synonyms


def parse_synonyms(lines: Iterable[str]) -> Synonyms:
    synonyms: dict[str, list[tuple[str, ...]]] = {}
    for line in lines:
        entries = () if line.startswith("#") else map(str.strip, _REMARK.sub("", line).split(";"))
        # Only single words are counted, so a phrase could add nothing to its class.
        members = tuple(dict.fromkeys(word for word in entries if word and " " not in word))
        for word in members if len(members) > 1 else ():
            synonyms.setdefault(word, []).append(members)
    return synonyms
