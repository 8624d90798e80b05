"""Whatever has happened to a store, it equals a fresh one of the deliveries that are left."""

from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from operation.kit import counts, sentences

from ppstream.store import runs

POOL = sentences(0, 400)


class Delivery(NamedTuple):
    texts: list[str]
    source: str
    date: str


SOURCES, DATES = st.sampled_from("abc"), st.sampled_from([f"2024-0{n}-01" for n in range(1, 5)])
STRETCHES = st.builds(
    lambda at, size: POOL[at : at + size], st.integers(0, 399), st.integers(1, 300)
)
DELIVERIES = st.builds(Delivery, STRETCHES, SOURCES, DATES)
STEPS = st.one_of(
    st.tuples(st.just("ingest"), DELIVERIES),
    st.tuples(st.just("merge"), st.lists(DELIVERIES, min_size=1, max_size=3)),
    st.tuples(st.just("batch"), st.integers(0, 9)),
    st.tuples(st.just("source"), SOURCES),
    st.tuples(st.just("before"), DATES),
)


@settings(max_examples=25)
@given(first=DELIVERIES, steps=st.lists(STEPS, min_size=3, max_size=8))
def test_any_order_of_ingest_merge_and_forget_equals_a_fresh_store(new_store, first, steps):
    def filled(store, deliveries):
        for texts, source, date in deliveries:
            store.ingest_texts(texts, source=source, date=date)
        return store

    with pytest.MonkeyPatch.context() as patch:
        for name, value in ("_FAN_IN", 2), ("_LARGEST_STEP", 1), ("_SMALL_RUN", 2000):
            patch.setattr(runs, name, value)
        store, left = filled(new_store(), [first]), [first]
        for step, what in steps:
            if step == "ingest":
                filled(store, [what])
                left.append(what)
            elif step == "merge":
                store.merge(filled(new_store(), what).path)
                left += what
            elif step == "batch" and left:
                store.forget(store.log()[what % len(left)].number)
                del left[what % len(left)]
            elif step == "source" and what in [each.source for each in left]:
                store.forget(source=what)
                left = [each for each in left if each.source != what]
            elif step == "before":
                store.forget(before=what)
                left = [each for each in left if each.date >= what]
    fresh = filled(new_store([]), left)
    assert counts(store) == counts(fresh)
    assert (store.lexicon(), store.sources()) == (fresh.lexicon(), fresh.sources())
    assert store.verify().sound
