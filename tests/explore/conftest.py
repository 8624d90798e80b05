import itertools
import subprocess
import sys

import pytest

SUBJECTS = "Der Bauer,Die Ärztin,Ein Kind,Der Rat,Die Firma,Mein Onkel,Der Verein,Die Stadt".split(
    ","
)
ADVERBS = "heute,oft,wieder,nun,leider,immer,selten,gern,offenbar,erneut".split(",")


@pytest.fixture(scope="session")
def varied():
    """Fills a frame's {who} and {when}, so that its sentences are not of one template."""

    def fill(frame, number):
        pairs = itertools.product(ADVERBS, SUBJECTS)
        every = [frame.format(who=who, when=when) for when, who in pairs]
        return [every[at * 9 % len(every)] for at in range(number)]

    return fill


@pytest.fixture(scope="session")
def run():
    def output(store, *arguments):
        command = [sys.executable, "-m", "ppstream", *arguments, "--store", store.path]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout

    return output


@pytest.fixture(scope="session")
def dated(new_store, varied):
    """warnen vor jumps in March, and streiten um stays level. Zwirbelzug is new, but rare."""
    store = new_store()
    for month, warnings, end in (1, 1, "Geld"), (2, 1, "Land"), (3, 30, "Wasser"):
        texts = varied(f"{{who}} streitet {{when}} um {end}.", 60)
        texts += varied(f"{{who}} warnt {{when}} vor dem {end}.", warnings)
        texts += ["Der Zwirbelzug aus Bonn fehlt."] * (month == 3)
        source = f"https://www.bote{month}.example/heute"
        store.ingest_texts(texts, date=f"2026-0{month}-15", source=source)
    return store


@pytest.fixture(scope="session")
def waiting(new_store, varied):
    store = new_store()
    store.ingest_texts(
        varied("{who} wartet {when} auf den Zug.", 12), source="A", date="2026-01-31"
    )
    texts = [
        *varied("{who} wartet {when} auf dem Bahnsteig.", 5),
        *varied("{who} wartet {when} auf Hilfe.", 2),
        "Sie ist auf ihre Tochter stolz.",
        "Sie warten auf Angela Merkel.",
        "Der Verdacht auf eine Infektion besteht.",
        "Es besteht ein Verdacht auf eine Infektion.",
    ]
    store.ingest_texts(texts, source="B", date="2026-02-01")
    return store
