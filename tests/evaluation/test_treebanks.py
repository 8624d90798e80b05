"""Slides 20 to 24: cases from tiny treebanks, in every format."""

import gzip
import io
import tarfile

import pytest

from ppstream import InputError
from ppstream.evaluation.cases import read_cases


def conllu(words):
    """From words written as form/tag/head/relation; a star marks a finite verb."""
    lines = []
    for id, word in enumerate(words.split(), start=1):
        form, tag, head, relation = word.split("/")
        features = "VerbForm=Fin" if "*" in tag else "_"
        lines.append(f"{id}\t{form}\t_\t{tag.strip('*')}\t_\t{features}\t{head}\t{relation}\t_\t_")
    return "\n".join(lines) + "\n\n"


def tiger(words, *phrases):
    """From form/tag words, and phrases written as "id label:id label:id"."""
    pairs = (word.split("/") for word in words.split())
    terminals = "".join(f'<t id="{n}" word="{w}" pos="{t}"/>' for n, (w, t) in enumerate(pairs, 1))
    nonterminals = "".join(
        f'<nt id="{id}">'
        + "".join('<edge label="{}" idref="{}"/>'.format(*edge.split(":")) for edge in edges)
        + "</nt>"
        for id, *edges in map(str.split, phrases)
    )
    graph = f"<terminals>{terminals}</terminals><nonterminals>{nonterminals}</nonterminals>"
    return f'<corpus><body><s id="s1"><graph>{graph}</graph></s></body></corpus>'


def read(content, *options):
    return read_cases(
        [io.BytesIO(content.encode() if isinstance(content, str) else content)], *options
    )


def tuples(content, *options):
    try:
        return [" ".join(filter(None, case[1:6])) for case in read(content, *options)]
    except InputError as error:
        assert "no cases" in str(error)
        return []


SLIDE_24 = conllu(
    "Check/VERB*/0/root deine/DET/3/det Emails/NOUN/1/obj in/ADP/6/case der/DET/6/det "
    "Badehose/NOUN/1/obl ./PUNCT/1/punct"
)
READ = "Sie/PPER hat/VAFIN Bücher/NN über/APPR Rom/NE gelesen/VVPP ./$."
TO_NOUN = tiger(READ, "s SB:1 HD:2 OC:vp", "vp OA:np HD:6", "np NK:3 MNR:pp", "pp AC:4 NK:5")
SHE_READS = "Sie/PRON/2/nsubj liest/VERB*/0/root Bücher/NOUN/2/obj "


def test_slide_24():
    (case,) = read(SLIDE_24)
    assert case[1:6] == ("Check", "Emails", "in", "Badehose", "verb")
    assert case[6:9] == ("Check deine Emails in der Badehose.", 19, -1)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (SHE_READS + "über/ADP/5/case Rom/PROPN/3/nmod", ["liest Bücher über Rom noun"]),
        (
            SHE_READS + "in/ADP/5/case Rom/PROPN/2/obl vor/ADP/2/compound:prt",
            ["vorliest Bücher in Rom verb"],
        ),
        (SHE_READS + "oft/ADV/2/advmod in/ADP/6/case Rom/PROPN/2/obl", []),
        (SHE_READS + "aus/ADP/5/case Rom/PROPN/6/obl kommend/ADJ/2/xcomp", []),
        (SHE_READS + "als/ADP/5/case Trost/NOUN/2/obl", []),
        ("Leute/NOUN/4/nsubj aus/ADP/3/case Rom/PROPN/1/nmod lesen/VERB*/0/root", []),  # Vorfeld
        (
            "Leute/NOUN/5/nsubj aus/ADP/3/case Rom/PROPN/1/nmod "
            "haben/AUX*/5/aux gelesen/VERB/0/root",
            [],
        ),
        (
            "weil/SCONJ/5/mark Leute/NOUN/5/nsubj aus/ADP/4/case Rom/PROPN/2/nmod "
            "lesen/VERB*/0/root",
            ["lesen Leute aus Rom noun"],
        ),
        ("Es/PRON/3/nsubj sind/AUX*/3/cop Leute/NOUN/0/root aus/ADP/5/case Rom/PROPN/3/nmod", []),
        ("Es/PRON/2/expl sind/VERB*/0/root Leute/NOUN/2/nsubj in/ADP/5/case Rom/PROPN/2/obl", []),
        ("Leute/NOUN/3/nmod aus/ADP/3/case Rom/PROPN/1/nmod", []),  # a cycle
    ],
)
def test_what_is_a_case(words, expected):
    assert tuples(conllu(words)) == expected


