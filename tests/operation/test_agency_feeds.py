"""One agency sentence is one sentence, however a paper dresses or wraps it."""

import textwrap

from hypothesis import given
from hypothesis import strategies as st
from operation.kit import counts, logged, write_feed

from ppstream.pipeline.intake import Intake
from ppstream.pipeline.report import Report
from ppstream.pipeline.workers import Workers
from ppstream.store.directory import Directory
from ppstream.store.log import Passage, Sentence, fingerprint

NEWS = "Der Hafen hofft auf Geld vom Bund."
COPIES = [f"Emden (dpa) - {NEWS}", NEWS, f"Von Eva Muster, dpa\nEMDEN. {NEWS} (mak/dpa)"]


def test_it_counts_once_and_stays_until_its_last_copy_is_forgotten(new_store):
    store, plain = new_store(*([copy] for copy in COPIES)), new_store([NEWS])
    assert [(each.sentences, each.duplicates) for each in store.log()] == [(1, 0), (0, 1), (0, 1)]
    for batch in 1, 2:
        assert counts(store) == counts(plain)
        assert store.forget(batch).kept == 1
    assert store.forget(3).removed == 1
    assert store.verify().sound


def test_a_sentence_that_was_logged_with_its_dateline(new_store, tmp_path):
    """As earlier releases did."""
    store, texts = new_store([]), [COPIES[0], "Von Eva Muster, dpa"]
    directory = Directory(store.path)
    batch = directory.write(lambda writer: writer.batches.begin(["old"])).number
    passage = Passage(batch, None, "old", [Sentence(fingerprint(text), text) for text in texts])
    Intake(directory, Report()).run([passage], Workers())
    store.rebuild()

    def words(store):
        return [row for row in counts(store) if row[0] != "corpus"]

    assert [delivery[3] for delivery in logged(store)] == texts
    assert words(store) == words(new_store([NEWS]))
    assert store.verify().sound
    again = store.ingest(write_feed(tmp_path / "feed.jsonl", texts))
    assert (again.sentences, again.duplicates) == (0, 2)
    assert store.forget(batch).kept == store.forget(again.batch).removed == 2
    assert store.verify().sound


OPENING = "Emden (dpa) - Der Hafen hofft seit Jahren auf Geld, das ihm der Bund versprochen hat."
BODY = [
    "Die Lotsen warten seit dem Herbst - und das trotz aller Zusagen - auf neue Boote.",
    "Zwei Parteien – SPD und Grüne – wollen am 3. Mai über den US-amerikanischen Plan beraten.",
    "Das Land zahlt 30 Mio. Euro - Bremen nichts.",
    "Viele Reeder zweifeln.",
    "Hafenchefin Eva Muster nannte Kräne, Gleise und Straßen.",
    '"Wir brauchen Klarheit", sagte Dr. Weber (SPD) dem Sender.',
    "Kommt das Geld noch vor Weihnachten?",
    "The harbour has been waiting - as I told Mr Smith in London - for years.",
    "Le port attend depuis des années une réponse de Berlin à sa demande.",
    "Порт уже много лет ждёт денег от правительства Германии.",
]


@given(
    body=st.lists(st.sampled_from(BODY), max_size=8),
    credit=st.sampled_from(["", " (dpa)", " (APA, 3.5.2016)"]),
    width=st.integers(14, 90) | st.integers(14, 200),
)
def test_wrapping_changes_nothing_in_the_store(new_store, body, credit, width):
    text = " ".join([OPENING, *body]) + credit
    plain, wrapped = (
        new_store([text]),
        new_store([textwrap.fill(text, width, break_long_words=False)]),
    )
    assert logged(wrapped) == logged(plain)
    assert counts(wrapped) == counts(plain)
    assert wrapped.log()[0].skipped == plain.log()[0].skipped
