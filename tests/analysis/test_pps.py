import pytest


def pps(german, sentence):
    return [site.phrase for site in german.analyse(sentence).sites]


@pytest.mark.parametrize(
    ("sentence", "preposition", "form", "noun"),
    [
        # Slide 4
        ("Sie spielt mit den Kindern.", "mit", "primary", "Kind"),
        ("Sie spielt trotz des Regens.", "trotz", "secondary", "Regen"),
        ("Sie schweigt gegenüber der Presse.", "gegenüber", "secondary", "Presse"),
        ("Sie trinkt Tee statt Kaffee.", "statt", "secondary", "Kaffee"),
        ("Sie schlief während der Sitzung.", "während", "secondary", "Sitzung"),
        ("Laut Polizei brannte es.", "laut", "secondary", "Polizei"),
        ("Dank der Hilfe lebt er.", "dank", "secondary", "Hilfe"),
        ("Sie wohnt ausserhalb der Stadt.", "außerhalb", "secondary", "Stadt"),
        ("Sie spielt im Garten.", "in", "contracted", "Garten"),
        ("Sie geht zur Schule.", "zu", "contracted", "Schule"),
        ("Sie geht ins Kino.", "in", "contracted", "Kino"),
        ("Sie kämpft ums Geld.", "um", "contracted", "Geld"),
        ("Dem Bericht zufolge brannte es.", "zufolge", "postposition", "Bericht"),
        ("Meiner Meinung nach irrt er.", "nach", "postposition", "Meinung"),
        ("Sie hat die ganze Nacht über gelesen.", "über", "postposition", "Nacht"),
        ("Sie blieb der Kinder wegen.", "wegen", "postposition", "Kind"),
        ("Vom Turm aus sieht man viel.", "von…aus", "circumposition", "Turm"),
        ("Sie ist über die Stadt hinaus bekannt.", "über…hinaus", "circumposition", "Stadt"),
        ("Sie schwieg um des Friedens willen.", "um…willen", "circumposition", "Frieden"),
        ("Von Anfang an half sie.", "von…an", "circumposition", "Anfang"),
        ("Sie wartet darauf.", "auf", "pronominal adverb", "<da>"),
        ("Hiermit endet die Sitzung.", "mit", "pronominal adverb", "<da>"),
        ("Wozu dient das?", "zu", "pronominal adverb", "<da>"),
        ("Sie rechnet damit.", "mit", "pronominal adverb", "<da>"),
        ("Sie reden miteinander.", "mit", "reciprocal", "<einander>"),
        ("Sie streiten untereinander.", "unter", "reciprocal", "<einander>"),
        ("Das von Anfang an schwache Team verlor.", "von…an", "circumposition", "Anfang"),
        ("Läden dürfen vom 1. Mai an Kunden bedienen.", "von…an", "circumposition", "Mai"),
        ("Sie verfügt über 300 Betten.", "über", "primary", "Bett"),
        ("Die von Natur aus faule Katze schläft.", "von…aus", "circumposition", "Natur"),
        ("Das ist seiner Ansicht nach Unsinn.", "nach", "postposition", "Ansicht"),
        ("Sie sitzt auf'm Sofa.", "auf", "contracted", "Sofa"),
        ("Sie geht auf's Land.", "auf", "contracted", "Land"),
        ("Während des Krieges wurde es kalt.", "während", "secondary", "Krieg"),
        ("Es ist wie bei den Nachbarn.", "bei", "primary", "Nachbar"),
        # Slide 5
        ("Sie spricht mit ihm.", "mit", "primary", "<pronoun>"),
        ("Sie kommt von dort.", "von", "primary", "<adverb>"),
        ("Ab hier gehen wir.", "ab", "primary", "<adverb>"),
        ("Sie hält das für gut.", "für", "primary", "<adverb>"),
        ("Sie sagt es auf deutsch.", "auf", "primary", "<adverb>"),
        ("Sie wartet seit 1995.", "seit", "primary", "<date>"),
        # Slide 7
        ("Sie bleibt bis zum Abend.", "bis", "double", "Abend"),
        ("Sie zahlt innerhalb von zehn Tagen.", "innerhalb", "double", "Tag"),
        ("Sie rechnet mit über 100 Gästen.", "mit", "primary", "Gast"),
        ("Sie rechnet mit bis zu 100 Gästen.", "mit", "primary", "Gast"),
        # Slide 48
        ("Sie arbeitet als Ärztin.", "als", "comparative", "Ärztin"),
        ("Sie schwimmt wie ein Fisch.", "wie", "comparative", "Fisch"),
    ],
)
def test_kinds_of_pp(german, sentence, preposition, form, noun):
    found = [(pp.preposition, pp.form, pp.keys[0]) for pp in pps(german, sentence)]
    assert found == [(preposition, form, noun)]


def test_conjoined_prepositions_share_their_noun(german):
    found = pps(german, "Sie trinkt Kaffee mit oder ohne Zucker.")
    assert [(pp.preposition, pp.keys[0]) for pp in found] == [("mit", "Zucker"), ("ohne", "Zucker")]


