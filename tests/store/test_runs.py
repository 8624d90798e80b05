"""A pile of runs holds the sum of all that was added, at any stage of its merging."""

import random
from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ppstream.store import runs
from ppstream.store.environment import open_environment
from ppstream.store.generation import new_folder
from ppstream.store.rows import Rows, Run, indexed, packed
from ppstream.store.runs import Pile

KEYS = st.binary(min_size=1, max_size=3) | st.builds(
    bytes.__add__, st.sampled_from([b"long key", b"x" * 300]), st.binary(max_size=200)
)
COUNTS = st.tuples(*[st.integers(-2, 2) | st.integers(-(2**50), 2**50)] * 4)
NO_ROW = 0, 0, 0, 0


@pytest.fixture(scope="module")
def new_file(tmp_path_factory):
    return lambda: open_environment(new_folder(tmp_path_factory.mktemp("runs")), durable=False)


def add(file, rows):
    file.write(lambda each: Pile(each, "test").add(list(packed(sorted(rows.items())))))


def many_rows(seed, size):
    dice = random.Random(seed)
    return {
        b"shared %d" % dice.randrange(50_000): (dice.randint(-1, 1), 0, 0, 0) for _ in range(size)
    }


def records(file):
    with file.reading() as transaction:
        return Pile(transaction, "test")._records()


@settings(max_examples=40)
@given(
    commits=st.lists(
        st.dictionaries(KEYS, COUNTS, max_size=40)
        | st.builds(many_rows, st.integers(0, 99), st.sampled_from([3_000, 20_000])),
        max_size=12,
    ),
    step=st.sampled_from([1, 60_000, 1 << 20]),
    small=st.sampled_from([1, 30_000]),
    prefix=st.sampled_from([b"", b"l", b"long key", b"shared 12", b"\xff"]),
)
def test_it_reads_as_the_sum_of_its_commits(new_file, commits, step, small, prefix):
    file, sums = new_file(), defaultdict(lambda: NO_ROW)

    def check():
        expected = sorted((k, row) for k, row in sums.items() if any(row) and k.startswith(prefix))
        with file.reading() as transaction:
            pile = Pile(transaction, "test")
            assert list(pile.scan(prefix)) == expected
            assert list(pile.blocks(prefix)) == list(packed(expected))
            assert all(pile.get(key) == row for key, row in sums.items())
            assert pile.rows.first_counts([*sums]) == [row[0] for row in sums.values()]
            assert pile.get(b"never added") == NO_ROW

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runs, "_LARGEST_STEP", step)
        patch.setattr(runs, "_SMALL_RUN", small)
        for rows in commits:
            add(file, rows)
            for key, row in rows.items():
                sums[key] = tuple(map(sum, zip(sums[key], row, strict=True)))
            check()
        while file.write(lambda each: Pile(each, "test").merge(whole=True)):
            check()
    assert len(left := records(file)) <= 1
    with file.reading() as transaction:  # no block of a merged run is left behind
        assert {key[1:11] for key in transaction.keys(b"M")} == {each.id for each in left}


def test_a_row_is_written_a_few_times_and_the_runs_stay_few(new_file, monkeypatch):
    file, sizes, extended = new_file(), [], Pile._extended

    def noting(self, record, last_keys, blocks, is_small):
        sizes.append(runs._size(blocks))
        return extended(self, record, last_keys, blocks, is_small)

    monkeypatch.setattr(Pile, "_extended", noting)
    most = 0
    for commit in range(300):
        add(file, {b"%d %d" % (row, commit): (1,) for row in range(100)})
        most = max(most, len(records(file)))
    assert sum(sizes) < 6 * sum(each.size for each in records(file))
    assert most <= 15


def test_a_snapshot_keeps_its_rows_while_their_runs_are_merged_away(new_file, monkeypatch):
    monkeypatch.setattr(runs, "_SMALL_RUN", 1)
    file, rows = new_file(), many_rows(0, 20_000)
    add(file, rows)
    with file.reading() as transaction:
        pile = Pile(transaction, "test")
        for seed in range(1, 9):
            add(file, many_rows(seed, 20_000))
            assert all(pile.get(key) == row for key, row in rows.items())


def test_rows_refuse_to_be_read_after_their_snapshot(new_file):
    add(file := new_file(), many_rows(0, 100))
    with file.reading() as transaction:
        rows = Pile(transaction, "test").rows
        next(begun := rows.scan(b"shared"))
    for read in lambda: rows.get(b"a"), lambda: next(begun):
        with pytest.raises(ValueError, match="has ended"):
            read()


@given(st.binary(max_size=3000))
def test_no_bytes_crash_the_decoder(noise):
    rows = Rows([Run(None, [b"\xff"])], [b""], lambda *_: indexed(noise))
    assert len(list(rows.scan(b""))) <= len(noise) and len(rows.get(b"a")) == 4
