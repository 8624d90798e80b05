"""Made-up news, and ways to compare stores."""

import json
import random
import time

import psutil

from ppstream import Store

_WORDS = [
    ["Die Stadt", "Der Minister", "Ein Händler", "Anna Müller", "Die Bank", "Der Verein"],
    ["kauft", "prüft", "verlangt", "findet", "fördert", "schickt", "zeigt"],
    ["Bücher", "Anträge", "Häuser", "Verträge", "Geräte", "Briefe", "Pläne"],
    ["für", "mit", "aus", "ohne", "gegen", "von"],
    ["Geld", "Holz", "Berlin", "Mühe", "Wasser", "Europa", "Gewalt"],
]


def sentences(start, stop):
    """Each number has a sentence of its own."""
    made = []
    for number in range(start, stop):
        subject, verb, *rest = map(random.Random(number).choice, _WORDS)
        made.append(" ".join([subject, verb, str(number + 2), *rest]) + ".")
    return made


def write_feed(path, texts, **fields):
    path.write_text("".join(json.dumps({"text": text, **fields}) + "\n" for text in texts))
    return path


def counts(store):
    """Totals and months, of a `Store` or a path."""
    store = store if isinstance(store, Store) else Store(store)
    return [*store.export(), *store.export(months=True)]


def size(path):
    return Store(path).stats()["sentences"] if (path / "current").exists() else 0


def data_file(path):
    (file,) = path.glob("data-*/data.mdb")
    return file


def contents(path):
    """Every file but LMDB's table of readers, which any reader writes to."""
    return {f: f.read_bytes() for f in path.rglob("*") if f.is_file() and f.name != "lock.mdb"}


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return result


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
