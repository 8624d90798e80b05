"""A noun's keys are its lemma, then its compound head or class."""

import pytest
from hypothesis import given
from hypothesis import strategies as st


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
        ("Ländern", "Land"),
        ("Apps", "App"),
        ("Podcasts", "Podcast"),
        ("Zoom", "Zoom"),
        ("Impfzentren", "Impfzentrum"),
        ("Energiekrise", "Energiekrise"),
        ("Geburtenraten", "Geburtenrate"),
        ("Linksextremismus", "Linksextremismus"),
        ("Geimpften", "Geimpfte"),
        ("Start-ups", "Start-up"),
        ("GmbHs", "GmbH"),
        ("Bezwingerinnen", "Bezwingerin"),
        ("Digitalisierungen", "Digitalisierung"),
        ("Sonnenmassen", "Sonnenmasse"),
        ("Zwirbelungen", "Zwirbelung"),
        ("Doomscrolling", "Doomscrolling"),
        ("Zwirbelblubbs", "Zwirbelblubbs"),
        ("Herbstauktionen", "Herbstauktion"),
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
        ("Schüler*in", "Schüler"),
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
    + list("Termin Benzin Abgleiten".split())
    + list("Frühjahr Hochzeit Bundestag Generation Katastrophe Widerstand Gehalt Eintritt".split())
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
        ("Italiens", "<location>"),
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
        ("Sie spricht mit Ursula von der Leyen.", "Ursula von der Leyen", "<person>"),
        ("Sie wohnt in Hamburg.", "Hamburg", "<location>"),
        ("Sie wohnt in den Niederlanden.", "Niederlande", "<location>"),
        ("Sie wohnt in New York.", "New York", "<location>"),
        ("Sie wohnt in Bad Homburg.", "Bad Homburg", "<location>"),
        ("Sie wohnt in Zwirbelhausen.", "Zwirbelhausen", "<location>"),
        ("Sie wohnt in Baden-Württemberg.", "Baden-Württemberg", "<location>"),
        ("Sie wohnt in den USA.", "USA", "<location>"),
        ("Sie wohnt in den Vereinigten Staaten.", "Vereinigte Staaten", "<location>"),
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
    assert (name, label) in [
        phrase.apposition.keys or phrase.keys for phrase in german.analyse(sentence).phrases
    ]


@pytest.mark.parametrize(
    ("sentence", "keys"),
    [
        # Homographs
        ("Sie lagern in den Zelten.", ("Zelt",)),
        ("Sie hilft beim Fragen.", ("Fragen",)),
        ("Sie hilft bei den Fragen.", ("Frage",)),
        ("Sie sitzt in der Falle.", ("Falle",)),
        ("Das gilt in diesem Falle.", ("Fall",)),
        ("Sie arbeitet mit Daten.", ("Daten",)),
        # Nouns and names
        ("Sie schwärmt von Sushi.", ("Sushi",)),
        ("Sie leidet an Corona.", ("Corona",)),
        ("Sie warnt vor dem Affenpockenvirus.", ("Affenpockenvirus", "Virus")),
        ("Sie wohnt in Essen.", ("Essen", "<location>")),
        ("Sie kocht für das Essen.", ("Essen",)),
        ("Sie wandert in den Alpen.", ("Alpen", "<location>")),
        ("Sie kommt aus Moldawien.", ("Moldawien", "<location>")),
        ("Sie hört von Zwirbelski.", ("Zwirbelski", "<name>")),
        ("Sie liest über Carl von Ossietzky.", ("Carl von Ossietzky", "<person>")),
        ("Sie spendet für Ärzte ohne Grenzen.", ("Ärzte ohne Grenzen", "<organisation>")),
        ("Sie spricht mit Uli Hoeneß.", ("Uli Hoeneß", "<person>")),
        ("Sie stimmt für Bernie Sanders.", ("Bernie Sanders", "<person>")),
        ("Sie reist nach Rußland.", ("Russland", "<location>")),
        ("Sie leidet an Covid-19.", ("Covid-19", "<name>")),
        ("Sie stöhnt unter der 3G-Regel.", ("3G-Regel", "Regel")),
        ("Sie wirbt für #Klimaschutz.", ("Klimaschutz", "Schutz")),
        ("Sie wohnt in Bad Elster.", ("Bad Elster", "<location>")),
        ("Sie rechnet mit einer Busse.", ("Buße",)),
        ("Sie spricht mit Bürger·innen.", ("Bürger",)),
        ("Sie liest über Beatrix von Storch.", ("Beatrix von Storch", "<person>")),
        ("Sie reist nach Japan.", ("Japan", "<location>")),
        ("Sie hält sich an Merkels Plan.", ("Plan",)),
        # As people write
        ("Sie spricht mit einer/einem Lehrer/in.", ("Lehrer",)),
        ("Das gilt für jede:n neue:n Kund:in.", ("Kunde",)),
        ("BAUERN WARTEN AUF REGEN", ("Regen",)),
        ("SPD STREITET MIT DER CDU", ("CDU", "<organisation>")),
        ("MINISTER FLIEGT NACH ROM", ("Rom", "<location>")),
        ("Sie wartet auf Antwort².", ("Antwort",)),
    ],
)
def test_noun_of_a_pp(german, sentence, keys):
    assert [site.phrase.keys for site in german.analyse(sentence).sites] == [keys]


@given(st.text("abcdefghiklmnoprstuäöü", min_size=3, max_size=14).map(str.capitalize))
def test_no_word_is_invented(german, word):
    """A lemma that differs from its form ends in a known word, and is its own lemma."""
    noun = german.lexicon.nouns.read(word)[0]
    assert noun.lemma == word or noun.is_known
    assert noun.lemma in [again.lemma for again in german.lexicon.nouns.read(noun.lemma)]
