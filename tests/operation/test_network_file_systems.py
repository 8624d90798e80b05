"""Stores on NFS, by a made-up table of mounts and with the two ways in which NFS differs."""

import errno
import fcntl
import os
import tempfile
from pathlib import Path

import psutil
import pytest
from operation.kit import counts, sentences, unpack_old

from ppstream import Store, StoreError
from ppstream.store import file_system

REFUSAL = r"network file system \(nfs4\).*--store or PPSTREAM_STORE.*store backup"
CHANGES = {
    "ingest": lambda store, other: store.ingest_texts(sentences(60, 70)),
    "merge": lambda store, other: store.merge(other.path),
    "words": lambda store, other: store.set_word_list("# none yet\n"),
    "train": lambda store, other: store.train(other.path.with_name("cases")),
}
MAINTENANCE = {
    "forget": lambda store, other: store.forget(1, confirm=lambda _: pytest.fail("it asked")),
    "rebuild": lambda store, other: store.rebuild(),
    "refine": lambda store, other: store.refine(),
    "reset": lambda store, other: store.reset_training(),
}


@pytest.fixture
def mount(tmp_path, monkeypatch):
    """Takes the number, the parent's number, the point and the type of each mount."""

    def write(*rows):
        lines = [f"{n} {up} 0:9 / {at} rw shared:1 - {kind} x rw\n" for n, up, at, kind in rows]
        (tmp_path / "mountinfo").write_text("".join(lines))
        monkeypatch.setattr(file_system, "_MOUNT_TABLE", tmp_path / "mountinfo")

    return write


@pytest.fixture
def nfs(tmp_path, mount, monkeypatch):
    home, flock, unlink = tmp_path / "home", fcntl.flock, os.unlink
    home.mkdir()
    mount((1, 0, "/", "ext4"), (2, 1, home, "nfs4"))

    def flock_on_nfs(descriptor, kind):
        is_read_only = fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE == os.O_RDONLY
        if kind & fcntl.LOCK_EX and is_read_only:
            raise OSError(errno.EBADF, "Bad file descriptor")
        flock(descriptor, kind)

    def unlink_on_nfs(name, *, dir_fd=None):
        file = Path(os.readlink(f"/proc/self/fd/{dir_fd}") if dir_fd else ".", name)
        if file.is_relative_to(home) and str(file) in open_files():
            file.rename(file.with_name(".nfs0001"))
        else:
            unlink(name, dir_fd=dir_fd)

    monkeypatch.setattr(fcntl, "flock", flock_on_nfs)
    monkeypatch.setattr(os, "unlink", unlink_on_nfs)
    return home


@pytest.fixture
def store(store, tmp_path):
    store.ingest_texts(sentences(0, 50))
    (tmp_path / "cases").write_text("1 kauft Bücher aus Holz N\n")
    return store


@pytest.fixture
def remote(store, nfs):
    store.backup(nfs / "store")
    return Store(nfs / "store")


def open_files():
    return {file.path for file in psutil.Process().open_files()}


def state(folder):
    return {f: (f.stat().st_mtime_ns, f.is_file() and f.read_bytes()) for f in folder.rglob("*")}


@pytest.mark.parametrize(
    "kind", "nfs nfs4 cifs smb3 afs ceph fuse.glusterfs lustre gpfs beegfs fuse.sshfs".split()
)
def test_network_types(mount, kind):
    mount((1, 0, "/", "ext4"), (2, 1, "/net", kind))
    assert file_system.network_file_system(Path("/net/new/store")) == kind.removeprefix("fuse.")


@pytest.mark.parametrize("kind", "ext4 9p virtiofs overlay tmpfs fuse.fuse-overlayfs nfsd".split())
def test_local_types(mount, kind):
    mount((1, 1, "/", "nfs"), (2, 1, "/net", kind))
    assert file_system.network_file_system(Path("/net/new/store")) is None


