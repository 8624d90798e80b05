"""In the expectations, | stands between sentences."""

import textwrap

import pytest

from ppstream.analysis.cleaning import clean
from ppstream.analysis.segmenting import load_segmenter


def sentences(text):
    return load_segmenter("de").split(clean(text))


@pytest.mark.parametrize(
    "marked",
    [
        "Es regnet.|Wir bleiben hier.",
        "Sie reist nach Tirol.|Er liest Marx.|Wir bleiben.",
        "Der Zug steht 30 Min.|In der Nacht fährt er.",
        "Sie leidet an Covid-19.|Hilfe kommt.",
        "Das steht in Art. 3 des Gesetzes.",
        "Das ist ihre Art.|Er kennt sie.",
        "Kommt sie?|Ja!|Sie kommt.",
        "Wirklich?!|Das glaubt keiner.",
        "Er zögerte …|Dann ging er.",
        "Dr. Weber kommt.",
        "Das gilt z. B. für Äpfel.",
        "Das gilt z.B. Herrn Weber.",
        "Es kostet ca. 30 Mio. Euro.",
        "Sie wohnt in der Hauptstr. 5 in Bonn.",
        "Sie lebt in St. Gallen.",
        "Johann S. Bach schrieb Fugen.",
        "Sie kam am 3. Mai zurück.",
        "Im 19. Jahrhundert wuchs die Stadt.",
        "Der 1. FC Köln verlor.",
        "Es kamen 1.200 Gäste.",
        "Das war 1999.|Heute ist es anders.",
        "Das Spiel endete 2:1.|Dann kam der Regen.",
        "Sie kam auf Platz 3.|Er wurde Letzter.",
        "3. Die Kosten trägt der Bund.",
        'Er rief: "Halt!"|Niemand hörte ihn.',
        'Sie schwieg.|"Warum?", fragte er.',
        '"Wer kommt mit?" fragte sie.',
        "Er ging (zu Fuß).|Sie blieb.",
        "Sie kauft Äpfel, Birnen usw.|Dann geht sie.",
        "Mehr steht auf www.beispiel.de im Netz.",
        "Die Sitzung endete um 18 Uhr.|Danach gab es Sekt.",
    ],
)
def test_boundaries_in_a_paragraph(marked):
    assert sentences(marked.replace("|", " ")) == marked.split("|")


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("Es regnet.Wir bleiben.", "Es regnet.|Wir bleiben."),
        ("Es  regnet\tseit\xa0Tagen.", "Es regnet seit Tagen."),
        (
            "Die Bürger haben ein Recht auf den freien Zugang zu\nWaren und Diensten.",
            "Die Bürger haben ein Recht auf den freien Zugang zu Waren und Diensten.",
        ),
        ("Es regnet.\nWir bleiben.", "Es regnet.|Wir bleiben."),
        ("Es regnet.\r\nWir bleiben.\r\n", "Es regnet.|Wir bleiben."),
        ("Streit um Geld\nDer Rat tagt heute.", "Streit um Geld|Der Rat tagt heute."),
        ("Streit um Geld\n\nBürger klagen.", "Streit um Geld|Bürger klagen."),
        ("Sturm im Norden\nStau im Süden", "Sturm im Norden|Stau im Süden"),
        ("Sie fordern:\n- mehr Geld\n- mehr Zeit", "Sie fordern:|- mehr Geld|- mehr Zeit"),
        ("Sie warten seit Tagen\nauf den Zug.", "Sie warten seit Tagen auf den Zug."),
        ("Sie warten seit Tagen auf eine\nAntwort.", "Sie warten seit Tagen auf eine Antwort."),
        ("Sie lobt die For-\nschung.", "Sie lobt die Forschung."),
        ("Sie lobt die For\xad\nschung.", "Sie lobt die Forschung."),
        ("Sie lobt den EU-\nGipfel.", "Sie lobt den EU-Gipfel."),
        ("Sie prüft Ein-\nund Ausfuhr.", "Sie prüft Ein- und Ausfuhr."),
        ("Sie kommen erst wieder am 3.\nMai zurück.", "Sie kommen erst wieder am 3. Mai zurück."),
    ],
)
def test_lines(text, marked):
    assert sentences(text) == marked.split("|")


@pytest.mark.parametrize("text", ["", " ", "\n\n", "\u200b\n\t"])
def test_blank_text_has_no_sentence(text):
    assert sentences(text) == []


ARTICLE = [
    "Der Gemeinderat hat am Dienstag über den Bau einer neuen Brücke über den Fluss beraten.",
    "Nach Angaben von Bürgermeisterin Anna Weber fehlen dafür noch rund drei Millionen Euro.",
    "Viele Anwohner warten seit Jahren auf eine Entscheidung, die ihnen den Umweg erspart.",
]
HEADLINE = "Gemeinderat streitet über neue Brücke"


@pytest.mark.parametrize("width", [30, 40, 60, 72, 80, 120])
def test_hard_wrapping_changes_no_sentence(width):
    assert sentences(textwrap.fill(" ".join(ARTICLE), width)) == ARTICLE


@pytest.mark.parametrize("width", [60, 72, 1000])
@pytest.mark.parametrize("body", [ARTICLE, ARTICLE[2:]], ids=["Der", "Viele"])
def test_a_headline_stays_apart_from_its_text(width, body):
    assert sentences(HEADLINE + "\n" + textwrap.fill(" ".join(body), width)) == [HEADLINE, *body]


@pytest.mark.parametrize(
    "lines",
    [
        [HEADLINE, "Bahn erhöht im Winter die Preise", "Sturm legt den Verkehr im Norden lahm"],
        [HEADLINE, "Bahn erhöht im Winter die Preise", "Kommt die Maut?"],
        ["Strom wird im Winter teurer", "Viele Kunden wechseln."],
        [HEADLINE, "eBay streicht Stellen in Europa"],
        [HEADLINE, "Anwohner warten seit Jahren darauf."],
    ],
)
def test_one_headline_a_line(lines):
    assert sentences("\n".join(lines)) == lines


@pytest.mark.parametrize("dash", "-–")
@pytest.mark.parametrize("aside", ["und das trotz aller Zusagen", "Eltern, Lehrer und Kinder"])
def test_a_dash_that_wrapping_puts_first_is_no_bullet(dash, aside):
    text = f"Alle warten schon seit dem Herbst {dash} {aside} {dash} auf die neue Turnhalle."
    for width in range(12, 100):
        assert sentences(textwrap.fill(text, width)) == [text]


def test_a_single_dash_is_no_bullet_either():
    text = "Die Halle sollte im Herbst fertig sein – sie steht bis heute leer."
    for width in range(12, 70):
        assert sentences(textwrap.fill(text, width)) == [text]


@pytest.mark.parametrize("bullet", "-–•")
@pytest.mark.parametrize(
    ("heading", "items"),
    [
        ("Die Gewerkschaft fordert in der laufenden Tarifrunde dies:", ["mehr Geld."]),
        ("Die Gewerkschaft fordert in der laufenden Tarifrunde vor allem", ["Geld", "Zeit."]),
        ("Wir fordern von der Stadt", ["mehr Geld für die Schulen,", "mehr Zeit für die Kinder."]),
        ("Werft meldet nach langer Flaute wieder volle Auftragsbücher", ["Umsatz steigt stark."]),
        ("Einkauf", ["Brot", "Salz", "Mehl"]),
    ],
)
def test_a_list_stays_a_list(bullet, heading, items):
    lines = [heading, *(f"{bullet} {item}" for item in items)]
    assert sentences("\n".join(lines)) == lines
