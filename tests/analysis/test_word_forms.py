"""Words as agencies, the Swiss and social media write them."""

import pytest


def lemmas(german, sentence):
    return {word.text: word.lemma for word in german.analyse(sentence).words}


def pps(german, sentence):
    phrases = [site.phrase for site in german.analyse(sentence).sites]
    return [(phrase.preposition, phrase.keys[0], phrase.case) for phrase in phrases]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Haeusern", "Häusern"),
        ("Aerztin", "Ärztin"),
        ("Steuererhoehungen", "Steuererhöhungen"),
        ("Fluechtlingsunterkuenfte", "Flüchtlingsunterkünfte"),
        ("EU-Behoerde", "EU-Behörde"),
        ("Ruecken", "Rücken"),
        ("Koenig", "König"),
        ("Duesseldorfer", "Düsseldorfer"),
        ("SPOe", "SPÖ"),
        ("groessere", "größere"),
        ("vierkoepfige", "vierköpfige"),
        ("geuebt", "geübt"),
        ("koennten", "könnten"),
        ("darueber", "darüber"),
        ("anlaesslich", "anlässlich"),
        ("vergass", "vergaß"),
        ("mutmassliche", "mutmaßliche"),
    ],
)
def test_a_pair_of_letters_is_read_as_one(german, written, meant):
    assert german.lexicon.spell(written) == meant


@pytest.mark.parametrize(
    "word",
    """Michael Goethe Israel Soest aktuell Poet Steuer Duell Quelle Frauenquote Koexistenz
    Aerosole zuerst Statuen Fotoecke israelfeindliche Influenza floss Kasse passende""".split(),
)
def test_a_true_pair_stays(german, word):
    assert german.lexicon.spell(word) == word


@pytest.mark.parametrize(
    ("sentence", "word", "lemma"),
    [
        ("Sie spricht mit Anna Mueller.", "Mueller", "Mueller"),
        ("Sie spricht mit Joe Kaeser.", "Kaeser", "Kaeser"),
        ("Sie wohnt in Koeln.", "Koeln", "Köln"),
        ("Das Gericht verhängt saftige Bussen.", "Bussen", "Buße"),
        ("Er rechnet mit Bussen von 200 Franken.", "Bussen", "Buße"),
        ("Sie klagt über Parkbussen.", "Parkbussen", "Parkbuße"),
        ("Die Fans kommen mit Bussen.", "Bussen", "Bus"),
        ("Die Stadt zahlt für große Busse.", "Busse", "Bus"),
        ("Die Stadt zahlt Millionen an neue Busse.", "Busse", "Bus"),
        ("Das Ticket in den Bussen kostet drei Franken.", "Bussen", "Bus"),
        ("Es gibt nichts Neues, sagte Kaeser.", "Kaeser", "Kaeser"),
        ("Aerzte kämpfen für mehr Lohn.", "Aerzte", "Arzt"),
        ("Sie schweigen und mauern bei Fragen.", "mauern", "mauern"),
        ("Sie trifft Schulklassen und -gruppen.", "-gruppen", "Gruppe"),
        ("Das gilt in hohem Masse.", "Masse", "Maß"),
        ("Das bestätigte Drosten.", "Drosten", "Drosten"),
        ("Sie raten zum Helmtragen.", "Helmtragen", "Helmtragen"),
        ("Er singt beim Fahrradputzen.", "Fahrradputzen", "Fahrradputzen"),
        ("Sie schweigt zu den Zwirbelfragen.", "Zwirbelfragen", "Zwirbelfrage"),
        ("Wir wollen am See zelten.", "zelten", "zelten"),
        ("Sie chatten mit Fremden.", "chatten", "chatten"),
        ("Die Firma sparte an Personal.", "sparte", "sparen"),
        ("wir führen mit drei punkten", "punkten", "Punkt"),
    ],
)
def test_lemma_in_context(german, sentence, word, lemma):
    assert lemmas(german, sentence)[word] == lemma


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Sie antwortet innert einer Woche.", [("innert", "Woche", None)]),
        ("Er wohnt ennet dem Fluss.", [("ennet", "Fluss", "dat")]),
        ("Sie schreibt zuhanden des Rates.", [("zuhanden", "Rat", "gen")]),
        ("Ausweislich der Akten log er.", [("ausweislich", "Akte", "gen")]),
        ("Er führt in puncto Tempo.", [("in", "Tempo", None)]),
        ("Das Dorf liegt links des Flusses.", [("links", "Fluss", "gen")]),
        ("Dann kommt links der Bahnhof.", []),
        ("Sie überstand unbeschadet den Sturz.", []),
        ("Das regelt Artikel 5 a Grundgesetz.", []),
        ("Die Preise steigen in den Alpen.", [("in", "Alpen", "dat")]),
        ("Es liegt an den USA.", [("an", "USA", "dat")]),
        ("Sie hofft auf weniger Lärm.", [("auf", "Lärm", None)]),
        ("Er kam binnen weniger Minuten.", [("binnen", "Minute", "gen")]),
        ("Es regnet in #NRW.", [("in", "NRW", "dat")]),
        ("Sie kocht à la Bocuse.", []),
        ("Sie forscht über Sars.", [("über", "Sars", None)]),
        ("Er traf zum 1:0.", [("zu", "1:0", "dat")]),
        ("Sie siegten mit 4:1.", [("mit", "<number>", "dat")]),
        ("Wir träumen vom ☀️ Sommer 😎.", [("von", "Sommer", "dat")]),
        ("Der Zug fährt ab Bonn ➡️ Köln.", [("ab", "Bonn", "dat")]),
        ("Sie streitet mit @stadt_bonn.", [("mit", "@stadt_bonn", "dat")]),
        ("Es schneit in #berlin #endlichwinter", [("in", "Berlin", "dat")]),
        ("Er widersprach auf X.", [("auf", "X", None)]),
        ("Sie siegt beim Davis Cup.", [("bei", "Davis Cup", "dat")]),
        ("Er spart bei der Bank of Scotland.", [("bei", "Bank of Scotland", "dat")]),
    ],
)
def test_pps(german, sentence, expected):
    assert pps(german, sentence) == expected
