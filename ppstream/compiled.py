"""Sees to it that an edit of a compiled module takes effect, or is refused.

A compiled module hides its source. So the build notes a checksum of each source, and if one
differs, all that mypyc compiled runs from its source until the next build.
"""

import json
import logging
import sys
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from zlib import crc32

_PACKAGE = Path(__file__).parent
_CHECKSUMS = "compiled.json"  # setup.py writes it


class _SourceFinder:
    def __init__(self, sources: list[Path]) -> None:
        self._sources = {
            ".".join([_PACKAGE.name, *source.relative_to(_PACKAGE).with_suffix("").parts]): source
            for source in sources
        }

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        source = self._sources.get(name)
        return spec_from_file_location(name, source) if source else None


def _checksums() -> dict[Path, int]:
    record = _PACKAGE / _CHECKSUMS
    noted = json.loads(record.read_text()) if record.exists() else {}
    return {_PACKAGE / name: checksum for name, checksum in noted.items()}


def edited_sources() -> list[Path]:
    return [
        source
        for source, checksum in _checksums().items()
        if not source.exists() or crc32(source.read_bytes()) != checksum
    ]


def prefer_edited_sources() -> None:
    edited = edited_sources()
    if kernels := [source for source in edited if source.suffix != ".py"]:
        raise ImportError(f"{kernels[0]} has changed since it was compiled. Run `make install`.")
    if edited:
        logging.getLogger("ppstream").warning(
            f"{edited[0]} has changed, so ppstream runs uncompiled until the next `make install`."
        )
        sys.meta_path.insert(0, _SourceFinder([s for s in _checksums() if s.suffix == ".py"]))


if __name__ == "__main__":  # for make
    sys.exit(bool(edited_sources() or not _checksums()))
else:
    prefer_edited_sources()
