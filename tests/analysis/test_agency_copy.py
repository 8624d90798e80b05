"""Datelines, bylines and credits are no text, and what only looks like them is."""

import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ppstream.analysis.cleaning import clean
from ppstream.analysis.orthography import load_orthography
from ppstream.analysis.segmenting import load_segmenter
from ppstream.analysis.texts import analyse_text

without_credits = load_orthography("de").without_credits

NEWS = "In Ulm hat der Rat mit dem Bau von Schulen begonnen."
DATELINES = """\
Ulm (dpa) - ¦Ulm (dpa/lsw) – ¦Chur (sda) ¦Ulm (dpa). ¦Ulm (dpa): ¦NEW YORK (dpa-AFX) - ¦Ulm dpa ¦\
Frankfurt am Main/Wien (APA/Reuters) – ¦Frankfurt (Oder) (dpa/bb) - ¦Frankfurt a. M. (epd). ¦\
Neuss · ¦BREMEN taz | ¦BERLIN dpa/taz | ¦KÖLN. ¦Bad Ems. ¦Frankfurt am Main. ¦BONN ¦Graz – ¦\
St. Pölten / Linz – ¦Zell am See – ¦Kleinkleckersdorf (ots) - ¦Hintertupfing – ¦Den Haag - ¦\
Ulm, 3. Mai 2021 – ¦Ulm, 03. Mai (Reuters) - ¦Ulm, den 3.5.2021. ¦Washington, D.C. (AP) — ¦\
Tampa (Florida) – ¦Ulm (mak) - ¦Ulm (ots) - (pk) ¦(sda) ¦sda. ¦dpa Ulm. ¦Berlin-Spandau – ¦\
Von Eva Muster, dpa Ulm (dpa) - ¦Von Eva Muster, dpa\n¦Von Eva Muster\n¦VON EVA MUSTER\n¦\
Von Eva Muster und Jan van der Berg, AFP\n¦von Eva M. Muster | 3. Mai 2021\n¦Von dpa\n¦\
Von unserem Korrespondenten Jan Muster\n¦Von unserer Redakteurin\n¦Von Eva Muster aus Rom\n¦\
Von unserem Brüsseler Korrespondenten Jan Muster\n\n¦Von dpa-Korrespondentin Eva Muster\n¦\
Von Eva Muster (Text) und Jan Muster (Fotos)\n¦Foto: Getty Images ¦Foto: dpa """.split("¦")
CREDITS = """\
(dpa)¦(APA, 3.5.2016)¦(red/afp)¦(mak)¦(red, 3. 5. 2016)¦(Eva Muster aus Rom, 3.5.2016)¦[dpa]¦dpa¦\
afp/dpa¦(mit dpa)¦(sda/awp).¦Foto: Eva Muster/dpa¦(Bild: Keystone)¦© dpa¦Eva Muster/dpa¦\
Quelle: Institut für Weltwirtschaft¦Quelle: ntv.de, mak/dpa¦Mit Material von dpa und AFP.¦\
mit Material von dpa¦(mit Material der dpa)¦© dpa-infocom, dpa:210503-99-123456/2¦\
(dpa) Foto: picture alliance""".split("¦")
DRESSED = [
    *(dateline + NEWS for dateline in DATELINES),
    *(NEWS + gap + credit for credit in CREDITS for gap in " \n"),
    NEWS.replace(".", " (dpa)."),
    f"Ulm (dpa) - {NEWS}(mak/dpa)",
]


def sentences(text):
    found = (without_credits(each)[1] for each in load_segmenter("de").split(clean(text)))
    return list(filter(None, found))


@pytest.mark.parametrize("text", DRESSED)
def test_only_the_sentence_is_left(text):
    assert sentences(text) == [NEWS]


@pytest.mark.parametrize("dateline", ["Ulm (dpa) - ", "Chur (sda) ", "Graz – ", "Neuss · "])
def test_a_dateline_parts_the_text_from_a_long_headline(dateline):
    headline = "Nach langem Streit bekommt der Norden der Stadt zwei neue Schulen"
    assert sentences(f"{headline}\n{dateline}{NEWS}") == [headline, NEWS]