@pytest.mark.parametrize(
    "sentence",
    [
        "Sie ruft ihn an.",
        "Sie kommt mit.",
        "Sie versucht zu schlafen.",
        "Das Haus ist zu teuer.",
        "Sie spart, um Geld zu haben.",
        "Sie ging, ohne ein Wort zu sagen.",
        "Sie spart, damit er studieren kann.",
        "Sie las, während er schlief.",
        "Als der Regen kam, ging sie.",
        "Sie wartet, bis der Zug kommt.",
        "Wie geht es dir?",
        "Sie singt am besten.",
        "Sie zählt mehr als 100 Gäste.",
        "Sie kommt nach wie vor.",
        "Sie haben ab und zu Streit.",
        "Vor allem Bauern klagen.",
        "Sie kauft bis zu 20 Karten.",
        "Sie mag Obst, z. B. Birnen.",
        "Sie mag Obst, u.a. Birnen.",
        "Sie mag die weiter südlich gelegene Stadt.",
        "Es kamen über 300 Gäste.",
        "Es kamen an die 300 Gäste.",
        "Über 200 Gäste kamen.",
        "Während kleine Kinder schliefen, las sie.",
        "Frau von Arnim schweigt.",
        "Was für ein Haus kauft sie?",
    ],
)
def test_no_pp(german, sentence):
    assert [pp.preposition for pp in pps(german, sentence)] == []


@pytest.mark.parametrize(
    ("typed", "base", "form"),
    [
        ("mit", "mit", "primary"),
        ("Mit", "mit", "primary"),
        ("trotz", "trotz", "secondary"),
        ("gemäss", "gemäß", "secondary"),
        ("zum", "zu", "contracted"),
        ("darüber", "über", "pronominal adverb"),
        ("voneinander", "von", "reciprocal"),
        ("vom ... aus", "von…aus", "circumposition"),
        ("als", "als", "comparative"),
    ],
)
def test_preposition_of_a_query(german, typed, base, form):
    assert german.preposition(typed)[:2] == (base, form)


@pytest.mark.parametrize(
    ("sentence", "verdicts"),
    [
        # Slide 9: directly after a noun in the Mittelfeld
        ("Sie liest ein Buch über Vögel.", "ambiguous"),
        ("Sie hat ein Buch im Garten gelesen.", "ambiguous"),
        ("Er sagt, dass sie ein Buch über Vögel liest.", "ambiguous"),
        ("Sie trifft Anna in Bonn.", "ambiguous"),
        ('Sie liest das "Buch" im Garten.', "ambiguous"),
        ("Sie hat ein Recht darauf erworben.", "ambiguous"),
        ("Sie nutzt das Zimmer als Büro.", "ambiguous"),
        ("Sie warten seit Tagen auf eine Antwort aus Berlin.", "sure verb, ambiguous, ambiguous"),
        # Slide 36: no noun before it
        ("Im Garten liest sie ein Buch.", "sure verb"),
        ("Sie liest es im Garten.", "sure verb"),
        ("Sie liest das Buch gern im Garten.", "likely verb"),
        ("Das Gesetz muss noch vom Rat gebilligt werden.", "sure verb"),
        # Slide 37: no verb can compete
        ("Das Buch über Vögel fehlt.", "sure noun"),
        ("Die Angst vor dem Streit um Geld wächst.", "sure noun, likely noun"),
        ("Im Haus am See wohnt niemand.", "sure verb, sure noun"),
        ("Der Grund ist die Angst vor Verlusten.", "ambiguous"),
        ("Streit um Geld", "sure noun"),
        # Brackets and footnote marks hide no noun
        ("Sie liest ein Buch (Roman) über Vögel.", "ambiguous"),
        ("Sie liest ein Buch[12] über Vögel.", "ambiguous"),
        ("Sie liest ein Buch* über Vögel.", "ambiguous"),
        ("Der Minister (CSU) aus Bayern schweigt.", "sure noun"),
        ("Sie liest ein Buch (über Vögel).", "ambiguous"),
        ("Viele von ihnen schweigen.", "other"),
        # Slides 7, 8, 38 and 39
        ("Sie stellt den Plan in Frage.", "sure verb"),
        ("Sie hat das Geld zur Verfügung gestellt.", "sure verb"),
        ("Sie setzt die Regierung unter Druck.", "sure verb"),
        ("Sie schlägt zwei Fliegen mit einer Klappe.", "sure verb"),
        ("Sie stellt die Weichen in der Frage.", "ambiguous"),
        ("Sie siegt mit Hilfe von Freunden.", "sure verb, sure noun"),
        ("Sie spart im Hinblick auf das Alter.", "sure verb, sure noun"),
        ("Sie lernt Schritt für Schritt.", "sure noun"),
        # Slide 6: of an adjective
        ("Sie ist zufrieden mit dem Ergebnis.", "other"),
        ("Sie ist mit dem Ergebnis sehr zufrieden.", "other"),
        ("Mit dem Ergebnis ist sie zufrieden.", "other"),
        ("Deshalb ist die Mutter auf ihren Sohn stolz.", "other"),
        ("Sie lobt die von der Regierung geplante Reform.", "other"),
        ("Sie läuft schneller als ihr Bruder.", "other"),
        ("Sie läuft so schnell wie ihr Bruder.", "other"),
        ("Sie läuft schnell zum Bahnhof.", "likely verb"),
    ],
)
def test_verdicts(german, sentence, verdicts):
    assert ", ".join(site.verdict.value for site in german.analyse(sentence).sites) == verdicts


@pytest.mark.parametrize(
    ("sentence", "noun"),
    [
        ("Sie liest die Bücher über Vögel.", "Buch"),
        ("Sie liest das Buch des Lehrers im Garten.", "Lehrer"),
        ("Sie trifft Kanzlerin Angela Merkel in Bonn.", "Kanzlerin"),
        ("Sie zahlt drei Millionen Euro für das Haus.", "Euro"),
    ],
)
def test_the_reference_noun_is_the_nearest(german, sentence, noun):
    assert german.analyse(sentence).sites[-1].left.keys[0] == noun
