"""A noun's keys are its lemma, then its compound head or class."""

import pytest
from gaps import gap


@pytest.mark.parametrize(
    ("word", "lemma"),
    [
        ("Häusern", "Haus"),
        ("Kindes", "Kind"),
        ("Städte", "Stadt"),
        ("Ergebnissen", "Ergebnis"),
        ("Museen", "Museum"),
        ("Firmen", "Firma"),
        ("Autos", "Auto"),
        ("Emails", "Email"),
        ("E-Mails", "E-Mail"),
        ("Abgeordneten", "Abgeordnete"),
        ("Abgeordneter", "Abgeordnete"),
        ("Forschungsinstituts", "Forschungsinstitut"),
        gap("Herbstauktionen", "Herbstauktion", why="IndexError on an empty stem"),
        ("Kongreß", "Kongress"),
        ("Fussball", "Fußball"),
        ("Strassen", "Straße"),
        ("antwort", "Antwort"),
        ("ANTWORT", "Antwort"),
        ("Mitarbeiter:innen", "Mitarbeiter"),
        ("Mitarbeiter*innen", "Mitarbeiter"),
        ("Mitarbeiter_innen", "Mitarbeiter"),
        ("Mitarbeiter/-innen", "Mitarbeiter"),
        ("Mitarbeiter(innen)", "Mitarbeiter"),
        ("MitarbeiterInnen", "Mitarbeiter"),
        ("Ärzt:innen", "Arzt"),
        ("Kolleg*innen", "Kollege"),
        ("Bürger:innen", "Bürger"),
        gap("Schüler*in", "Schüler", why="only the plural is folded"),
    ],
)
def test_lemma(german, word, lemma):
    assert german.noun(word)[0] == lemma


@pytest.mark.parametrize(
    ("word", "head"),
    [
        ("Forschungsinstituts", "Institut"),
        ("EU-Ministerrat", "Rat"),
        ("Badehose", "Hose"),
        ("Höchstmaß", "Maß"),
        ("Krankenhäusern", "Haus"),
        ("Arbeitsplätze", "Platz"),
        ("Bundesregierung", "Regierung"),
        ("Gewinnerwartung", "Erwartung"),
        ("Mietvertrag", "Vertrag"),
        ("Nationalmannschaft", "Mannschaft"),
        ("Endverbraucher", "Verbraucher"),
        ("Datenschutzgrundverordnung", "Verordnung"),
        ("Software-Entwicklern", "Entwickler"),
        ("100-Meter-Lauf", "Lauf"),
        ("Wochenende", "Ende"),
        ("Lehrerinnen", "Lehrer"),
        ("Ärztin", "Arzt"),
        ("Bundeskanzlerin", "Kanzler"),
    ],
)
def test_compound_head(german, word, head):
    assert german.noun(word)[-1] == head


@pytest.mark.parametrize(
    "word",
    "Mannschaft Vertrag Wirtschaft Kandidat Antwort Umgang Eigentum Freiheit Parlament Urlaub "
    "Export Mädchen Zeichen Kuchen Märchen Vorschlag Beispiel Unterschied Interesse Dokument "
    "Kontakt Minister Legende Kamerad".split()
    + list("Verbraucher Hersteller Transport".split())
    + list("Termin Benzin".split())
    + list("Einsatz Rückgang".split())
    + list("Mitglied Mitteilung Ursache".split()),
)
def test_no_compound(german, word):
    assert german.noun(word) == (word,)


@pytest.mark.parametrize(
    ("word", "general"),
    [
        ("Kästchen", "Kasten"),
        ("Häuschen", "Haus"),
        ("Büchlein", "Buch"),
        ("Schatzkästchen", "Kasten"),
        ("Zusammenschalten", "Zusammenschaltung"),
        ("Hundert", "<number>"),
        ("Millionen", "<number>"),
        ("Milliarde", "<number>"),
        ("Vizepräsident", "Präsident"),
        ("Ex-Minister", "Minister"),
        ("Exminister", "Minister"),
        ("Hauptproblem", "Problem"),
    ],
)
def test_slide_34(german, word, general):
    assert german.noun(word)[-1] == general


def test_both_nominalisations_of_a_verb_meet(german):
    assert german.noun("Zusammenschalten")[-1] == german.noun("Zusammenschaltung")[-1]


@pytest.mark.parametrize(
    ("word", "label"),
    [
        ("17", "<number>"),
        ("3,5", "<number>"),
        ("1.200", "<number>"),
        ("zwölf", "<number>"),
        ("1995", "<date>"),
        ("Januar", "<date>"),
        ("Jänner", "<date>"),
        ("Montag", "<date>"),
        ("3. Mai 2020", "<date>"),
        ("12.11.2002", "<date>"),
        ("ihm", "<pronoun>"),
        ("dort", "<adverb>"),
        ("Berlin", "<location>"),
        ("berlin", "<location>"),
        ("Angela Merkel", "<person>"),
        ("Siemens", "<organisation>"),
    ],
)
def test_class_of_a_query_word(german, word, label):
    assert german.noun(word)[-1] == label


@pytest.mark.parametrize(
    ("sentence", "name", "label"),
    [
        ("Sie spricht mit Angela Merkel.", "Angela Merkel", "<person>"),
        ("Sie spricht mit Peter Koch.", "Peter Koch", "<person>"),
        ("Sie spricht mit Frau Zwirbelski.", "Zwirbelski", "<person>"),
        ("Sie spricht mit Minister Zwirbelski.", "Zwirbelski", "<person>"),
        ("Sie spricht mit Dr. Anna Weber.", "Anna Weber", "<person>"),
        gap(
            "Sie spricht mit Ursula von der Leyen.",
            "Ursula von der Leyen",
            "<person>",
            why="von starts a PP",
        ),
        ("Sie wohnt in Hamburg.", "Hamburg", "<location>"),
        gap("Sie wohnt in den Niederlanden.", "Niederlande", "<location>", why="not a place"),
        ("Sie wohnt in New York.", "New York", "<location>"),
        ("Sie wohnt in Bad Homburg.", "Bad Homburg", "<location>"),
        gap(
            "Sie wohnt in Zwirbelhausen.",
            "Zwirbelhausen",
            "<location>",
            why="read as a plural of Haus",
        ),
        ("Sie wohnt in Baden-Württemberg.", "Baden-Württemberg", "<location>"),
        ("Sie wohnt in den USA.", "USA", "<location>"),
        ("Sie wohnt in den Vereinigten Staaten.", "Vereinigte Staat", "<location>"),
        ("Sie wohnt im Norden Frankreichs.", "Frankreich", "<location>"),
        ("Sie arbeitet bei Siemens.", "Siemens", "<organisation>"),
        ("Sie arbeitet für die SPD.", "SPD", "<organisation>"),
        ("Sie arbeitet bei Microsoft.", "Microsoft", "<organisation>"),
        ("Sie arbeitet bei der Zwirbelski GmbH.", "Zwirbelski GmbH", "<organisation>"),
        ("Sie arbeitet bei der Firma Zwirbelski.", "Zwirbelski", "<organisation>"),
        ("Sie arbeitet bei der Deutschen Bank.", "Deutsche Bank", "<organisation>"),
        ("Sie spielt für Borussia Dortmund.", "Borussia Dortmund", "<organisation>"),
    ],
)
def test_name_in_a_sentence(german, sentence, name, label):
    assert (name, label) in [phrase.last_keys for phrase in german.analyse(sentence).phrases]
