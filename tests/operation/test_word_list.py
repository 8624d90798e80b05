"""The user's own words."""

import pytest
from operation.kit import counts

from ppstream import InputError, ReadOptions, Store

WORDS = """# Our beat
noun Blubb: Blubbs, Blubbse   # a new word
verb zwirbseln: zwirbselt, gezwirbselt
organisation Bauern für Regen
location Hinterblubb
person Quax: Quaxens
whole Gartenhaus
"""
TEXTS = [
    "Sie zwirbselt mit den Blubbs.",
    "Sie hofft auf Riesenblubbse.",
    "Sie spendet an Bauern für Regen.",
    "Sie erzählt von Hinterblubb.",
    "Sie schläft im Gartenhaus.",
]


def objects(store, text):
    return [tuple(pp.decision.question.object) for pp in store.annotate(text)]


def test_the_list_decides_lemmas_names_and_compounds(store):
    store.set_word_list(WORDS)
    assert [objects(store, text) for text in TEXTS] == [
        [("Blubb",)],
        [("Riesenblubb", "Blubb")],
        [("Bauern für Regen", "<organisation>")],
        [("Hinterblubb", "<location>")],
        [("Gartenhaus",)],
    ]
    reading = store.query("gezwirbselt", "Blubbse", "mit", "Quaxens").as_dict()["reading"]
    assert list(reading.values()) == ["zwirbseln", ("Blubb",), "mit", ("Quax", "<person>")]


def test_a_new_list_recounts_and_an_empty_one_undoes_that(new_store, store):
    late = new_store(TEXTS)
    without = counts(late)
    late.set_word_list(WORDS)
    store.set_word_list(WORDS)
    store.ingest_texts(TEXTS)
    assert counts(late) == counts(store) != without
    assert late.verify().sound and late.examples("zwirbseln", "mit", "Blubb")
    late.set_word_list("")
    assert counts(late) == without


def test_the_list_goes_with_its_store(new_store, tmp_path):
    store = new_store(TEXTS[:2], TEXTS[2:])
    store.set_word_list(WORDS)
    store.forget(2)
    store.rebuild()
    store.backup(tmp_path / "backup")
    Store(tmp_path / "merged").merge(store.path)
    for copy in store, Store(tmp_path / "backup"), Store(tmp_path / "merged"):
        assert copy.word_list() == WORDS and copy.verify().sound


def test_a_running_ingest_takes_up_a_new_list(store):
    def feed():
        yield TEXTS[0]
        Store(store.path).set_word_list(WORDS)
        yield TEXTS[1]

    store.ingest_texts(feed())
    assert store.verify().sound and ["noun", "Blubb", 2] in [row[:3] for row in store.export()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_command_reads_a_list_as_editors_save_it(cli, path, tmp_path, encoding):
    (tmp_path / "words.txt").write_bytes(WORDS.replace("\n", "\r\n").encode(encoding))
    cli("store", "words", tmp_path / "words.txt", "--store", path)
    assert Store(path).word_list() == WORDS
    assert cli("store", "words", "--store", path).out == WORDS
    cli("store", "words", "--clear", "--store", path)
    assert Store(path).word_list() == ""


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Blubb: Blubbs", "start it with one of"),
        ("noun Blubb, Blubbs", "then a colon"),
        ("noun", "write the lemma"),
        ("noun <person>", "write the lemma"),
        ("noun großer Blubb", "only a name"),
        ("noun Blubber: Blubbs", "a form of the noun Blubb already"),
    ],
)
def test_a_faulty_line_is_named_and_changes_nothing(store, line, cause):
    store.set_word_list(WORDS)
    with pytest.raises(InputError, match=f"Line 8 .*{cause}"):
        store.set_word_list(WORDS + line)
    assert store.word_list() == WORDS


def test_given_lemmas_serve_where_the_dictionary_has_none(store, tmp_path):
    tokens = ["Sie\tPPER\tsie", "hofft\tVVFIN\tfalsch", "auf\tAPPR\tauf", "Blubbse\tNN\tBlubb"]
    (tmp_path / "a.vrt").write_text("\n".join(["<s>", *tokens, "</s>"]))
    store.ingest(tmp_path / "a.vrt", options=ReadOptions("vrt"))
    assert ["verb-triple", "hoffen", "auf", "Blubb", 1, 0] in list(store.export())
