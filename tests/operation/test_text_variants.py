"""What is counted of a text, however it arrives."""

import html.entities
import io
import re
import textwrap
import unicodedata

import pytest
from operation.kit import counts

PARAGRAPHS = [
    "Die Bürgermeisterin von Köln wartet seit März auf eine Antwort aus Düsseldorf. Sie sprach "
    "von einer „großen Enttäuschung für die Bevölkerung“ und bat um 3 Millionen Euro für den "
    "Wiederaufbau der Straßenbrücke über den Rhein.",
    "Streit über Gebühren",
    "Das Forschungsinstitut rechnet mit höheren Preisen für Öl – trotz der Einigung am 3. Oktober. "
    "„Wir glauben nicht an ein Wunder“, sagte Dr. Müller vor Journalisten in München.",
]
TEXT = "\n\n".join(PARAGRAPHS) + "\n"


def quoted(opening, closing):
    return TEXT.translate({ord("„"): opening, ord("“"): closing})


def wrapped(width):
    return "\n\n".join(textwrap.fill(paragraph, width) for paragraph in PARAGRAPHS)


def escaped(form):
    return re.sub(r"[^\0-~]", lambda match: form(ord(match[0])), TEXT)


HYPHENATED = wrapped(64).replace("Forschungs", "For-\nschungs").replace("Bevöl", "Bevöl-\n")
MARKDOWN = (
    TEXT.replace("Streit über", "## Streit über")
    .replace(
        "auf eine Antwort aus Düsseldorf", "auf [eine Antwort aus Düsseldorf](https://a.test/b_(c))"
    )
    .replace(
        "um 3 Millionen Euro für den Wiederaufbau", "**um 3 Millionen Euro für den Wiederaufbau**"
    )
    .replace("Wunder", "_Wunder_")
    .replace("Das Forschungsinstitut", "![Ein Foto](a.png)\n\n***\n\n> Das *Forschungsinstitut*")
)
VARIANTS = {
    **{code: TEXT.encode(code) for code in "utf-8-sig utf-16 utf-16-le utf-16-be cp1252".split()},
    "CRLF": TEXT.replace("\n", "\r\n"),
    "decomposed": unicodedata.normalize("NFD", TEXT),
    "soft hyphens": TEXT.replace("ung", "\xadung"),
    "non-breaking spaces": re.sub(r"(?<=[\d.r]) ", "\xa0", TEXT),
    **{f"quotes {marks}": quoted(*marks) for marks in ['""', "»«", "«»", "“”", "‚‘", "›‹", "''"]},
    "named entities": escaped(lambda code: f"&{html.entities.codepoint2name[code]};"),
    "numeric entities": escaped("&#{};".format),
    **{f"wrapped at {width}": wrapped(width) for width in (40, 60, 72, 80)},
    "garbled": TEXT.encode().decode("cp1252"),
    "one garbled word": TEXT.replace("Köln", "KÃ¶ln"),
    "Markdown": MARKDOWN,
    "wrapped Markdown": "\n\n".join(
        textwrap.fill(part, 60, break_long_words=False) for part in MARKDOWN.split("\n\n")
    ),
    "front matter": f"---\ntitle: Streit in Köln\nlanguage: de\n---\n{TEXT}",
    "tags": "".join(f"<p>{part}</p>\n" for part in PARAGRAPHS)
    .replace("Antwort", '<a href="/a?b=1">Antwort</a>')
    .replace("Öl", "<EM>Öl</EM>"),
    "colours": re.sub(r"\b(auf|Rhein\.)", "\x1b[01;31m\x1b[K\\1\x1b[m\x1b[K", TEXT),
    "wrapped single quotes": wrapped(40).translate({ord("„"): "‚", ord("“"): "‘"}),
    "hyphenated": HYPHENATED,
    "all at once": HYPHENATED.replace("\n", "\r\n").replace("ö", "&ouml;").encode("cp1252"),
}


@pytest.fixture(scope="module")
def expected(new_store):
    return counts(new_store([TEXT]))


@pytest.mark.parametrize("name", VARIANTS)
def test_the_same_text_gives_the_same_counts(store, expected, name):
    data = VARIANTS[name]
    report = store.ingest(io.BytesIO(data if isinstance(data, bytes) else data.encode()))
    assert (counts(store), report.skipped) == (expected, 0)
    assert store.ingest_texts([TEXT]).sentences == 0


@pytest.mark.parametrize(
    "paragraph",
    [
        "The government presented its new pension bill on Wednesday.",
        "The government was in a hurry, so an aide was in charge.",
        "Le prix du pain et des œufs a augmenté depuis le début de l'année.",
        "Het kabinet heeft woensdag een nieuw plan voor de pensioenen gepresenteerd.",
        "Hükümet çarşamba günü yeni bir emeklilik yasası sundu.",
        "Правительство представило новый закон.",
        "政府は水曜日に新しい年金法案を提出した。",
    ],
)
def test_a_sentence_in_another_language_is_skipped(store, expected, tmp_path, caplog, paragraph):
    (tmp_path / "news.txt").write_text(f"{TEXT}\n{paragraph}\n\n")
    assert store.ingest(tmp_path / "news.txt").reasons == {"sentence in another language": 1}
    assert "news.txt:7" in caplog.text
    assert counts(store) == expected