@pytest.mark.parametrize(
    ("folder", "expected"),
    [
        ("/net", "nfs"),
        ("/network", None),
        ("/net/scratch/a", None),
        ("/net/hidden/a", "nfs"),
        ("/my files/ä", "cifs"),
    ],
)
def test_the_mount_that_shows_at_a_path_decides(mount, folder, expected):
    mount(
        (5, 4, "/net/scratch", "xfs"),
        (4, 3, "/net", "nfs"),
        (3, 1, "/net", "autofs"),
        (2, 1, "/net/hidden", "xfs"),
        (6, 1, r"/my\040files", "cifs"),
        (1, 0, "/", "ext4"),
    )
    assert file_system.network_file_system(Path(folder)) == expected


def test_links_are_followed_both_ways(nfs, tmp_path):
    (tmp_path / "there").symlink_to(nfs / "missing")
    (nfs / "back").symlink_to(tmp_path)
    assert file_system.network_file_system(tmp_path / "there/store") == "nfs4"
    assert Store(nfs / "back/local").ingest_texts(sentences(0, 5)).sentences == 5


def test_without_a_table_all_is_local(monkeypatch, tmp_path):
    monkeypatch.setattr(file_system, "_MOUNT_TABLE", tmp_path / "missing")
    assert file_system.network_file_system(tmp_path) is None


@pytest.mark.parametrize("change", CHANGES)
def test_the_default_store_is_not_made_there_but_the_base_answers(store, nfs, monkeypatch, change):
    monkeypatch.delenv("PPSTREAM_STORE", raising=False)
    monkeypatch.setenv("XDG_DATA_HOME", str(nfs / "share"))
    with pytest.raises(StoreError, match=REFUSAL):
        CHANGES[change](Store(), store)
    assert Store().query("wartet", "Tagen", "auf", "Antwort").attachment == "verb"
    assert list(nfs.iterdir()) == []


@pytest.mark.parametrize("change", CHANGES | MAINTENANCE)
def test_a_store_there_is_not_changed(store, remote, nfs, change):
    (remote.path / "data-00000000").mkdir()  # as killed maintenance leaves it
    before = state(nfs)
    with pytest.raises(StoreError, match=REFUSAL):
        (CHANGES | MAINTENANCE)[change](remote, store)
    assert state(nfs) == before


def test_an_old_store_there_answers_and_is_not_migrated(nfs):
    old = unpack_old(1, nfs / "old")
    assert old.stats()["sentences"] == sum(batch.sentences for batch in old.log()) > 0
    with pytest.raises(StoreError, match=REFUSAL):
        old.ingest_texts([])


@pytest.mark.parametrize("has_locks", [True, False])
def test_reading_and_copying_work_there(store, nfs, tmp_path, monkeypatch, has_locks):
    def flock_unless_on_nfs(descriptor, kind, flock=fcntl.flock):
        if os.readlink(f"/proc/self/fd/{descriptor}").startswith(str(nfs)):
            raise OSError(errno.ENOLCK, "No locks available")
        flock(descriptor, kind)

    if not has_locks:
        monkeypatch.setattr(fcntl, "flock", flock_unless_on_nfs)
    store.backup(nfs / "store")
    remote, merged = Store(nfs / "store"), Store(tmp_path / "merged")
    before = state(remote.path)
    (nfs / "tmp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(nfs / "tmp"))
    verification = remote.verify()
    assert (verification.problems, verification.counts_checked) == ([], True)
    merged.merge(remote.path)
    for copy in tmp_path / "moved", nfs / "second":
        remote.backup(copy)
        assert counts(copy) == counts(remote) == counts(merged) == counts(store)
    assert Store(tmp_path / "moved").ingest_texts(sentences(50, 55)).sentences == 5
    assert (state(remote.path), list((nfs / "tmp").iterdir())) == (before, [])
    on_nfs = {Path(file).name for file in open_files() if file.startswith(str(nfs))}
    assert on_nfs == {"data.mdb"}


def test_a_refused_backup_leaves_no_data_there(store, nfs, monkeypatch):
    monkeypatch.setattr("ppstream.maintenance.backup.log_problems", lambda _: ["It is damaged."])
    with pytest.raises(StoreError, match="No backup was made"):
        store.backup(nfs / "copy")
    assert {file.name for file in (nfs / "copy").iterdir()} == {"unfinished", "writer.lock"}
