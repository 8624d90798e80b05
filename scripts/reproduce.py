"""Prints the papers' figures beside ours, as Markdown tables.

Usage: reproduce.py [german|steps|swap|english|curve ...]

Stores go under stores/, and are reused when present. Nothing is fitted on the cases that measure.
"""

import sys

import reproduce_english
import reproduce_german

from ppstream.memory import relax_garbage_collector

PARTS = {
    "german": reproduce_german.methods,
    "steps": reproduce_german.steps,
    "swap": reproduce_german.swap,
    "english": reproduce_english.methods,
    "curve": reproduce_english.curve,
}


def main() -> None:
    if not set(sys.argv[1:]) <= PARTS.keys():
        sys.exit(__doc__)
    relax_garbage_collector()
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()


if __name__ == "__main__":
    main()
