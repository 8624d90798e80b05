"""A tally holds what a plain Counter does, and its rows are found again by their keys."""

import struct
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ppstream.analysis.words import lexeme_of
from ppstream.pipeline.ledger import Ledger
from ppstream.store import tables
from ppstream.store.counts import stored_key
from ppstream.store.rows import Rows, Run, indexed, packed
from ppstream.store.tally import Tally

MAX_KEY = 505  # bytes
NO_ROW = 0, 0, 0, 0
TABLES = st.sampled_from([tables.NOUNS, tables.OBJECTS, tables.DECIDED, tables.ASSOCIATIONS])
# Words that begin alike, with characters on both sides of a tab's neighbours, and some long ones
WORDS = (
    st.sampled_from(["a", "a b", "a-b", "ab", "<all>"])
    | st.text("ab ä😀", min_size=1, max_size=3)
    | st.builds(str.__mul__, st.sampled_from("xä"), st.sampled_from([125, 251, 252, 504, 600]))
)


def changes(longest_key):
    """Each is a table, a key, a column and an amount."""
    keys = st.lists(WORDS, min_size=1, max_size=longest_key).map(tuple)
    amounts = st.integers(-2, 2) | st.integers(-(2**22), 2**22)
    one = TABLES.flatmap(
        lambda table: st.tuples(st.just(table), keys, st.integers(0, table.width - 1), amounts)
    )
    return st.lists(one, max_size=25).map(lambda some: some + some[::3])


def add(tally, some):
    for table, key, column, amount in some:
        tally.add(table, key, table.row(**{table.row._fields[column]: amount}))
    return tally


def add_all(tally, some):
    records = []
    for table, key, column, amount in some:
        first, second, third = [*map(tally.number, key), 0, 0][:3]
        first |= ord(table.letter) << 24
        records.append(struct.pack("<IIIi", first, second, third, amount * 4 + column))
    tally.add_all(b"".join(records))
    return tally


def expected(*signed):
    """The rows in the order of their stored keys"""
    counter = Counter()
    for sign, some in signed:
        for table, key, column, amount in some:
            counter[stored_key(table, key), column] += sign * amount
    keys = {key for (key, _), count in counter.items() if count and len(key) <= MAX_KEY}
    return [(key, tuple(counter[key, column] for column in range(4))) for key in sorted(keys)]


def rows_of(blocks):
    blocks = list(blocks)
    searchable = [indexed(rows) for _, rows in blocks]
    run = Run(None, [last_key for last_key, _ in blocks])
    return Rows([run], [b""], lambda _, number: searchable[number])


def held(tally):
    return list(rows_of(tally.blocks()).scan(b""))


@given(changes(4), changes(3))
def test_changes_add_up_one_by_one_and_together(single, together):
    tally = add_all(add(Tally(), single), together)
    assert held(tally) == expected((1, single), (1, together))
    assert len(tally) == len({(table, key) for table, key, *_ in single + together})


@given(st.lists(st.tuples(st.sampled_from([1, -1]), changes(4)), max_size=4))
def test_tallies_merge_with_either_sign(signed):
    tally = Tally()
    for sign, some in signed:
        tally.merge(add(Tally(), some).packed(), sign)
        tally.blocks()  # which must leave it as it is
    assert held(tally) == expected(*signed)
    tally.merge(tally.packed(), -1)
    assert held(tally) == []


def test_a_large_tally_keeps_its_rows_in_order():
    some = [
        (tables.NOUN_TRIPLES, (f"w{n % 701}", f"w{n % 13}", f"w{n % 40_009}"), n % 2, n % 5 - 1)
        for n in range(60_000)
    ]
    tally = add_all(add(Tally(), some[:5_000]), some[5_000:])
    blocks = list(tally.blocks())
    assert len(blocks) > 3
    assert blocks == list(packed(expected((1, some))))


@pytest.mark.parametrize("key", [("x" * 504,), ("x" * 500, "y", "z"), ("ä" * 251, "y")])
def test_only_a_key_that_is_too_long_is_left_out(key):
    longer = *key[:-1], key[-1] + "y"
    tally = add(Tally(), [(tables.NOUNS, each, 0, 1) for each in (key, longer, (*key, "z"))])
    assert len(stored_key(tables.NOUNS, key)) == MAX_KEY
    assert held(tally) == [(stored_key(tables.NOUNS, key), (1, 0, 0, 0))]


def test_a_word_with_a_tab_is_refused():
    with pytest.raises(ValueError, match="tab"):
        add(Tally(), [(tables.NOUNS, ("a\tb",), 0, 1)]).blocks()


# A row notes at most 255 bytes that it shares with the one before, and blocks are told by eight.
PREFIXES = st.sampled_from([0, 1, 7, 8, 9, 254, 255, 256, 300, MAX_KEY - 4]).map(b"x".__mul__)
ENDINGS = st.lists(st.sampled_from(b"\0xy\xff"), min_size=1, max_size=4).map(bytes)
KEYS = st.builds(bytes.__add__, PREFIXES, ENDINGS)


def check_look_ups(keys, others):
    counts = {key: (number, -number, 0, 1) for number, key in enumerate(sorted(keys), 1)}
    rows = rows_of(packed(counts.items()))
    near = [each for key in keys for each in (key[:-1], key + b"\0", key + b"x", b"y" + key[1:])]
    asked = [*keys, *others, *near]
    assert [rows.get(key) for key in asked] == [counts.get(key, NO_ROW) for key in asked]
    assert rows.first_counts(asked) == [counts.get(key, NO_ROW)[0] for key in asked]


@given(st.sets(KEYS, max_size=80), st.lists(KEYS, max_size=20))
def test_exactly_the_packed_keys_are_found(keys, others):
    check_look_ups(keys, others)


@pytest.mark.parametrize("shared", [3, 254, 255, 256, 490])
def test_exactly_the_packed_keys_are_found_among_many_that_begin_alike(shared):
    """So many fill several blocks, and absent keys meet the slots of present ones."""
    keys = [b"x" * shared + b"%d" % number for number in range(20_000)]
    check_look_ups(keys[::2], keys[1::2])


@pytest.mark.parametrize("is_interrupted", [False, True])
def test_a_ledger_keeps_what_it_notes_while_another_thread_has_the_word(is_interrupted):
    word, whole, ledger = lexeme_of("verb", "warten"), Ledger(), Ledger()
    account = whole.account(word)
    account.occurrences, account.chances = 1, 2
    ledger.account(word).occurrences += 1
    if is_interrupted:
        Ledger().account(word)
    ledger.account(word).chances += 2
    assert ledger.close().packed() == whole.close().packed()
