"""A folder that keeps its files, ingested night after night."""

import gzip
import json
import os
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from operation.kit import counts, logged, sentences, write_feed

from ppstream import ReadOptions, Store

WRAPPED = """Streit um die Hilfe

Die Bauern aus dem ganzen Land warten nun schon seit
vielen Monaten auf Regierungshilfe aus Berlin. Sie
hoffen auf Regen. Die Bauern warten
Sie hoffen auf Regen.
Der Verband drängt auf Gespräche über Zölle.
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "feeds").mkdir()
    return tmp_path / "feeds"


@pytest.fixture
def night(store, folder):
    return lambda date=None, **options: store.ingest(
        folder, options=ReadOptions(date=date, **options)
    )


def write(file, texts):
    file.write_text("".join(text + "\n" for text in texts))


def test_a_file_delivers_once_and_its_skips_are_reported_once(cli, folder, store, path):
    write(folder / "a.jsonl", [*(json.dumps({"text": t}) for t in sentences(0, 5)), '{"text'])
    assert "a.jsonl:6" in cli("ingest", folder, "--store", path).err
    write(folder / "b.txt", sentences(5, 8))
    done = cli("ingest", folder, "--store", path)
    assert (done.status, done.err) == (0, "")
    assert "3 new sentences" in done.out
    assert "0 duplicates, 0 skipped\n  1 file passed over" in done.out
    assert len(logged(store)) == 8


def test_a_file_is_known_by_any_path_and_after_a_touch(night, folder, store, monkeypatch):
    write(folder / "a", sentences(0, 5))
    night()
    shutil.copy(folder / "a", folder / ".new")
    os.replace(folder / ".new", folder / "a")
    monkeypatch.chdir(folder)
    assert (store.ingest(".").unchanged_files, len(logged(store))) == (1, 5)
    monkeypatch.setattr(os, "pread", None)  # and from then on, it is not even opened
    assert night().unchanged_files == 1


def test_a_change_shows_even_with_the_old_size_and_time(night, folder, store, new_store):
    write(folder / "a", ["Sie wartet auf Geld."])
    stamp = (folder / "a").stat().st_mtime_ns
    night()
    write(folder / "a", ["Sie wartet auf Post."])
    os.utime(folder / "a", ns=(stamp, stamp))
    night()
    assert counts(store) == counts(new_store(["Sie wartet auf Geld.", "Sie wartet auf Post."]))


def test_a_named_file_is_always_read(night, folder, store):
    write(folder / "a", sentences(0, 5))
    night()
    assert store.ingest(folder / "a").duplicates == 5


def test_undated_files_keep_their_nights_and_stay_forgotten(night, folder, store):
    for month in 1, 2, 3:
        write(folder / f"{month}.txt", sentences(10 * month, 10 * month + 10))
        night(f"2026-0{month}-10")
    assert store.forget(before="2026-03-01").removed == 20
    assert night("2026-03-11").unchanged_files == 3
    assert [row[1:3] for row in store.export(months=True) if row[0] == "month"] == [["2026-03", 10]]


def test_what_is_known_of_files_survives_a_rebuild_and_a_backup(night, folder, store, tmp_path):
    write(folder / "a", sentences(0, 5))
    night()
    store.rebuild()
    store.backup(tmp_path / "copy")
    assert Store(tmp_path / "copy").ingest(folder).unchanged_files == 1


def test_an_undone_batch_is_read_again(night, folder, store):
    write(folder / "a", sentences(0, 5))
    night("2026-01-01")
    write(folder / "b", sentences(5, 8))
    night("2062-01-02")
    assert store.forget(2).files == 1
    report = night("2026-01-02")
    assert (report.sentences, report.unchanged_files) == (3, 1)


def test_other_options_read_a_file_again(night, folder):
    write(folder / "a", [json.dumps({"meldung": text}) for text in sentences(0, 3)])
    assert night().sentences == 0
    assert night(text_field="meldung").sentences == 3


@pytest.mark.parametrize("by_name", [False, True])
@pytest.mark.parametrize(
    "whole",
    [
        WRAPPED.encode(),
        gzip.compress(WRAPPED.encode(), 0, mtime=0),
        "".join(["id;text\n", *(f"1;{text}\n" for text in sentences(0, 4))]).encode(),
        "".join(json.dumps({"text": text}) + "\n" for text in sentences(0, 4)).encode(),
    ],
    ids=["text", "gzip", "csv", "jsonl"],
)
@settings(max_examples=12)
@given(data=st.data())
def test_a_file_caught_half_written_ends_in_the_counts_of_the_whole(
    tmp_path_factory, new_store, whole, by_name, data
):
    file, store, fresh = tmp_path_factory.mktemp("feeds") / "news", new_store(), new_store()
    cuts = sorted(data.draw(st.lists(st.integers(0, len(whole)), min_size=1, max_size=4)))
    for cut in *cuts, len(whole):
        file.write_bytes(whole[:cut])
        store.ingest(file if by_name else file.parent, options=ReadOptions(date="2026-01-01"))
    fresh.ingest(file, options=ReadOptions(date="2026-01-01"))
    assert counts(store) == counts(fresh) != []
    assert store.verify().sound


def test_a_fragment_that_is_a_sentence_elsewhere_stays(night, folder, store):
    (folder / "a").write_text("Bauern warten auf Regen")
    night("2026-01-01")
    (folder / "b").write_text("Bauern warten auf Regen")
    night("2026-02-01")
    (folder / "a").write_text("Bauern warten auf Regenwasser")
    night("2026-03-01")
    assert [(date, text) for _, date, _, text, _ in logged(store)] == [
        ("2026-02-01", "Bauern warten auf Regen"),
        ("2026-03-01", "Bauern warten auf Regenwasser"),
    ]
    assert store.verify().sound


def test_a_growing_file_delivers_only_what_it_gained(night, folder, store, caplog):
    old = write_feed(folder / "a", sentences(0, 5), date="2026-01-01").read_text() + '{"text\n'
    (folder / "a").write_text(old)
    night()
    store.forget(before="2026-02-01")
    caplog.clear()
    (folder / "a").write_text(old + json.dumps({"text": "Sie wartet auf ihn."}) + "\n")
    night()
    assert ([delivery[3] for delivery in logged(store)], caplog.text) == (
        ["Sie wartet auf ihn."],
        "",
    )


@pytest.mark.parametrize(
    "name",
    "a.txt.part a.crdownload a.TMP a.tmp.gz a.tmp.1234 ~$a.txt #a# a.txt~ a.bak a.txt.bak1 "
    "a.txt.md5 a.txt.asc a.sha256 SHA256SUMS".split(),
)
def test_what_is_no_feed_is_passed_over_with_a_note(cli, folder, store, path, name):
    write(folder / name, sentences(0, 2))
    done = cli("ingest", folder, "--json", "--store", path)
    assert (done.status, f"{name}: passed over" in done.err) == (0, True)
    assert [json.loads(done.out)[key] for key in ("sentences", "ignored_files")] == [0, 1]
    assert store.ingest(folder / name).sentences == 2


def test_a_night_fails_if_nothing_new_can_be_read_but_only_that_night(cli, folder, path):
    write(folder / "a", sentences(0, 5))
    assert cli("ingest", folder, "--store", path).status == 0
    (folder / "b").write_bytes(b"%PDF-1.7\n")
    done = cli("ingest", folder, "--store", path)
    assert (done.status, "Nothing new" in done.err) == (1, True)
    assert cli("ingest", folder, "--store", path).status == 0


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("wrap", [lambda rows: rows, lambda rows: {"articles": rows}])
def test_a_json_array_that_grows_delivers_only_its_new_members(folder, store, night, indent, wrap):
    rows = [{"text": text, "date": f"2026-0{n + 1}-01"} for n, text in enumerate(sentences(0, 3))]
    (folder / "a.json").write_text(json.dumps(wrap(rows[:2]), indent=indent) + "\n")
    night()
    store.forget(before="2026-02-01")
    (folder / "a.json").write_text(json.dumps(wrap(rows), indent=indent) + "\n")
    report = night()
    assert (report.sentences, report.duplicates, store.stats()["sentences"]) == (1, 0, 2)


def test_a_named_field_may_occur_only_in_files_of_earlier_nights(folder, night):
    first, second = sentences(0, 2)
    write(folder / "1.jsonl", [json.dumps({"text": first, "tag": "2026-01-01"})])
    night(date_field="tag")
    write(folder / "2.jsonl", [json.dumps({"text": second})])
    assert night(date_field="tag").sentences == 1
