import pytest

from ppstream.analysis.cleaning import clean
from ppstream.analysis.german.spelling import fold


@pytest.mark.parametrize(
    ("raw", "cleaned"),
    [
        ("f&uuml;r", "für"),
        ("f&#252;r", "für"),
        ("f&#xFC;r", "für"),
        ("f&amp;uuml;r", "für"),
        ("AT&amp;T", "AT&T"),
        ("AT&T; R&D", "AT&T; R&D"),
        ("fu\u0308r", "für"),
        ("For\xadschung", "Forschung"),
        ("\ufeffHaus\u200b\0", "Haus"),
        ("Au\ufb02age", "Auflage"),
        ("„ja“ »ja« «ja» “ja”", '"ja" "ja" "ja" "ja"'),
        ("ein ‚Ja‘ genügt", 'ein "Ja" genügt'),
        ("geht’s um Hans’ Hut", "geht's um Hans' Hut"),
        ("EU\u2011Rat", "EU-Rat"),
        ("eins\r\nzwei\rdrei", "eins\nzwei\ndrei"),
        ("Maße in m²", "Maße in m²"),
        ("Streit<sup>1</sup> um km<sup>2</sup>", "Streit um km2"),
        ("Schön „fÃ¼r“ Â§ 3 und 5 â‚¬", 'Schön "für" § 3 und 5 €'),
        ("SÃO PAULO, „IRMÃ“, Ângela, Château", 'SÃO PAULO, "IRMÃ", Ângela, Château'),
        ("***sehr*** __gut__, `so` ~~nie~~ \\*", "sehr gut, so nie *"),
        ("*liebe Leser*innen*", "liebe Leser*innen"),
        ("Leser*innen und Bürger*innen (* 1950), 5 * 3 * 2", None),
        ("Leser_innen, @ein_name_, #Wahl, Platz # 1, a < b > c, <Bonn>", None),
        ("Er [der Minister] (SPD) ging.", None),
    ],
)
def test_cleaning(raw, cleaned):
    assert clean(raw) == (cleaned or raw)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("daß", "dass"),
        ("muß", "muss"),
        ("läßt", "lässt"),
        ("Kongreß", "Kongress"),
        ("Einfluß", "Einfluss"),
        ("Ausschuß", "Ausschuss"),
        ("Rußland", "Russland"),
        ("Mißbrauch", "Missbrauch"),
        ("Schiffahrt", "Schifffahrt"),
        ("Photographie", "Fotografie"),
        ("Potential", "Potenzial"),
        ("Tip", "Tipp"),
    ],
)
def test_old_spelling(old, new):
    assert fold(old) == new


@pytest.mark.parametrize(
    "word",
    "Fußball Straße groß Größe Maßnahme Höchstmaß Spaß Gruß schließen heißt weiß außer gemäß "
    "draußen Verstoß Bußgeld regelmäßig Fleiß äußern dreißig Maßstab reißen außerhalb".split(),
)
def test_swiss_spelling(word):
    assert fold(word.replace("ß", "ss")) == word


@pytest.mark.parametrize(
    "word",
    "Fuß Straße Maß Soße Ruß aß saß vergaß Masse Wasser Busse Kasse Fluss Russe "
    "Fussel Grossist Kreissparkasse Preissenkung Beweisstück Reisschale Aussage Biomasse Brüssel "
    "Hausstand Passagier Tipp Trasse Kongresssaal Diskussion".split()
    + list("Floß Schoß Muße".split())
    + ["Menschenmassen"],
)
def test_todays_spelling_stays(word):
    assert fold(word) == word
