"""Algorithms 1 and 2, the switches, and synonym classes, with numbers to check by hand."""

import pytest
from methods.rows import Rows
from methods.test_volk import TOTALS, WORDS, pairs, verdict

from ppstream import InputError, Store
from ppstream.methods.decision import Question
from ppstream.methods.synonyms import parse_synonyms
from ppstream.methods.volk import Volk
from ppstream.methods.volk_steps import ALGORITHM_1, ALGORITHM_2, ALL_STEPS, Steps

THESAURUS = [
    "# Kunde;Kommentar",
    "Kunde;Wissen;(genaue) Kenntnis (geh.)",
    "Kunde;Kundin;guter Gast",
]


@pytest.fixture
def decide(german):
    def decide(query, rows, steps=ALL_STEPS):
        method = Volk(Rows(TOTALS | WORDS | rows), german, steps, parse_synonyms(THESAURUS))
        return method.decide(Question.from_words(german, *query.split()))

    return decide


@pytest.mark.parametrize(
    ("steps", "expected", "sum"),
    [
        (ALGORITHM_1, "verb by pair", "× 1.00 = 0.005"),
        (ALGORITHM_2, "noun by pair", "× 4.25 = 0.02125"),
    ],
)
def test_slide_14_by_both_algorithms(decide, steps, expected, sum):
    rows = {
        "preposition in": (200, 425, 0),
        "noun Email": (10_000, 0),
        "noun-pair Email in": (50, 0),
        "verb checken": (1_000, 1_000),
        "verb-pair checken in": (15, 0),
    }
    decision = decide("check Emails in Badehose", rows, steps)
    assert verdict(decision) == expected
    assert sum in decision.reason


@pytest.mark.parametrize("rows", [pairs((50, 0), None), pairs((50, 0), (0, 0))])
def test_the_algorithms_need_both_values(decide, rows):
    assert verdict(decide("liest Buch in", rows, ALGORITHM_2)) == "None by undecided"


VERB_ONLY = {"verb-pair lesen in": (20, 0)}


@pytest.mark.parametrize(
    ("step", "query", "rows", "on", "off"),
    [
        ("noun_factor", "liest Buch in", pairs((5, 0), (19, 0)), "noun by pair", "verb by pair"),
        (
            "compound_heads",
            "liest Kochbuch in",
            pairs((1, 0), (20, 0)),
            "verb by pair",
            "noun by default",
        ),
        (
            "name_classes",
            "liest Goethe in",
            VERB_ONLY | {"noun <person>": (99, 0)},
            "verb by pair",
            "noun by default",
        ),
        (
            "thresholds",
            "liest Buch in",
            pairs(None, (41, 0)),
            "verb by verb threshold",
            "noun by default",
        ),
        # Halved: 0.04 × 4 < 0.2. Whole: 0.08 × (500/1000) / (300/2000) > 0.2.
        ("sure_counts", "liest Buch in", pairs((0, 8), (20, 0)), "verb by pair", "noun by pair"),
        ("lists", "stellt Buch in Frage", {}, "verb by support verb unit", "noun by default"),
        (
            "transfer",
            "liest Änderung in",
            VERB_ONLY | {"verb ändern": (99, 99)},
            "verb by pair",
            "noun by default",
        ),
        # 0.2 against 10/100, or against (10 + 90) / (100 + 100)
        (
            "reflexives",
            "liest Buch in",
            pairs((5, 0), (10, 0))
            | {"verb sich lesen": (100, 100), "verb-pair sich lesen in": (90, 0)},
            "noun by pair",
            "verb by pair",
        ),
        (
            "triples",
            "liest Buch in Zug",
            pairs((9, 0), (9, 0))
            | {"noun-triple Buch in Zug": (1, 0), "verb-triple lesen in Zug": (5, 0)},
            "verb by triple",
            "noun by pair",
        ),
        (
            "synonyms",
            "liest Kenntnis in",
            VERB_ONLY | {"noun Kunde": (99, 0)},
            "verb by pair",
            "noun by default",
        ),
        (
            "strong_evidence",
            "liest Buch darin",
            pairs((10, 0), (20, 0)),
            "verb by pair",
            "noun by pair",
        ),
        ("zero_values", "liest Buch in", VERB_ONLY, "verb by pair", "noun by default"),
        ("default", "liest Buch in", {}, "noun by default", "None by undecided"),
    ],
)
def test_each_step_can_be_switched_off(decide, step, query, rows, on, off):
    assert verdict(decide(query, rows)) == on
    assert verdict(decide(query, rows, Steps(**{step: False}))) == off


def test_slide_46_takes_the_highest_of_the_classes(decide):
    rows = {
        "noun Kunde": (535, 0),
        "noun-pair Kunde über": (2, 0),  # 0.00374, as is the class Kunde_Kundin
        "noun Wissen": (365, 0),
        "noun-pair Wissen über": (4, 2),
        "noun Kenntnis": (200, 0),
        "noun-pair Kenntnis über": (3, 0),  # (2 + 5 + 3) / (535 + 365 + 200)
    }
    decision = decide("liest Kunde über", rows)
    assert "cooc(Kunde_Wissen_Kenntnis, über) = 10/1100 = 0.009091" in decision.reason
    assert "= 0.003738" in decide("liest Kunde über", rows, Steps(synonyms=False)).reason


def test_a_thesaurus_loses_its_comments_remarks_and_phrases():
    assert parse_synonyms(THESAURUS)["Kunde"] == [
        ("Kunde", "Wissen", "Kenntnis"),
        ("Kunde", "Kundin"),
    ]


def test_a_store_reads_the_thesaurus_that_it_is_given(news_store, tmp_path):
    path, query = tmp_path / "thesaurus.txt", ("warten", "Replik", "aus")
    with pytest.raises(InputError, match="Cannot read"):
        Store(news_store.path, synonyms=path).query(*query, method="volk")
    path.write_text("Antwort;Replik\n")
    assert news_store.query(*query, method="volk").level != "pair"
    assert Store(news_store.path, synonyms=path).query(*query, method="volk").level == "pair"
