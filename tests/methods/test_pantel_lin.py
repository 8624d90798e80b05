"""Pantel and Lin's scores and thesaurus, with numbers that can be checked by hand."""

from math import log

import pytest
from methods.rows import Rows
from scipy import sparse

from ppstream.analysis.language import load_language
from ppstream.methods.decision import Question
from ppstream.methods.pantel_lin import (
    WHOLE,
    Instance,
    PantelLin,
    extract,
    final_score,
    own_weight,
)
from ppstream.refinement import attachments, thesaurus
from ppstream.store.tables import Shares
from ppstream.store.tally import Tally

CASES = {
    "verb <all> <all> <all>": 599,
    "verb <all> with <all>": 99.5,
    "verb <all> with fork": 4.9,
    "verb <all> <all> fork": 9,
    "verb eat with <all>": 19.95,
    "verb eat with fork": 2.5,
    "verb eat with spoon": 4,
    "noun <all> <all> <all>": 400,
    "noun <all> with <all>": 49.5,
}
ROWS = {f"attachment {key}": (number * WHOLE, 0, 0) for key, number in CASES.items()} | {
    "occurrence verb <all>": (1999,),
    "occurrence noun <all>": (4999,),
    "occurrence verb eat": (99,),
    "occurrence noun salad": (99,),
    "similarity noun fork spoon": (3000,),
    "similarity noun fork rake": (2000,),
    "similarity verb eat cook": (3000,),
    "similarity verb eat drink": (2000,),
    "collocation object cook salad": (1,),
}


MODEL = PantelLin(Rows(ROWS), load_language("en"))
EAT = Question("eat", ("salad",), "with", ("fork",))


def test_the_papers_worked_example():
    f = own_weight(2.97, 0)
    assert f == pytest.approx(0.914, abs=0.0005)
    assert final_score(f, -3.47, -2.92) == pytest.approx(-3.42, abs=0.005)
    assert final_score(f, -4.77, -4.87) == pytest.approx(-4.78, abs=0.005)


def test_the_score_is_a_sum_of_four_logarithms():
    terms = (100 / 1000, 3.5 / 1000, 20 / 100, 5 / 10)
    assert MODEL.probabilities("verb", "eat", "with", "fork") == pytest.approx(terms)
    assert MODEL.score("verb", "eat", "with", "fork") == pytest.approx(sum(map(log, terms)))


@pytest.mark.parametrize(
    "model",
    [
        PantelLin(Rows(ROWS), load_language("de")),
        PantelLin(Rows(ROWS), load_language("en"), re_estimated=False),
    ],
)
def test_in_german_and_in_re_estimation_each_side_is_its_own_whole(model):
    p_p, *_ = model.probabilities("verb", "eat", "with", "fork")
    assert p_p == 100 / 600


def test_similar_words_count_only_if_seen_in_the_slot():
    noun, verb = MODEL.decide(EAT).evidence
    assert verb["similar_words"] == ["spoon"]  # no one ate with a rake
    assert verb["similar_score"] == MODEL.score("verb", "eat", "with", "spoon")
    assert (noun["similar_words"], noun["similar_score"]) == ([], noun["score"])
    _, verb = MODEL.decide(Question("eat", ("salad",), "with", ("hand",))).evidence
    assert verb["similar_words"] == ["cook"]  # no one drank a salad


def test_only_the_best_k_similar_words_are_averaged(monkeypatch):
    model = PantelLin(Rows(ROWS), load_language("en"))
    monkeypatch.setattr(model, "score", lambda side, w, p, n2: -len(w))
    assert model.similar_score("verb", "eat", ["a", "cccc", "bb"], "with", "hand") == (
        -1.5,
        ["a", "bb"],
    )


def test_eat_salad_with_fork_attaches_to_the_verb():
    decision = MODEL.decide(EAT)
    assert (decision.attachment, decision.level) == ("verb", "triple")
    assert "S(eat) = 0.900 × " in decision.reason  # 2.7 / 3
    assert MODEL.decide(Question("eat", ("salad",), "of")).attachment == "noun"


@pytest.mark.parametrize("object", [("fork",), ()])
def test_re_estimated_shares_add_up_to_one(object):
    noun, verb = MODEL.shares(Instance((("noun", ("salad",)), ("verb", ("eat",))), "with", object))
    assert noun < verb
    assert noun + verb == pytest.approx(1)


@pytest.mark.parametrize(
    ("sentence", "sites"),
    [
        ("They ate with a fork.", ["eat"]),
        ("The salad with cheese was good.", ["salad"]),
        ("They ate the salad with a fork.", ["salad", "eat"]),
        ("They ate a bowl of soup with a spoon.", ["soup", "bowl", "eat"]),
    ],
)
def test_attachment_sites(sentence, sites):
    (case,) = extract(load_language("en").analyse(sentence), load_language("en"))
    assert [keys[0] for _, keys in case.sites] == sites


def test_each_of_k_sites_gets_a_kth():
    class Recorder(Tally):
        def add(self, table, key, change):
            added.append((key, change))

    added = []
    analysis = load_language("en").analyse("They ate a bowl of soup with a spoon.")
    attachments.collect([analysis], load_language("en"), Recorder())
    assert (("verb", "eat", "with", "spoon"), Shares(shared=WHOLE // 3)) in added


def test_a_feature_weighs_its_mutual_information():
    counts = sparse.csr_array([[3.0, 1.0], [3.0, 1.0], [0.0, 4.0]])
    weights = thesaurus.information(counts).toarray()
    assert weights[0].tolist() == pytest.approx([log(3 * 12 / (4 * 6)), 0])


def test_similarity_is_the_share_of_information_in_common():
    weights = sparse.csr_array([[2.0, 1.0, 0.0], [3.0, 0.0, 4.0]])
    assert list(thesaurus.neighbours(weights)) == [(0, 1, 5 / 10), (1, 0, 5 / 10)]
