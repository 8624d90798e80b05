"""Made-up news, and ways to compare stores."""

import json
import random
import tarfile
import time
from pathlib import Path

import psutil

from ppstream import Store
from ppstream.store.directory import Directory
from ppstream.store.replay import replay
from ppstream.store.tally import Tally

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


def unpack_old(format, path):
    """A store that an earlier release wrote. Its test_format_….py says what is in it."""
    with tarfile.open(Path(__file__).with_name(f"format-{format}.tar.xz")) as archive:
        archive.extractall(path, filter="data")
    return Store(path)


def logged(store):
    """Every delivery, in order: batch, date, source, text and tags."""
    passages = replay(Directory(store.path).current())
    return [(*passage[:3], *sentence[1:]) for passage in passages for sentence in passage.sentences]


def tamper(path, key, value):
    """Writes or deletes one entry behind the store's back."""
    environment = Directory(path).current()._environment
    assert value or environment.write(lambda transaction: transaction.get(key))
    environment.write(lambda each: each.put(key, value) if value else each.delete(key))


def miscount(path, table, word):
    tally = Tally()
    tally.add(table, (word,), table.row(1))
    Directory(path).write(lambda writer: writer.add(tally))


def stored_entries(path):
    """Each key with its value and seal."""
    with Directory(path).current()._environment.reading() as transaction:
        transaction.is_sealed = False
        return dict(transaction.scan(b""))


def size(path):
    return Store(path).stats()["sentences"] if (path / "current").exists() else 0


def data_file(path):
    (file,) = path.glob("data-*/data.mdb")
    return file


def slots_in_use(path):
    table = Directory(path).current()._environment._lmdb.readers()
    return sum(line.split()[0].isdigit() for line in table.splitlines())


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