def test_a_credit_between_two_sentences_parts_them():
    assert sentences(f"{NEWS} (dpa) Es regnet.") == [NEWS, "Es regnet."]


@pytest.mark.parametrize("width", [30, 1000])
@pytest.mark.parametrize("text", [text for text in DRESSED if "\n" not in text])
def test_its_words_are_found_where_they_stand(german, text, width):
    text = textwrap.fill(text, width, break_on_hyphens=False) + "\n\nUlm wächst."
    found = [
        (text[each.start(at) : each.end(at)], each.start(at))
        for each in analyse_text(text, german)
        for at in range(len(each.words))
    ]
    assert [word for word, _ in found] == [*NEWS[:-1].split(), ".", "Ulm", "wächst", "."]
    assert found[0][1] == text.index("In")
    assert found[-3][1] == text.rindex("Ulm")


@pytest.mark.parametrize(
    "text",
    [
        "Von Anna Berger kam kein Wort.",
        "Von Anna Berger lernen",
        "Von Anna Berger.",
        "Von Hamburg nach Rom",
        "Von Karl Marx zu Rosa Luxemburg",
        "Von Mäusen und Menschen",
        "Von New York",
        "Von unserem Korrespondenten fehlt jede Spur.",
        "Von unserem Korrespondenten ist Schlimmes in Rom",
        "Von Reuters befragte Ökonomen rechnen mit Verlusten.",
        "Ein Kommentar von Eva Muster",
        "Berlin - das ist eine Reise wert",
        "Berlin im Winter – Die Stadt friert.",
        "Streit in Ulm – Der Rat tagt.",
        "Bonn – Sitz vieler Ämter – wächst seit Jahren.",
        "Hamburg – Berlin in zwei Stunden",
        "Österreich – Ungarn 2:1 (1:0).",
        "Bochum - Freiburg endete mit einem Remis.",
        "Polen - Litauen: Die Grenze bleibt zu.",
        "Merkel – Die Kanzlerin tritt ab.",
        "Bonn: Es schneit.",
        "Kleinwüchsigkeit (Nanismus): Die Pflanze bleibt niedrig.",
        "Zorbex AG - Der Umsatz steigt.",
        "Dann regierte Otto I. (936 bis 973).",
        "USA Today berichtet über den Fall.",
        "Die Partei (SPD) wirbt um Stimmen.",
        "Scholz (SPD) - Der Kanzler schweigt.",
        "Das sagte Olaf Scholz (SPD).",
        "Das sagte sie der Deutschen Presse-Agentur (dpa).",
        "Sie klagt gegen die Umweltbehörde (EPA).",
        "Reuters meldet Verluste.",
        "Das weiß ich nicht. (lacht)",
        "(Das meldete dpa.)",
        "Bild: Kanzler tritt im Mai zurück",
        "Sie steht links auf dem Foto: Eva Muster",
        "Es bot sich ein trauriges Bild: Trümmer und Scherben.",
        "Mit Material von Baustellen baut er Möbel.",
        "Mit Material aus China",
        "Verdammt.",
        "Regen.",
    ],
)
def test_what_looks_alike_stays(text):
    assert sentences(text) == [text]


PIECES = [*DATELINES, *CREDITS, NEWS, "Von", "Foto:", "©", "(", ")", ".", "-", "–", "/", "|", ","]


@given(st.lists(st.sampled_from(PIECES), max_size=12))
def test_what_is_left_has_nothing_more_to_lose(german, pieces):
    text = clean(" ".join(pieces))
    for bare in sentences(text):
        assert without_credits(bare) == (0, bare)
    for analysis in analyse_text(text, german):
        for at, word in enumerate(analysis.words):
            assert "".join(text[analysis.start(at) : analysis.end(at)].split()) == word.text
