"""Feed files that are renamed, compressed and copied, while text is forgotten and stores merge."""

import bz2
import errno
import gzip
import json
import os
import shutil
import tarfile
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from operation.kit import contents, logged, sentences

from ppstream import ReadOptions, Store, ingest
from ppstream.errors import MachineError
from ppstream.pipeline import file_content
from ppstream.store.directory import Directory
from ppstream.store.log import fingerprint
from ppstream.store.transaction import Transaction

SECRET, KEPT, LATER, LAST = sentences(0, 4)


@pytest.fixture(params=["small", "large"])
def folder(tmp_path, request, monkeypatch):
    if request.param == "large":  # a new file is then read in one pass
        monkeypatch.setattr("ppstream.pipeline.feed_files._LARGE", 0)
    (tmp_path / "feeds").mkdir()
    return tmp_path / "feeds"


def lines(*texts, source="agentur"):
    return "".join(json.dumps({"text": text, "source": source}) + "\n" for text in texts).encode()


def append(file, data):
    with file.open("ab") as stream:
        stream.write(gzip.compress(data) if file.suffix == ".gz" else data)
    return file


def texts(store):
    return [delivery[3] for delivery in logged(store)]


def plain(file):
    return gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()


def repack(file, suffix, compress):
    target = file.with_name(file.stem + "-1" + suffix)
    target.write_bytes(compress(plain(file)))
    file.unlink()
    return target


def copytruncate(file):
    shutil.copy(file, file.with_stem("older"))
    file.write_bytes(b"")


def move(file):
    (file.parent / "2026").mkdir()
    file.rename(file.parent / "2026" / file.name)


ROTATIONS = {
    "rename": lambda file: file.rename(file.with_stem("older")),
    "gzip": lambda file: repack(file, ".gz", lambda data: gzip.compress(data, 1)),
    "bzip2": lambda file: repack(file, ".bz2", bz2.compress),
    "plain": lambda file: repack(file, ".log", bytes),
    "copytruncate": copytruncate,
    "move": move,
}
rotations = pytest.mark.parametrize("rotate", ROTATIONS.values(), ids=ROTATIONS)
names = pytest.mark.parametrize("name", ["feed.log", "feed.gz"])


@pytest.fixture
def forgotten(store, folder):
    """Makes a file, one of whose two sentences the store has then forgotten."""

    def make(name="feed.log"):
        append(folder / name, lines(SECRET, source="zeuge") + lines(KEPT))
        store.ingest(folder)
        assert store.forget(source="zeuge").removed == 1
        return folder / name

    return make


@rotations
@names
@pytest.mark.parametrize("gained", [[], [LATER]], ids=["same", "grown"])
def test_forgotten_text_stays_so_through_a_rotation(store, folder, forgotten, rotate, name, gained):
    rotate(append(forgotten(name), lines(*gained)))
    store.ingest(folder)
    assert texts(store) == [KEPT, *gained]
    assert store.ingest(folder).unchanged_files == sum(f.is_file() for f in folder.rglob("*"))


def test_a_copy_brings_no_forgotten_text_even_of_an_earlier_size(store, folder, forgotten):
    file = forgotten()
    early = file.read_bytes()
    append(file, lines(LATER))
    store.ingest(folder)
    shutil.copy(file, folder / "copy")
    (folder / "early").write_bytes(early + lines(LAST))
    store.ingest(folder)
    assert texts(store) == [KEPT, LATER, LATER, LAST]


def test_naming_the_file_asks_for_it_until_that_is_undone(store, folder, forgotten):
    file = ROTATIONS["gzip"](forgotten())
    batch = store.ingest(file).batch
    assert texts(store) == [KEPT, SECRET, KEPT]
    assert store.forget(batch).files == 0
    store.ingest(folder)
    assert texts(store) == [KEPT]


@pytest.mark.parametrize(
    ("undone", "files", "again"), [(1, 0, []), (2, 1, [LATER]), (3, 1, [LAST])]
)
def test_an_undone_batch_releases_only_its_own_stretch(
    store, folder, forgotten, undone, files, again
):
    file = forgotten()
    for text in LATER, LAST:
        append(file, lines(text))
        store.ingest(folder)
    assert store.forget(undone).files == files
    left = texts(store)
    store.ingest(folder)
    assert texts(store) == left + again


@pytest.mark.parametrize("target_read_it", [False, True])
def test_a_merged_store_keeps_it_forgotten(store, folder, forgotten, tmp_path, target_read_it):
    merged = Store(tmp_path / "merged")
    append(folder / "feed.log", lines(LAST))
    if target_read_it:
        merged.ingest(folder)
    file = forgotten()
    merged.merge(store.path)
    before = texts(merged)
    ROTATIONS["gzip"](append(file, lines(LATER)))
    merged.ingest(folder)
    assert (texts(merged), SECRET in before) == ([*before, LATER], False)


def test_merging_night_after_night_keeps_one_record_of_a_file(store, folder, tmp_path):
    merged = Store(tmp_path / "merged")
    for text in KEPT, LATER, LAST:
        append(folder / "feed.log", lines(text))
        store.ingest(folder)
        merged.merge(store.path)
    with Directory(merged.path).snapshot() as snapshot:
        assert [len(record.stretches) for record in snapshot.files.records()] == [3]
    assert merged.forget(2).files == 1
    assert merged.ingest(folder).sentences == 1


