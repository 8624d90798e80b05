"""Where the data lies that ships with the package. A compiled module cannot trust `__file__`."""

import mmap
from pathlib import Path

DATA = Path(__file__).parent / "data"


def mapped(path: Path) -> memoryview:
    """Processes share its pages, and read only those that they use."""
    with path.open("rb") as file:
        return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
