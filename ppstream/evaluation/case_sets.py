"""The cases that a store keeps, as one named set for each file that it was trained on."""

import os
import stat
from contextlib import suppress
from hashlib import sha256
from typing import Any, BinaryIO, NamedTuple

from ppstream.errors import InputError
from ppstream.evaluation.case_files import Case
from ppstream.reading.inputs import NamedInput, name_of
from ppstream.store.snapshot import Snapshot
from ppstream.store.training import CASES, INHERITED

CaseSets = dict[str, list[Case]]

INHERITED_NAME = "earlier-weights"  # listed and removed like a set, though it has no cases


class TrainingSet(NamedTuple):
    """The counts are None for weights whose cases were not kept."""

    name: str
    cases: int | None
    with_sentence: int | None


def named(files: list[tuple[NamedInput, list[Case]]]) -> CaseSets:
    """By a file's real path. A pipe is known by its cases, so that it replaces no others."""
    return {_real_path(file.content) or f"stdin-{_digest(cases)}": cases for file, cases in files}


def held(snapshot: Snapshot) -> CaseSets:
    stored = snapshot.training.get(CASES) or {}
    return {name: [Case(**case) for case in cases] for name, cases in stored.items()}


def as_record(sets: CaseSets) -> dict[str, list[dict[str, Any]]]:
    # An id may be a place in a file, and says nothing about the case.
    return {name: [c._replace(id="")._asdict() for c in cases] for name, cases in sets.items()}


def listed(snapshot: Snapshot) -> list[TrainingSet]:
    inherited = [TrainingSet(INHERITED_NAME, None, None)] * (INHERITED in snapshot.training)
    return inherited + [
        TrainingSet(name, len(cases), sum(bool(case.text) for case in cases))
        for name, cases in held(snapshot).items()
    ]


def find(snapshot: Snapshot, given: str | os.PathLike[str]) -> str:
    """The listed name that is meant: itself, or any path to its file, which may be gone."""
    names = {each.name for each in listed(snapshot)}
    for name in name_of(given), name_of(os.path.realpath(given)):
        if name in names:
            return name
    raise InputError(
        f"The store holds no cases named {name_of(given)}. `ppstream train --list` shows the names."
    )


def _real_path(content: str | BinaryIO) -> str | None:
    with suppress(OSError, AttributeError, TypeError, ValueError):  # a stream without a file
        path = os.path.realpath(content if isinstance(content, str) else content.name)
        status = os.stat(path)
        is_its_own = isinstance(content, str) or os.path.samestat(
            status, os.fstat(content.fileno())
        )
        if is_its_own and stat.S_ISREG(status.st_mode):
            return name_of(path)
    return None


def _digest(cases: list[Case]) -> str:
    return sha256(repr([case[1:] for case in cases]).encode()).hexdigest()[:12]
