"""Where the data lies that ships with the package. A compiled module cannot trust `__file__`."""

from pathlib import Path

DATA = Path(__file__).parent / "data"
