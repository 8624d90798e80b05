"""Text that names no source is known by its path from the input that was named."""

import tarfile
from pathlib import Path

import pytest
from operation.kit import contents, logged, write_feed

from ppstream import InputError, Slice, Store

TEXTS = [f"Sie warten auf {number} Züge." for number in range(2, 14)]


@pytest.fixture
def file(tmp_path, monkeypatch):
    (tmp_path / "anna/feeds/2024").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "anna/feeds")
    return write_feed(tmp_path / "anna/feeds/2024/taz.txt", TEXTS)


@pytest.mark.parametrize(
    ("named", "source"),
    [
        ("{home}/feeds", "feeds/2024/taz.txt"),
        ("{home}/feeds/", "feeds/2024/taz.txt"),
        ("{home}/feeds/2024/taz.txt", "taz.txt"),
        ("../../anna/feeds", "feeds/2024/taz.txt"),
        ("2024/../2024/taz.txt", "taz.txt"),
        ("..", "feeds/2024/taz.txt"),
        ("2024/taz.txt", "2024/taz.txt"),
        (".", "./2024/taz.txt"),
    ],
)
def test_the_source_begins_at_the_input(store, file, named, source):
    store.ingest(named.format(home=file.parents[2]))
    assert store.sources() == {source: 12}


def test_so_does_that_of_a_named_stream(store, file):
    with file.open("rb") as stream:
        store.ingest(stream)
    assert store.sources() == {"taz.txt": 12}


def test_a_records_own_source_stays_whole(store, file):
    store.ingest(write_feed(file, TEXTS, source="/dpa/inland").parent)
    assert store.sources() == {"/dpa/inland": 12}


def test_a_skip_still_says_where_the_file_is(store, file, caplog):
    file.write_text(file.read_text() + '{"text\n')
    store.ingest(file.parent)
    assert f"{file}:13" in caplog.text


@pytest.mark.parametrize(
    "command",
    ["lexicon", "examples warten auf --json", "store log --sources"],
)
def test_no_output_has_the_folders_before_it(cli, store, path, file, command):
    store.ingest(file.parents[1])
    out = cli(*command.split(), "--store", path).out
    assert ("feeds/2024/taz.txt" in out, "anna" in out) == (True, False)


@pytest.mark.parametrize("wanted", ["taz.txt", "ta*", "*/taz.txt", "*/2024/*", "{file}"])
def test_the_short_and_the_whole_path_select_it(store, path, file, tmp_path, wanted):
    store.ingest(file)
    store.ingest_texts(["Sie warten auf Post."])
    merged, wanted = Store(tmp_path / "merged"), wanted.format(file=file)
    merged.merge(path)
    store.rebuild()
    for each in store, merged:
        assert len(each.examples("warten", "auf", within=Slice(wanted), limit=20)) == 12
        assert each.forget(source=wanted).removed == 12
        assert not any(b"anna" in data for data in contents(each.path).values())


def test_the_whole_path_tells_two_files_of_one_name_apart(store, file, tmp_path):
    store.ingest(file, write_feed(tmp_path / "taz.txt", ["Sie warten auf Post."]))
    assert store.sources() == {"taz.txt": 13}
    assert len(store.examples("warten", "auf", within=Slice(str(tmp_path / "taz.txt")))) == 1
    assert store.forget(source=str(file)).removed == 12
    with pytest.raises(InputError):
        store.forget(source=str(file))


@pytest.mark.parametrize("upgraded", [False, True])
def test_format_2s_whole_paths_are_shortened(tmp_path, upgraded):
    """test_rotation.py says what is in this store. Its input was /tmp/feeds."""
    with tarfile.open(Path(__file__).with_name("format-2-feeds.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    store = Store(tmp_path / "store")
    if upgraded:
        store.rebuild()
    assert {each[2] for each in logged(store)} == {"agentur", "feeds/cut.txt", "feeds/half.txt"}
    for wanted in "feeds/half.txt", "/tmp/feeds/half.txt", "*/feeds/h*":
        (example,) = store.examples("warten", "auf", within=Slice(wanted))
        assert example.source == "feeds/half.txt"
    assert store.forget(source="/tmp/feeds/half.txt").removed == 1
