"""Every PP's head, by the shipped model."""

import math
from pathlib import Path

import pytest
import torch
from hypothesis import given
from ppstream.methods.combined.choices import Chooser

from ppstream import Store
from ppstream.methods.combined.base import evidence_for
from ppstream.methods.combined.clues import Clues
from ppstream.methods.combined.network import Network, network_path
from ppstream.methods.combined.shipped import DATA
from ppstream.methods.combined.vectors import UNKNOWN, shipped_vectors
from ppstream.methods.decision import Question
from ppstream.methods.sources import Sources
from scripts.shipped import network as fitting
from scripts.shipped.lessons import Arrays, Lesson
from scripts.shipped.student import Student, batches
from scripts.teacher.labels import WRITTEN

HELD_OUT = Path(__file__).with_name("held-out-sentences.txt")


@pytest.fixture(scope="module")
def fresh():
    return Store()


def test_the_shipped_model_keeps_its_accuracy(fresh):
    score = fresh.evaluate(HELD_OUT)
    assert score.cases > 80
    assert score.accuracy >= 0.9


def test_no_test_sentence_was_fitted_on():
    fitted = {
        line
        for path in (WRITTEN, fitting.DAILY_LIFE)
        for line in path.read_text("utf-8").split("\n")
    }
    lines = HELD_OUT.read_text("utf-8").splitlines()
    assert not [line for line in lines if "{" in line and line in fitted]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Auf Sport hatte sie keine Lust.", "haben Lust"),
        ("Sie versteht die Sorge der Eltern um den Unterricht.", "Eltern Sorge verstehen"),
        ("Sie ist auf Bonn stolz.", "sein stolz"),
        ("Sie lobt den aus Graz stammenden Maler.", "loben stammend Maler"),
        ("Sie lässt das Dach von ihm prüfen.", "Dach lassen prüfen"),
        ("Sie bat ihn, mit ihr zu kommen.", "ihn bitten kommen"),
        ("Sie kennt den Plan (aus Bonn) gut.", "Plan kennen"),
        ("Viele von ihnen kamen.", "viele kommen"),
    ],
)
def test_the_words_in_reach(german, text, options):
    analysis = german.analyse(text)
    (around,) = german.surroundings(analysis)
    found = [option.candidate for option in around.options]
    named = [analysis.words[c.at].lower if c.kind == "pronoun" else c.keys[0] for c in found]
    assert named == options.split()


def test_each_answer_is_one_of_its_options_and_adds_up(fresh, odd_text):
    @given(odd_text)
    def check(text):
        for pp in fresh.annotate(text):
            decision = pp.decision
            assert pp.attachment in ("noun", "verb", "other")
            assert 0 < pp.confidence < 1
            assert sum(probability for _, probability in decision.options) <= 1 + 1e-9
            if decision.options:
                probability = dict(decision.options)[decision.head]
                assert pp.confidence == pytest.approx(probability, abs=0.003)
                assert not pp.start <= pp.head.start < pp.end or decision.head.kind != "noun"
            if len({kind for kind, _ in decision.rivals}) == 2:
                first, second = (
                    sum(share for word, share in decision.options if word.kind == kind)
                    for kind, _ in decision.rivals
                )
                total = sum(row["weight"] for row in decision.evidence)
                assert total == pytest.approx(math.log(first / second), abs=0.06)

    check()


def test_a_pp_after_no_noun_has_evidence_and_its_own_confidence(fresh):
    first, second = fresh.annotate("Auf Sport hatte sie keine Lust. Auf Sylt hatte sie eine Panne.")
    assert (first.head.lemma, second.head.lemma) == ("Lust", "haben")
    assert first.confidence != second.confidence
    row = next(row for row in first.decision.evidence if row["name"] == "noun + preposition")
    assert row["about"] == "Lust auf"
    assert row["weight"] > 0 < row["base"]["ambiguous"]


def test_a_rare_word_is_explained_by_known_ones(fresh):
    decision = fresh.query("löffelt", "Grießbrei", "mit", "Plastiklöffelchen")
    row = next(row for row in decision.evidence if row["name"] == "similar words")
    assert "Plastiklöffelchen ≈ " in row["about"]
    assert decision.attachment == "verb"
    assert row["weight"] < 0


@pytest.mark.parametrize(
    ("keys", "known"),
    [
        (("Hose",), "Hose"),
        (("Zwirbelhose", "Hose"), "Hose"),
        (("Zwirbelbadehose", "Hose"), "Badehose"),
        (("sich zerwarten",), "erwarten"),
        (("Zwirbelhausen", "<location>"), None),
        (("<pronoun>",), None),
        ((), None),
    ],
)
def test_which_vector_stands_for_a_word(keys, known):
    vectors = shipped_vectors("de")
    number = vectors.number(keys)
    assert (None if number == UNKNOWN else vectors.word(number)) == known


def test_the_shipped_files_keep_their_limits():
    assert (DATA / "vectors-de.bin").stat().st_size <= 15_000_000
    assert network_path("de").stat().st_size <= 6_000_000


def test_the_kernel_computes_what_was_fitted(german):
    analysis = german.analyse(
        "Die von ihr gebaute Brücke über den Quaxbach steht seit Mai in Bonn."
    )
    chooser = Chooser(Clues(evidence_for(Sources("de", None))), german)
    problems = [
        chooser.choices(Question.from_site(around.site, analysis), around)
        for around in german.surroundings(analysis)
    ]
    arrays = Arrays()
    arrays.add(Lesson(each, [0.0] * len(each.all)) for each in problems * fitting.RAREST_VALUE)
    columns, features = fitting.without_rare_values(arrays)
    torch.manual_seed(0)
    student = Student(len(features), len(arrays.measures)).eval().requires_grad_(False)
    for parameter in student.parameters():
        parameter += 0.05 * torch.randn_like(parameter)
    student.facts.weight[0] = 0
    network = Network(fitting.packed(student, features, arrays.measures), shipped_vectors("de"))
    (batch,) = batches(columns, torch.arange(len(problems)).numpy(), len(problems))
    for choices, wanted in zip(problems, student(batch) * fitting.SCALE, strict=True):
        network.score(choices)
        scores = [choices.nothing, *(choice.score() for choice in choices.all)]
        assert scores == pytest.approx(wanted[: len(scores)].tolist(), abs=0.01)
