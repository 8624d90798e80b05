"""The cascade, with numbers that can be checked by hand."""

import pytest
from methods.rows import Rows

from ppstream.methods.decision import Question
from ppstream.methods.volk import Volk

# Noun factor (400/1000) / (200/2000) = 4. With one preposition, the thresholds are 0.1 and 0.4.
TOTALS = {
    "noun <all>": (2000, 0),
    "verb <all>": (900, 1000),
    "preposition in": (100, 300, 200),
}
WORDS = {"noun Buch": (100, 0), "verb lesen": (80, 100)}


@pytest.fixture
def decide(german):
    def decide(query, rows):
        question = Question.from_words(german, *query.split())
        return Volk(Rows(TOTALS | WORDS | rows), german).decide(question)

    return decide


def verdict(decision):
    return f"{decision.attachment} by {decision.level}"


def pairs(noun, verb, preposition="in"):
    """None for a word that is too rare to have a value."""
    rows = {f"noun-pair Buch {preposition}": noun, f"verb-pair lesen {preposition}": verb}
    rare = {word: (10, 10) for word, row in zip(WORDS, (noun, verb), strict=True) if row is None}
    return {key: row for key, row in rows.items() if row} | rare


def test_constants_come_from_the_totals(german):
    assert Volk(Rows(TOTALS), german).constants == pytest.approx((4, 4, 0.1, 0.4))


def test_slide_30s_noun_factor(german):
    rows = {"noun <all>": (1000, 0), "verb <all>": (1000, 1000), "preposition in": (182, 774, 0)}
    assert Volk(Rows(rows), german).constants.pair_factor == pytest.approx(4.25, abs=0.005)


def test_the_triple_factor_leaves_out_pps_without_a_noun(german):
    rows = TOTALS | {"object in <pronoun>": (0, 100, 0)}
    assert Volk(Rows(rows), german).constants.triple_factor == pytest.approx(3)


@pytest.mark.parametrize(
    ("verb_pps", "attachment"),
    [(100, "verb"), (425, "noun")],  # slide 28 has no noun factor; slide 31 has 4.25
)
def test_slide_14(decide, verb_pps, attachment):
    rows = {
        "preposition in": (200, verb_pps, 0),
        "noun Email": (10_000, 0),
        "noun-pair Email in": (50, 0),
        "verb checken": (1_000, 1_000),
        "verb-pair checken in": (15, 0),
    }
    decision = decide("check Emails in Badehose", rows)
    assert verdict(decision) == f"{attachment} by pair"
    assert [row["cooc"] for row in decision.evidence[-2:]] == [0.005, 0.015]
    assert "50/10000" in decision.reason and "15/1000" in decision.reason


@pytest.mark.parametrize(
    ("noun", "verb", "expected"),  # (sure, ambiguous) sightings, each of 100 occurrences
    [
        ((5, 0), (19, 0), "noun by pair"),  # 0.05 × 4 > 0.19
        ((5, 0), (21, 0), "verb by pair"),
        ((5, 0), (20, 0), "noun by pair"),  # a tie goes to the noun (Volk 2002)
        ((0, 10), (19, 0), "noun by pair"),  # slide 37: an ambiguous sighting counts half
        ((0, 10), (21, 0), "verb by pair"),
        ((5, 0), (0, 38), "noun by pair"),
        ((1, 0), (0, 0), "noun by pair"),  # for a frequent word, zero is a value
        ((0, 0), (1, 0), "verb by pair"),
        ((11, 0), None, "noun by noun threshold"),
        ((9, 0), None, "noun by default"),
        (None, (41, 0), "verb by verb threshold"),
        (None, (39, 0), "noun by default"),
        ((0, 0), (0, 0), "noun by default"),
    ],
)
def test_pairs_then_thresholds_then_default(decide, noun, verb, expected):
    assert verdict(decide("liest Bücher im Garten", pairs(noun, verb))) == expected


