"""Who can read a store, its successors and its backups."""

import os
import stat
import sys

import pytest
from operation.kit import contents, sentences, size, wait_until

from ppstream import Store
from ppstream.store.directory import Directory

# Root obeys permissions once it has lost the right to override them.
AS_A_USER = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] * (os.geteuid() == 0)
PPSTREAM = [*AS_A_USER, sys.executable, "-m", "ppstream"]
QUERY = ["query", "kauft", "Bücher", "aus", "--method", "volk"]
MAINTENANCE = {"rebuild": Store.rebuild, "forget": lambda store: store.forget(2)}


@pytest.fixture
def store(store):
    store.ingest_texts(sentences(0, 50))
    store.ingest_texts(sentences(50, 60))
    return store


def everything(path):
    return [path, *path.rglob("*")]


def chmod(path, mode):
    for each in everything(path):
        each.chmod(mode if each.is_dir() else mode & 0o666)


def modes(path):
    return {(each.is_dir(), stat.S_IMODE(each.stat().st_mode)) for each in everything(path)}


@pytest.fixture
def as_reader(start):
    def run(*args):
        process = start(*args, program=PPSTREAM)
        out, err = process.communicate("", timeout=60)
        return process.returncode, out + err

    return run


@pytest.mark.parametrize("umask", [0o022, 0o077])
@pytest.mark.parametrize("mode", [0o700, 0o750, 0o775])
def test_maintenance_and_backups_keep_the_permissions(store, path, tmp_path, mode, umask):
    chmod(path, mode)
    before, old_umask = modes(path), os.umask(umask)
    try:
        for maintain in MAINTENANCE.values():
            maintain(store)
            assert modes(path) == before
        store.backup(tmp_path / "copy")
    finally:
        os.umask(old_umask)
    assert modes(tmp_path / "copy") == before


def test_a_backup_is_as_private_as_the_folder_around_its_store(tmp_path):
    (tmp_path / "home").mkdir(0o700)
    store = Store(tmp_path / "home/store")
    store.ingest_texts(sentences(0, 5))
    chmod(store.path, 0o755)
    store.backup(tmp_path / "copy")
    assert modes(tmp_path / "copy") == {(True, 0o700), (False, 0o600)}


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give files away")
def test_maintenance_by_root_leaves_the_store_to_its_owner(store, path):
    for each in everything(path):
        os.chown(each, 1234, 5678)
    store.rebuild()
    assert {(each.stat().st_uid, each.stat().st_gid) for each in everything(path)} == {(1234, 5678)}


def test_one_who_may_only_read_can_query_verify_and_copy_a_backup(store, tmp_path, as_reader):
    copy = tmp_path / "copy"
    store.backup(copy)
    chmod(copy, 0o555)
    before = contents(copy)
    assert as_reader(*QUERY, "--store", copy)[0] == 0
    assert as_reader("store", "verify", "--store", copy) == (
        0,
        "The store is sound, and its counts agree with its log.\n",
    )
    assert as_reader("store", "backup", tmp_path / "own", "--store", copy)[0] == 0
    for command in ["ingest"], ["store", "rebuild"]:
        status, message = as_reader(*command, "--store", copy)
        assert (status, "may only read" in message) == (1, True)
    assert contents(copy) == before


def test_one_who_may_not_read_is_told_the_fix(store, path, as_reader):
    (file,) = path.glob("data-*/data.mdb")
    file.chmod(0)
    status, message = as_reader("stats", "--store", path)
    assert (status, "chmod -R g+rX" in message) == (1, True)


def test_a_reader_without_a_slot_and_a_writer_never_overlap(start, store, path):
    script = """
import pathlib, sys
from ppstream.store.directory import Directory
store = Directory(pathlib.Path(sys.argv[1]))
while input():
    with store.snapshot() as snapshot:
        print(sum(batch.sentences for batch in snapshot.batches.all()), flush=True)
        input()
"""
    live = start("ingest", "--store", path)
    wait_until(lambda: len(store.log()) == 3)
    chmod(path, 0o555)
    reader = start(script, path, program=[*AS_A_USER, sys.executable, "-c"])
    print("read", file=reader.stdin)
    assert reader.stdout.readline() == "60\n"
    print(*sentences(60, 70), sep="\n", file=live.stdin)
    assert "Waiting" in live.stderr.readline()
    assert size(path) == 60
    print("done", file=reader.stdin)
    wait_until(lambda: size(path) == 70)
    with Directory(path).writer_lock():
        print("read", file=reader.stdin)
        assert "lock.mdb reads without waiting" in reader.stderr.readline()
    assert reader.stdout.readline() == "70\n"