def test_the_gold_noun_may_stand_further_left():
    words = "des/DET/5/det Autors/NOUN/3/nmod über/ADP/7/case Rom/PROPN/3/nmod"
    (case,) = read(conllu(SHE_READS + words))
    assert (case.noun, case.head) == ("Autors", case.text.index("Bücher"))


def test_a_contraction_stays_as_it_is_written():
    text = conllu(SHE_READS + "in/ADP/6/case dem/DET/6/det Zug/NOUN/2/obl")
    text = text.replace("4\tin", "4-5\tim" + "\t_" * 8 + "\n4\tin")
    (case,) = read("# sent_id = a1\n# text = Sie  liest Bücher im Zug\n" + text)
    assert (case.id, case.preposition, case.start) == ("a1", "im", 18)


def test_pronominal_adverbs_and_comparatives_are_kinds_of_their_own():
    text = conllu(SHE_READS + "darüber/ADV/3/advmod")
    text += conllu(SHE_READS + "als/ADP/5/case Trost/NOUN/2/obl")
    assert tuples(text, "de", "pronominal adverb") == ["liest Bücher darüber noun"]
    assert tuples(text, "de", "comparative") == ["liest Bücher als Trost verb"]


def test_an_english_case_follows_its_verb():
    text = conllu(
        "Men/NOUN/4/nsubj in/ADP/3/case hats/NOUN/1/nmod sell/VERB*/0/root off/ADP/4/compound:prt "
        "land/NOUN/4/obj as/ADP/8/case plots/NOUN/4/obl"
    )
    assert tuples(text, "en") == ["sell land as plots verb"]


def test_tiger_gives_the_full_verb_and_offsets():
    (case,) = read(TO_NOUN)
    assert case[1:6] == ("gelesen", "Bücher", "über", "Rom", "noun")
    assert case[6:9] == ("Sie hat Bücher über Rom gelesen.", 15, 8)


@pytest.mark.parametrize(
    ("words", "phrases", "expected"),
    [
        (READ, "s SB:1 HD:2 OC:vp,vp OA:3 MO:pp HD:6", ["gelesen Bücher über Rom verb"]),
        (READ, "s SB:1 HD:2 OC:vp MO:pp,vp OA:3 HD:6", ["gelesen Bücher über Rom verb"]),
        (
            "Sie/PPER hat/VAFIN Geld/NN in/APPR Rom/NE",
            "s SB:1 HD:2 OA:3 MO:pp",
            ["hat Geld in Rom verb"],
        ),
        ("Sie/PPER wird/VAFIN Chefin/NN in/APPR Rom/NE", "s SB:1 HD:2 PD:3 MO:pp", []),
        (
            "Die/ART alten/ADJA Leute/NN in/APPR Rom/NE lesen/VVFIN",
            "s SB:np HD:6,np NK:1 NK:2 NK:3 MNR:pp",
            [],
        ),
    ],
)
def test_tiger_clauses(words, phrases, expected):
    assert tuples(tiger(words, *phrases.split(","), "pp AC:4 NK:5")) == expected


def test_formats_are_told_apart_by_content_in_folders_and_archives(tmp_path):
    (tmp_path / "a").write_text("\n7 ate pizza with forks V\n")
    (tmp_path / "b").write_bytes(gzip.compress(SLIDE_24.encode()))
    (tmp_path / "c").write_bytes(
        ('<?xml version="1.0" encoding="ISO-8859-1"?>' + TO_NOUN).encode("latin-1")
    )
    (tmp_path / "d").write_text(
        '{"verb": "a", "noun": "b", "preposition": "c", "attachment": "noun"}'
    )
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:xz") as tar:
        tar.add(tmp_path, "cases")
    for cases in (read_cases([tmp_path]), read(archive.getvalue())):
        assert [case.noun for case in cases] == ["pizza", "Emails", "Bücher", "b"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no cases"),
        ("Just some prose.", "stdin:1: expected a case"),
        ("1 ate pizza with forks V\n2 ate pizza with forks X", "stdin:2"),
        (TO_NOUN[:-20], "not well-formed"),
        (tiger(READ, "a NK:b", "b NK:a"), "do not form a tree"),
        (tiger(READ, "a NK:99"), "do not form a tree"),
        (conllu("Sie/PRON/_/nsubj"), "needs a head"),
        (conllu("Sie/PRON/7/nsubj"), "needs a head"),
        (gzip.compress(SLIDE_24.encode(), mtime=0)[:-12], "truncated"),
    ],
    ids=range(9),
)
def test_bad_input_is_an_error_that_names_the_place(content, message):
    with pytest.raises(InputError, match=message):
        read(content)
