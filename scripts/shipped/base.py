"""Counts a German corpus with today's analysis, and makes it the base that ships with the package.

python -m scripts.shipped.base                              from the full corpus
python -m scripts.shipped.base --credit TEXT CORPUS...      from any files that ingest reads

The base is 9 MB that git keeps for ever: rebuild it only when the analysis version has changed.
"""

import argparse
import os
import tempfile

from ppstream import Store
from ppstream.analysis.language import ANALYSIS_VERSION
from ppstream.methods.combined.base import base_path, write_base
from ppstream.store.directory import Directory
from scripts.corpora import full_store

CREDIT = (
    "Counted from speeches of the Deutscher Bundestag (2009-2015), and from German Wikipedia and "
    "Klexikon (their authors, CC BY-SA)."
)


def write_from(store: Store, credit: str) -> None:
    about = {"language": "de", "analysis": ANALYSIS_VERSION, "credit": credit}
    with Directory(store.path).snapshot() as snapshot:
        write_base(snapshot.counts, base_path("de"), about)
    print(f"{store.stats()['tokens']:,} tokens; {base_path('de').stat().st_size / 1e6:.1f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="*", help="files or folders")
    parser.add_argument("--credit", help="whose text it is, and under which licence")
    arguments = parser.parse_args()
    if not arguments.corpus:
        return write_from(full_store(), CREDIT)
    if not arguments.credit:
        parser.error("a corpus needs its --credit")
    with tempfile.TemporaryDirectory() as folder:
        store = Store(folder)
        store.ingest(*arguments.corpus, workers=os.cpu_count() or 1)
        return write_from(store, arguments.credit)


if __name__ == "__main__":
    main()