@rotations
@names
def test_a_file_that_is_finished_and_rotated_leaves_no_cut_sentence(store, folder, rotate, name):
    append(folder / name, b"Sie hoffen auf Geld. Bauern warten auf Regen")
    store.ingest(folder)
    rotate(append(folder / name, b"wasser.\n"))
    store.ingest(folder)
    assert texts(store) == ["Sie hoffen auf Geld.", "Bauern warten auf Regenwasser."]
    assert store.verify().sound


@pytest.fixture
def pending(store, folder, monkeypatch):
    """A run ends before it has taken a cut sentence back."""
    append(folder / "Quastenflosser", b"Bauern warten auf Regen")
    store.ingest(folder, options=ReadOptions(date="2026-01-01"))
    append(folder / "Quastenflosser", b"wasser.\n")
    with monkeypatch.context() as patch:
        patch.setattr(ingest, "withdraw_fragments", lambda store: None)
        store.ingest(folder)


def test_a_cut_sentence_is_taken_back_after_a_merge(store, pending, new_store):
    merged = new_store([KEPT])
    merged.merge(store.path)
    merged.ingest_texts([])
    assert texts(merged) == [KEPT, "Bauern warten auf Regenwasser."]


def has_trace(path, *traces):
    return any(trace in data for data in contents(path).values() for trace in traces)


def test_no_trace_is_kept_of_a_cut_sentence_or_a_name(store, path, pending):
    store.forget(source="*/Quastenflosser")
    assert not has_trace(path, b"Quastenflosser", fingerprint("Bauern warten auf Regen"))


def test_a_forgotten_cut_sentence_leaves_no_trace_when_it_is_finished(store, path, folder):
    append(folder / "a", b"Bauern warten auf Regen")
    store.ingest(folder)
    store.forget(source="*/a")
    append(folder / "a", b"wasser.\n")
    store.ingest(folder)
    assert not has_trace(path, fingerprint("Bauern warten auf Regen"))


def test_a_forget_during_a_run_holds(store, path, folder, monkeypatch):
    file = append(folder / "a", lines(SECRET, source="zeuge"))
    store.ingest(folder)
    append(file, lines(KEPT))
    asked = iter([True])

    def forget_once(*args, split=ingest.split):
        if next(asked, False):
            Store(path).forget(source="zeuge")
        return split(*args)

    monkeypatch.setattr(ingest, "split", forget_once)
    store.ingest(folder)
    shutil.copy(file, folder / "b")
    store.ingest(folder)
    assert texts(store) == [KEPT, KEPT]


def test_a_file_that_is_truncated_while_it_is_read_loses_nothing(store, folder, monkeypatch):
    file = append(folder / "feed.log", lines(KEPT, LATER))

    def rotate_first(*args, split=ingest.split):
        copytruncate(file)
        return split(*args)

    with monkeypatch.context() as patch:
        patch.setattr(ingest, "split", rotate_first)
        store.ingest(folder)
    store.ingest(folder)
    assert texts(store) == [KEPT, LATER]


def test_a_new_file_costs_the_same_among_many_known_ones(new_store, tmp_path, monkeypatch):
    scan, seen = Transaction.scan, Counter()

    def counted(*args):
        for entry in scan(*args):
            seen[known] += entry[0][:1] in b"BHIJP"
            yield entry

    for known in 3, 60:
        store, folder = new_store(), tmp_path / str(known)
        (folder / "old").mkdir(parents=True)
        for number, text in enumerate(sentences(10, 10 + known)):
            append(folder / "old" / str(number), lines(text).rjust(250))  # all begin alike
        store.ingest(folder)
        with monkeypatch.context() as patch:
            patch.setattr(Transaction, "scan", counted)
            assert store.ingest(append(folder / "new", lines(KEPT).rjust(250))).sentences == 1
    assert seen[60] == seen[3] > 0


@pytest.mark.parametrize("failing", range(1, 7))
def test_a_read_error_ends_the_run_and_the_next_run_makes_up_for_it(
    store, folder, forgotten, monkeypatch, failing
):
    append(forgotten(), lines(LATER))
    calls, pread = iter(range(1, 100)), os.pread

    def fail_once(*args):
        if next(calls) == failing:
            raise OSError(errno.EIO, "Input/output error")
        return pread(*args)

    with monkeypatch.context() as patch, pytest.raises(MachineError, match="feed.log: Input/out"):
        patch.setattr(file_content.os, "pread", fail_once)
        store.ingest(folder)
    store.ingest(folder)
    assert set(texts(store)) == {KEPT, LATER}


def test_an_error_that_is_not_the_files_ends_the_run(store, folder, monkeypatch):
    def full(*args):
        raise OSError(errno.ENOSPC, "No space left on device")

    append(folder / "a", lines(KEPT))
    with monkeypatch.context() as patch, pytest.raises(Exception, match="No space left"):
        patch.setattr(ingest, "split", full)
        store.ingest(folder)
    assert store.ingest(folder).sentences == 1


