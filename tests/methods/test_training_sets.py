"""`train` keeps one set of cases for each file, and fits on all of them."""

import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from ppstream import InputError, Store, StoreError
from ppstream.store.directory import Directory

# Each says, perversely, the noun.
SOUP, BOOK, CAR = "rührt Suppe mit Löffel", "legt Buch auf Tisch", "stellt Auto in Garage"


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Store(tmp_path / "store")


def written(name, *cases):
    (path := Path(name).absolute()).parent.mkdir(exist_ok=True)
    path.write_text("".join(f"1 {case} N\n" for case in cases), "utf-8")
    return path


def learned(store):
    return [c for c in (SOUP, BOOK, CAR) if store.query(*c.split()).attachment == "noun"]


def names(store):
    return [each.name for each in store.training_sets()]


def test_files_of_one_base_name_add_up_and_each_replaces_only_itself(store):
    store.train(written("a/cases", SOUP))
    assert store.train(written("b/cases", BOOK))["total"] == 2
    assert learned(store) == [SOUP, BOOK]
    assert store.query(*SOUP.split(), method="backoff").level == "quadruple"
    store.train(written("a/cases", CAR))
    assert learned(store) == [BOOK, CAR]


def test_any_spelling_is_the_same_file(store):
    path = written("a/cases", SOUP)
    Path("link").symlink_to("a")
    with path.open("rb") as opened:
        for spelling in "a/cases", "./a/../a/cases", "link/cases", "a", path, opened:
            store.train(spelling)
            assert store.training_sets() == [(str(path), 1, 0)]
    assert store.train("a/cases", "link/cases")["cases"] == 1


def test_a_folder_has_a_set_for_each_file(store):
    deleted, emptied, changed = written("f/1", SOUP), written("f/2", BOOK), written("f/3", BOOK)
    store.train("f")
    deleted.unlink(), written(emptied), written(changed, CAR)
    store.train("f")
    assert (names(store), learned(store)) == ([str(deleted), str(changed)], [SOUP, CAR])
    store.remove_training("f/1")
    assert learned(store) == [CAR]


def test_pipes_are_known_by_their_cases(store):
    for case in SOUP, BOOK:
        read, write = os.pipe()
        os.write(write, f"1 {case} N".encode())
        os.close(write)
        store.train(f"/dev/fd/{read}")
        os.close(read)
    store.train(io.BytesIO(f"1 {SOUP} N".encode()))
    assert [name[:6] for name in names(store)] == ["stdin-"] * 2
    assert learned(store) == [SOUP, BOOK]


def test_the_fit_depends_on_the_sets_and_not_on_the_runs(store):
    def records(store):
        with Directory(store.path).snapshot() as snapshot:
            return snapshot.training.all()

    a, b, c, other = written("a", SOUP), written("b", BOOK), written("c", CAR), Store("other")
    b.write_text("Er legt das Buch auf{Buch} den Tisch.")
    for path in c, b, a:
        store.train(path)
    store.remove_training(c)
    other.train(a, b)
    assert records(store) == records(other)


def test_without_its_last_set_a_store_is_untrained(store):
    store.train(written("a", SOUP))
    with pytest.raises(InputError, match="no cases named b. `ppstream train --list`"):
        store.remove_training("b")
    store.remove_training("a")
    assert (names(store), learned(store)) == ([], [])
    with pytest.raises(StoreError, match="ppstream train"):
        store.query(*SOUP.split(), method="backoff")


def test_a_refused_file_keeps_its_earlier_cases(store):
    store.train(path := written("a", SOUP))
    path.write_text("no case")
    with pytest.raises(InputError):
        store.train(path)
    assert learned(store) == [SOUP]


def test_the_command_lists_and_removes(store):
    def train(*arguments, status=0):
        command = [sys.executable, "-m", "ppstream", "train", "--store", store.path, *arguments]
        done = subprocess.run(command, capture_output=True, encoding="utf-8")
        assert done.returncode == status, done.stderr
        return done.stdout

    store.train(written("a", SOUP), kept := written("b", BOOK, CAR))
    assert train("--remove", "a").splitlines()[-1].split() == [str(kept), "2", "0"]
    listed = [{"name": str(kept), "cases": 2, "with_sentence": 0}]
    assert json.loads(train("--list", "--json")) == listed
    train("b", "--list", status=2)
    train("--reset")
    assert names(store) == []