@pytest.mark.parametrize(
    "paragraph",
    [
        "Biden verteidigt neue Sanktionen gegen Teheran",
        "Trump kritisiert harte Lockdowns in Europa",
        "Band spielt Always look on the bright side of life",
        "Brentford holt in Nottingham drei wichtige Punkte",
        "Mary W. Shelley starb am 1. Februar 1851 in Chester Square.",
        'Sie sang: "I will always be there for you when the night is over."',
        "Kiew (ukrainisch Київ, russisch Киев)",
        "Champions League: Real Madrid schlägt Manchester City",
        "Black Friday: Online-Shopping boomt trotz Lockdown",
        "FC Kopenhagen - Celtic Glasgow 3:1 (2:0)",
        "Mit Tom Hanks, Meryl Streep, Sarah Paulson, Bob Odenkirk und Tracy Letts",
        "Chef ist seit der Wahl Frank Ross (Scottish National Party, Lord Provost of Edinburgh).",
        "Mia san mia, und des werd a so bleibn, hod da Trainer gsogt.",
        "Mir händ geschter z Züri es schöns Fäscht gha mit vilne Lüüt.",
        "Wi snackt Platt, un dat is ok goot so för de Kinner.",
    ],
)
def test_headlines_names_and_dialect_are_not_foreign(store, paragraph):
    assert store.ingest_texts([paragraph]).skipped == 0


@pytest.mark.parametrize("width", [40, 62, 1000])
def test_what_is_foreign_does_not_depend_on_wrapping(store, width):
    text = "Er reiste ab. He said that nobody would ever sign such a treaty. Dann schwieg er."
    report = store.ingest_texts([textwrap.fill(text, width)])
    assert (report.sentences, report.skipped) == (2, 1)


@pytest.mark.parametrize("name", ["Markdown", "front matter", "tags", "colours", "garbled"])
def test_strings_are_cleaned_like_files(new_store, expected, name):
    assert counts(new_store([VARIANTS[name]])) == expected


@pytest.mark.parametrize(
    "text, phrase, head",
    [
        ("Sie *hofft* auf **gutes Wetter**.", "auf **gutes Wetter", "hofft"),
        ("# Lage\nSie [hofft](https://a.test/hofft) auf <b>Schnee</b>.", "auf <b>Schnee", "hofft"),
        (
            "---\nurl: a\n---\nSie \x1b[1mhofft\x1b[0m auf das Men&uuml;.",
            "auf das Men&uuml;",
            "hofft",
        ),
        ("Sie kÃ¤mpft fÃ¼r â€žGrÃ¶ÃŸeâ€œ.", "fÃ¼r â€žGrÃ¶ÃŸe", "kÃ¤mpft"),
        ("Sie ka\u0308mpft um das Cafe\u0301.", "um das Cafe\u0301", "ka\u0308mpft"),
    ],
)
def test_offsets_point_into_the_text_as_it_came(new_store, text, phrase, head):
    (pp,) = new_store([TEXT]).annotate(text)
    assert (text[pp.start : pp.end], text[pp.head.start : pp.head.end]) == (phrase, head)
    assert pp.head.start == text.index(head)


def conllu(tagged):
    rows = [token.rsplit("/", 1) for token in tagged.split()]
    lines = (f"{n}\t{form}\t_\t_\t{tag}\t_\t_\t_\t_\t_\n" for n, (form, tag) in enumerate(rows, 1))
    return io.BytesIO(f"# text = {' '.join(row[0] for row in rows)}\n{''.join(lines)}\n".encode())


AS_NOUN = "Sie/PPER lieben/VVFIN Fliegen/NN mit/APPR Honig/NN ./$."
AS_VERB = "Sie/PPER lieben/ADJA Fliegen/VVFIN mit/APPR Honig/NN ./$."


def verbs(store):
    return {row[1] for row in store.export() if row[0] == "verb"} - {"<all>"}


def test_given_tags_are_used_and_survive_maintenance(store, new_store):
    assert verbs(new_store(["Sie lieben Fliegen mit Honig ."])) == {"lieben"}
    store.ingest(conllu(AS_VERB))
    assert verbs(store) == {"fliegen"}
    store.rebuild()
    merged = new_store()
    merged.merge(store.path)
    assert verbs(store) == verbs(merged) == {"fliegen"}


def test_the_next_copys_tags_count_once_the_first_is_forgotten(store):
    store.ingest(conllu(AS_NOUN))
    assert store.ingest(conllu(AS_VERB)).duplicates == 1
    assert verbs(store) == {"lieben"}
    store.forget(1)
    assert verbs(store) == {"fliegen"}


@pytest.mark.parametrize("tag", ["NN", "NE", "VVFIN", "APPR", "CARD", "NOUN", "_", "nonsense"])
def test_no_tagged_word_ends_a_run(store, tag):
    for form in "Ü" * 600, "-", "\xad", "😀", "<all>", "Herbstauktionen":
        report = store.ingest(conllu(f"Sie/PPER sieht/VVFIN Haus/NN {form}/{tag} {form}/NN ./$."))
        assert (report.sentences, report.skipped) == (1, 0)