def test_an_archive_that_is_broken_from_its_start_is_reported_once(store, folder):
    (folder / "a.gz").write_bytes(gzip.compress(lines(KEPT))[:12])
    assert [store.ingest(folder).skipped for _ in range(2)] == [1, 0]


_STEPS = ["grow", "grow", "night", "night", "rename", "gzip", "plain", "forget", "undo", "merge"]


@settings(max_examples=80)
@given(st.lists(st.tuples(st.sampled_from(_STEPS), st.integers(0, 5)), min_size=10, max_size=25))
def test_any_series_delivers_each_sentence_once_and_none_that_is_forgotten(
    tmp_path_factory, new_store, steps
):
    folder, store = tmp_path_factory.mktemp("feeds"), new_store([])
    files = [append(folder / name, b"") for name in ("a.log", "b.gz")]
    sources, batches, gone, trimmed = {}, {}, set(), set()  # the first two by sentence

    for at, (step, choice) in enumerate([*steps, ("night", 0)]):
        file, source = files[choice % 2], f"quelle{choice % 3}"
        if step == "grow":
            (text,) = sentences(at, at + 1)
            append(file, lines(text, source=source))
            sources[text] = source
        elif step == "night":
            report = store.ingest(folder)
            identity = store.log()[-1].identity
            batches |= dict.fromkeys(sources.keys() - batches.keys() - gone, identity)
            assert report.duplicates == 0
        elif step in ROTATIONS:
            renamed = file.rename(file.with_stem(f"{at}-old"))
            files[choice % 2] = renamed if step == "rename" else ROTATIONS[step](renamed)
        elif step == "forget" and (hit := {t for t in batches if sources[t] == source}):
            store.forget(source=source)
            trimmed.update(batches.pop(text) for text in hit)
            gone |= hit
        elif step == "undo" and (log := [b for b in store.log() if b.sentences]):
            batch = log[choice % len(log)]
            store.forget(batch.number)
            hit = {text for text in batches if batches[text] == batch.identity}
            batches = {text: batches[text] for text in batches.keys() - hit}
            gone |= hit if batch.identity in trimmed else set()
        elif step == "merge":
            merged = new_store([])
            merged.merge(store.path)
            store = merged
        assert sorted(texts(store)) == sorted(batches)
    assert batches.keys() == sources.keys() - gone


@pytest.fixture
def old(tmp_path):
    """What the released program of format 2 made of a folder, and the folder. Its batches:

    1. zeuge.log.gz with `SECRET` and `KEPT`; the first was then forgotten by its source.
    2. cut.txt, half written.
    3. whole.log with `LATER`, and half.txt, half written.
    4. The rest of cut.txt. The run ended before it took the cut sentence back.
    """
    with tarfile.open(Path(__file__).with_name("format-2-feeds.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    return Store(tmp_path / "store")


@pytest.mark.parametrize("merging", [False, True])
def test_format_2s_files_are_known_after_a_rotation(old, tmp_path, merging):
    store, folder = Store(tmp_path / "merged") if merging else old, tmp_path / "feeds"
    if merging:
        store.merge(old.path)
    ROTATIONS["gzip"](append(folder / "half.txt", b"wasser.\n"))
    append(folder / "zeuge.log.gz", lines(LAST))
    assert store.ingest(folder).unchanged_files == 2
    expected = [KEPT, LATER, "Sie hoffen auf Geldgeber.", "Bauern warten auf Regenwasser.", LAST]
    assert texts(store) == expected
    (folder / "unpacked").write_bytes(plain(folder / "zeuge.log.gz"))
    store.ingest(folder)
    assert texts(store) == [*expected, LAST]


@pytest.mark.parametrize(("batch", "files"), [(1, 0), (3, 2)])
def test_undoing_a_batch_of_format_2_releases_it_unless_it_lost_text(old, tmp_path, batch, files):
    assert old.forget(batch).files == files
    assert old.ingest(tmp_path / "feeds").sentences == files


@pytest.mark.parametrize("options", [{"format": "jsonl"}, {"encoding": "utf-8"}])
def test_another_option_brings_nothing_back(store, folder, options):
    append(folder / "feed", lines(SECRET, source="geheim"))
    store.ingest(folder)
    store.forget(source="geheim")
    append(folder / "feed", lines(LATER))
    store.ingest(folder, options=ReadOptions(**options))
    assert texts(store) == [LATER]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("share", [0.1, 0.5, 0.99])
def test_an_unfinished_copy_brings_nothing_back(store, folder, caplog, pack, share):
    whole = pack(append(folder / "feed", lines(*sentences(10, 300), source="geheim")).read_bytes())
    store.ingest(folder)
    store.forget(source="geheim")
    (folder / "copy").write_bytes(whole[: int(share * len(whole))])
    assert (store.ingest(folder).ignored_files, texts(store)) == (1, [])
    assert "copy: passed over: begins like a longer file" in caplog.text
    (folder / "copy").write_bytes(whole + pack(lines(LATER)))
    assert (store.ingest(folder).ignored_files, texts(store)) == (0, [LATER])