@pytest.mark.parametrize(
    ("query", "counted", "noun", "verb", "expected"),
    [
        ("liest Buch im Garten", "Garten", 1, 5, "verb by triple"),  # 0.01 × 4 < 0.05
        ("liest Buch im Garten", "Garten", 1, 3, "noun by triple"),
        ("liest Buch im Rosengarten", "Garten", 1, 5, "verb by triple"),
        ("liest Buch in Bonn", "<location>", 1, 5, "verb by triple"),
        ("liest Buch im Garten", "Garten", 0, 5, "noun by pair"),
        ("liest Buch im Garten", "Garten", 1, 0, "noun by pair"),
        ("liest Buch im Zug", "Garten", 1, 5, "noun by pair"),
        ("liest Buch in", "Garten", 1, 5, "noun by pair"),
    ],
)
def test_triples_come_first_if_both_exist(decide, query, counted, noun, verb, expected):
    triples = pairs((noun, 0), (verb, 0), f"in {counted}")
    rows = {key.replace("pair", "triple"): row for key, row in triples.items()}
    assert verdict(decide(query, rows | pairs((50, 0), (10, 0)))) == expected


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("stellt Buch in Frage", "verb by support verb unit"),
        ("gestellt Buch zur Verfügung", "verb by support verb unit"),
        ("liest Buch in Frage", "noun by pair"),
        ("stellt Buch in Regale", "noun by noun threshold"),
    ],
)
def test_a_support_verb_unit_beats_any_counts(decide, query, expected):
    assert verdict(decide(query, {"noun-pair Buch in": (100, 0)})) == expected


@pytest.mark.parametrize(("frequency", "expected"), [(10, "verb by pair"), (11, "noun by pair")])
def test_a_rare_compound_borrows_from_its_head(decide, frequency, expected):
    rows = {"noun Kochbuch": (frequency, 0), "noun-pair Kochbuch in": (10, 0)}
    assert verdict(decide("liest Kochbuch in", rows | pairs((1, 0), (20, 0)))) == expected


def test_a_rare_name_borrows_from_its_class(decide):
    rows = {"noun <person>": (100, 0), "noun-pair <person> in": (20, 0)}
    assert verdict(decide("liest Goethe in", rows)) == "noun by pair"


@pytest.mark.parametrize(
    ("noun", "verb", "sightings", "expected"),
    [
        ("Beteiligung", "beteiligen", 30, "noun by pair"),
        ("Beteiligung", "beteiligen", 10, "verb by pair"),  # a verb's value gets no noun factor
        ("Beteiligung", "sich beteiligen", 30, "noun by pair"),
        ("Bürgerbeteiligung", "beteiligen", 30, "noun by pair"),
        ("Änderung", "ändern", 30, "noun by pair"),
        ("Teilnahme", "teilnehmen", 30, "noun by pair"),
    ],
)
def test_an_unseen_noun_borrows_from_its_verb(decide, noun, verb, sightings, expected):
    rows = {f"verb {verb}": (100, 100), f"verb-pair {verb} an": (sightings, 0)}
    assert verdict(decide(f"liest {noun} an", rows | {"verb-pair lesen an": (20, 0)})) == expected


def test_a_seen_noun_does_not_borrow_from_its_verb(decide):
    rows = {
        "noun Beteiligung": (100, 0),
        "verb beteiligen": (100, 100),
        "verb-pair beteiligen an": (90, 0),
    }
    assert decide("liest Beteiligung an", rows).level == "default"


@pytest.mark.parametrize(
    ("verb", "level"), [("sich sorgen", "verb threshold"), ("sorgen", "default")]
)
def test_reflexive_readings_have_their_own_values(german, verb, level):
    rows = {
        "verb sorgen": (100, 100),
        "verb sich sorgen": (100, 100),
        "verb-pair sich sorgen um": (90, 0),
    }
    question = Question.from_words(german, verb, "Buch", "um")
    assert Volk(Rows(TOTALS | rows), german).decide(question).level == level


@pytest.mark.parametrize(
    ("typed", "base", "noun", "verb", "expected"),
    [
        ("über", "über", 10, 20, "noun by pair"),  # 0.4 against 0.2
        ("darüber", "über", 10, 20, "verb by pair"),
        ("darüber", "über", 30, 20, "noun by pair"),  # 1.2 against 0.2
        ("darüber", "über", 0, 0, "verb by default"),
        ("als", "als", 10, 20, "verb by pair"),
        ("als", "als", 30, 20, "noun by pair"),
        ("wie", "wie", 20, None, "verb by default"),
        ("wie", "wie", 50, None, "noun by noun threshold"),
    ],
)
def test_slides_47_and_48_need_strong_evidence(decide, typed, base, noun, verb, expected):
    rows = pairs((noun, 0), None if verb is None else (verb, 0), base)
    assert verdict(decide(f"liest Buch {typed}", rows)) == expected


def test_an_answer_without_evidence_says_so(german):
    question = Question.from_words(german, "liest", "Buch", "im", "Garten")
    decision = Volk(Rows({}), german).decide(question)
    assert decision.level == "default"
    assert "no evidence" in decision.reason
