"""Labelled attachment cases, from files of any kind that is known here, told apart by content."""

import io
import itertools
import tarfile
from collections.abc import Iterable, Iterator
from typing import Any

from ppstream.analysis.language import DEFAULT_LANGUAGE, load_language
from ppstream.errors import InputError
from ppstream.evaluation.case_files import MARK, Case, parse_case_file, parse_marked, parse_rrr
from ppstream.evaluation.extraction import PREPOSITIONAL, extract
from ppstream.evaluation.placing import Placer
from ppstream.evaluation.tiger import read_tiger
from ppstream.evaluation.trees import Tree, read_ud
from ppstream.reading import Input, Skipped, read_lines
from ppstream.reading.compression import ChunkStream, read_chunks
from ppstream.reading.documents import Unreadable
from ppstream.reading.inputs import NamedInput, expand

_TAR_MAGIC = slice(257, 262)


def read_cases(
    files: Iterable[Input], language: str = DEFAULT_LANGUAGE, kind: str = PREPOSITIONAL
) -> list[Case]:
    """The language and the kind of phrase say what to take from a treebank.

    Anything unreadable is an error, as a score on the remainder would mislead.
    """
    return [case for _, cases in read_cases_by_file(files, language, kind) for case in cases]


def read_cases_by_file(
    files: Iterable[Input], language: str, kind: str = PREPOSITIONAL
) -> list[tuple[NamedInput, list[Case]]]:
    found = []
    placer = Placer(load_language(language))
    for entry in expand(files):
        if isinstance(entry, Skipped):
            raise InputError(f"{entry.place}: {entry.reason}")
        cases: list[Case] = []
        for item in _read(entry.name, read_chunks(entry.content, entry.name)):
            if isinstance(item, Tree):
                cases += extract(item, load_language(language), kind)
            else:
                cases.append(placer.completed(item))
        found.append((entry, cases))
    if not any(cases for _, cases in found):
        raise InputError(
            "There are no cases in this input. In a treebank, a case is a PP directly after "
            "a noun, where it could also attach to a full verb."
        )
    return found


def _read(name: str, chunks: Iterator[bytes], in_tar: bool = False) -> Iterator[Case | Tree]:
    try:
        start = b""
        while len(start) < _TAR_MAGIC.stop and (chunk := next(chunks, b"")):
            start += chunk
        stream = io.BufferedReader(ChunkStream(itertools.chain([start], chunks), name))
        if start[_TAR_MAGIC] == b"ustar" and b"\0" in start and not in_tar:
            yield from _read_tar(name, stream)
        elif start.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
            yield from read_tiger(name, stream)
        else:
            yield from _read_text(stream)
    except Unreadable as problem:
        raise InputError(f"{name}: {problem}") from None
    except tarfile.TarError as problem:
        raise InputError(f"{name}: a damaged tar archive ({problem}).") from None


def _read_tar(name: str, stream: "io.BufferedReader[Any]") -> Iterator[Case | Tree]:
    with tarfile.open(fileobj=stream, mode="r|", errors="backslashreplace") as archive:
        for member in archive:
            is_hidden = member.name.rpartition("/")[2].startswith(".")
            if member.isfile() and not is_hidden and (file := archive.extractfile(member)):
                chunks = read_chunks(io.BytesIO(file.read()))
                yield from _read(f"{name}/{member.name}", chunks, in_tar=True)


def _read_text(stream: "io.BufferedReader[Any]") -> Iterator[Case | Tree]:
    lines, opening = _sound_lines(stream), []
    for line in lines:  # up to the first that is neither blank nor a comment
        opening.append(line)
        if line[1].strip() and not line[1].startswith("#"):
            break
    first = opening[-1][1] if opening else ""
    lines_again = itertools.chain(opening, lines)
    filled = (line for line in lines_again if line[1].strip())
    if first.startswith("#") or first.count("\t") > 5:
        yield from read_ud(lines_again)
    elif first.lstrip().startswith(("{", "[")):
        yield from parse_case_file(filled)
    else:
        yield from (parse_marked if MARK.search(first) else parse_rrr)(filled)


def _sound_lines(file: Input) -> Iterator[tuple[str, str]]:
    for line in read_lines(file):
        if isinstance(line, Skipped):
            raise InputError(f"{line.place}: {line.reason}")
        yield line
