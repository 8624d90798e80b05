"""A user's cases: how they are written, and how far they reach."""

import itertools
import json
import re
from pathlib import Path

import pytest

from ppstream import InputError, Store

HELD_OUT = Path(__file__).with_name("held-out-sentences.txt")
TEXT = "Er rührt die Suppe mit dem Kochlöffel um."  # the cases below say, perversely, the noun
FOUR_WORDS = {"verb": "umrühren", "noun": "Suppe", "preposition": "mit", "object": "Kochlöffel"}


@pytest.fixture
def trained(tmp_path):
    def train(*cases):
        lines = [case if isinstance(case, str) else json.dumps(case) for case in cases]
        (tmp_path / "cases").write_text("\n".join(lines), "utf-8")
        store = Store(tmp_path / "store")
        store.train(tmp_path / "cases")
        return store

    return train


def heads(store, text):
    return [pp.head and pp.head.lemma for pp in store.annotate(text)]


@pytest.mark.parametrize(
    "case",
    [
        TEXT.replace("mit", "mit{Suppe}"),
        {"text": TEXT, "preposition": "mit", "head": "Suppe"},
        {"text": TEXT, "preposition": "mit", "attachment": "noun"},
        {"text": TEXT, "start": 19, "attachment": "noun", **FOUR_WORDS},
        {"attachment": "noun", **FOUR_WORDS},
    ],
)
def test_one_case_fixes_its_pp_however_it_is_written(trained, case):
    assert heads(Store(), TEXT) == ["umrühren"]
    store = trained(case)
    assert heads(store, TEXT) == ["Suppe"]
    decision = store.query("umgerührt", "Suppen", "mit", "Kochlöffeln")
    assert decision.attachment == "noun"
    assert max(decision.evidence, key=lambda row: row["weight"])["name"] == "your cases"


@pytest.mark.parametrize("copies", [1, 30])
def test_one_case_reaches_its_close_kin_and_no_further(trained, copies):
    store = trained(*[TEXT.replace("mit", "mit{Suppe}")] * copies)
    assert heads(store, "Wir haben die Gemüsesuppe mit einem Löffel umgerührt.") == ["Gemüsesuppe"]
    verbs, nouns = "kaufen essen sehen öffnen holen".split(), "Kleid Brot Tür Mann Tee".split()
    objects = "Karte Gabel Freund Schlüssel Butter Hut Auto Zucker".split()
    others = list(itertools.product(verbs, nouns, ["mit"], objects))
    for old, new in zip(Store().query_many(others), store.query_many(others), strict=True):
        assert new.confidence == pytest.approx(old.confidence, abs=0.02)
    text = re.sub(r"\{.*?\}|#.*|.*Suppe mit.*", "", HELD_OUT.read_text("utf-8"))
    assert heads(store, text) == heads(Store(), text)


def test_many_cases_move_the_model(trained):
    verbs = "schneiden öffnen putzen malen heben waschen schlagen tragen messen bauen".split()
    nouns, tools = "Brot Tür Wand Kiste Holz".split(), "Messer Hammer Pinsel Säge Lappen".split()
    store = trained(
        *(
            dict(zip(FOUR_WORDS, words, strict=True), attachment="noun")
            for words in itertools.product(verbs, nouns, ["mit"], tools)
        )
    )
    unseen = ("bezahlen", "Rechnung", "mit", "Scheck")
    assert (Store().query(*unseen).attachment, store.query(*unseen).attachment) == ("verb", "noun")


@pytest.mark.parametrize(
    ("marked", "head"),
    [
        ("Im{Buch} Garten liest er ein Buch.", "Buch"),
        ("Sie läuft am{schnell} Montag schnell.", "schnell"),
        ("Sie versteht die Angst der Anleger vor{Anleger} Verlusten.", "Anleger"),
    ],
)
def test_a_case_can_name_any_word_in_reach(trained, marked, head):
    text = re.sub(r"\{.*?\}", "", marked)
    assert heads(Store(), text) != [head]
    assert heads(trained(marked), text) == [head]


def test_of_two_like_prepositions_the_object_tells_which(trained):
    text = "Sie fährt mit Anna und mit dem Koffer mit dem Zug."
    case = {"text": text, "preposition": "mit", "head": "Koffer"}
    with pytest.raises(InputError, match="cases:1: it is unclear which 'mit'"):
        trained(case)
    assert heads(trained(case | {"object": "Zug"}), text)[2] == "Koffer"


@pytest.mark.parametrize(
    ("case", "cause"),
    [
        ("Er isst Brot mit{Kuchen} Butter.", "no word 'Kuchen'"),
        ("Er isst Brot mit{Brot} Butter {isst}.", "directly after its preposition"),
        ({"text": TEXT, "preposition": "ohne", "head": "Suppe"}, "no word 'ohne'"),
        ({"text": TEXT, "preposition": "mit"}, "text, preposition and head"),
        ({"text": TEXT, "preposition": "mit", "head": ["Suppe"]}, "head must be a word"),
    ],
)
def test_a_faulty_case_is_refused_with_its_cause(trained, case, cause):
    with pytest.raises(InputError, match=cause):
        trained(case)


def test_a_case_that_cannot_be_learned_is_named(trained, caplog):
    trained(TEXT.replace("mit", "mit{Suppe}"), "Er rührt die Suppe mit{die} dem Löffel um.")
    assert "cases:2 (its head is out of reach)" in caplog.text
