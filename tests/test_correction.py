import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ppstream import Store

OPENING = "Sie/PRON/PPER fordert/VERB/VVFIN den/DET/ART "
WORDS = OPENING + "Verzicht/NOUN/NN auf/ADP/APPR Gewalt/NOUN/NN ./PUNCT/$."
UD = "2/nsubj 0/root 4/det 2/obj 6/case 2/obl 2/punct"
TIGER = "2/sb 0/ROOT 4/nk 2/oa 2/mo 5/nk 2/punct"


def conllu(arcs, words=WORDS):
    lines = ["# sent_id = 1"]
    for number, (word, arc) in enumerate(zip(words.split(), arcs.split(), strict=True), start=1):
        form, upos, xpos = word.split("/")
        lines.append(
            "\t".join([str(number), form, "_", upos, xpos, "_", *arc.split("/"), "_", "Keep=1"])
        )
    return "\n".join(lines) + "\n\n"


def changed(before, after):
    pairs = zip(before.split("\n"), after.split("\n"), strict=True)
    return [new.split("\t") for old, new in pairs if old != new]


@pytest.mark.parametrize(("arcs", "word", "label"), [(UD, "Gewalt", "nmod"), (TIGER, "auf", "mnr")])
def test_a_wrong_head_is_moved_and_nothing_else(arcs, word, label):
    (line,) = changed(conllu(arcs), Store().correct(conllu(arcs)))
    assert (line[1], line[6], line[7]) == (word, "4", label)
    keep, attachment, confidence, old = line[9].split("|")
    assert (keep, attachment, old) == ("Keep=1", "PPAttach=noun", "PPOldHead=2")
    assert float(confidence.removeprefix("PPConfidence=")) > 0.9


def test_weak_evidence_leaves_the_head_alone():
    (line,) = changed(conllu(UD), Store().correct(conllu(UD), min_confidence=1))
    assert line[6:8] == ["2", "obl"]


def test_correcting_twice_changes_no_head_again():
    once = Store().correct(conllu(UD))
    assert sorted(Store().correct(once).replace("|", "\n").split()) == sorted(
        once.replace("|", "\n").split()
    )


def test_a_contraction_is_read_as_written():
    words = OPENING + "Zugang/NOUN/NN zu/ADP/APPR dem/DET/ART Archiv/NOUN/NN"
    text = conllu("2/nsubj 0/root 4/det 2/obj 7/case 7/det 2/obl", words)
    text = text.replace("5\tzu", "5-6\tzum" + "\t_" * 8 + "\n5\tzu")
    (line,) = changed(text, Store().correct(text))
    assert (line[1], line[6]) == ("Archiv", "4")


@given(
    st.permutations(range(1, 8)),
    st.lists(st.integers(0, 100), min_size=7, max_size=7),
    st.booleans(),
)
def test_any_tree_stays_a_tree(order, picks, universal):
    heads = {word: order[picks[at] % at] if at else 0 for at, word in enumerate(order)}
    labels = [arc.split("/")[1] for arc in (UD if universal else TIGER).split()]
    text = conllu(" ".join(f"{heads[word]}/{labels[word - 1]}" for word in range(1, 8)))
    rows = [line.split("\t") for line in Store().correct(text, min_confidence=0.5).split("\n")[1:8]]
    after = {int(row[0]): int(row[6]) for row in rows}
    assert list(after.values()).count(0) == 1
    for word in after:
        for _ in after:
            word = after.get(word, 0)
        assert word == 0


def test_the_command_passes_bad_sentences_through():
    broken = "1\tNur\tdrei\n\n"
    command = [sys.executable, "-m", "ppstream", "annotate"]
    text = conllu(UD) + broken + conllu(TIGER)
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=True)
    assert [line[1] for line in changed(text, done.stdout)] == ["Gewalt", "auf"]
    assert "skipped" in done.stderr


def test_windows_line_ends_stay():
    text = conllu(UD).replace("\n", "\r\n")
    command = [sys.executable, "-m", "ppstream", "annotate"]
    written = subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout
    assert (
        written.decode()
        == Store().correct(text)
        == Store().correct(conllu(UD)).replace("\n", "\r\n")
    )


def test_a_relative_pronoun_stays_in_its_clause():
    words = OPENING + "Zugang/NOUN/NN zu/ADP/APPR dem/PRON/PRELS er/PRON/PPER kam/VERB/VVFIN"
    text = conllu("2/nsubj 0/root 4/det 2/obj 6/case 8/obl 8/nsubj 4/acl", words)
    assert "PPOldHead" not in Store().correct(text, min_confidence=0.5)


ANSWER = "Antwort/NOUN/NN auf/ADP/APPR die/DET/ART Frage/NOUN/NN"
WAITING = "Wir/PRO/PPER hoffen/V/VVFIN seit/PREP/APPR Wochen/N/NN auf/PREP/APPR Regen/N/NN"


@pytest.mark.parametrize(
    ("words", "arcs", "moved"),
    [
        # HDT's prepositional object
        (WORDS, UD.replace("2/obl", "2/obj"), ["Gewalt", "4", "nmod"]),
        # ParZu, to the verb and to the noun
        (WAITING, "2/subj 0/root 2/pp 3/pn 4/pp 5/pn", ["auf", "2", "pp"]),
        (WORDS, "2/subj 0/root 4/det 2/obja 2/objp 5/pn 0/root", ["auf", "4", "pp"]),
        # Under a copula, away from the predicate and to it
        (
            f"Wegen/ADP/APPR der/DET/ART {ANSWER} ist/AUX/VAFIN er/PRON/PPER Chef/NOUN/NN",
            "3/case 3/det 9/obl 6/case 6/det 9/obl 9/cop 9/nsubj 0/root",
            ["Frage", "3", "nmod"],
        ),
        (
            "Er/PRON/PPER ist/AUX/VAFIN seit/ADP/APPR Tagen/NOUN/NN mit/ADP/APPR "
            "ihr/PRON/PPER zufrieden/ADJ/ADJD",
            "7/nsubj 7/cop 4/case 7/obl 6/case 4/nmod 0/root",
            ["ihr", "7", "obl"],
        ),
        # To a participle, in TIGER's scheme
        (
            OPENING + "von/ADP/APPR ihm/PRON/PPER geplanten/ADJ/ADJA Umbau/NOUN/NN",
            "2/sb 0/ROOT 7/nk 2/mo 4/nk 7/nk 2/oa",
            ["von", "6", "mo"],
        ),
    ],
)
def test_each_scheme_gets_its_own_relation(words, arcs, moved):
    text = conllu(arcs, words)
    lines = changed(text, Store().correct(text, min_confidence=0.7))
    assert [[line[1], *line[6:8]] for line in lines if "PPOldHead" in line[9]] == [moved]


def test_the_enhanced_graph_follows():
    words = WORDS.replace("./PUNCT/$.", "und/CCONJ/KON Krieg/NOUN/NN")
    text = conllu("2/nsubj 0/root 4/det 2/obj 6/case 2/obl:arg 8/cc 6/conj", words)
    text = text.replace("obl:arg\t_", "obl:arg\t2:obl:arg:auf:acc")
    text = text.replace("conj\t_", "conj\t2:obl:arg:auf:acc|6:conj:und")
    assert [line[6:9] for line in changed(text, Store().correct(text))] == [
        ["4", "nmod", "4:nmod:auf:acc"],
        ["6", "conj", "4:nmod:auf:acc|6:conj:und"],
    ]


@pytest.mark.parametrize("old", [2, 4])
def test_a_pp_leaves_both_of_two_conjoined_verbs(old):
    words = (
        "Sie/PRON/PPER lasen/VERB/VVFIN und/CCONJ/KON lobten/VERB/VVFIN die/DET/ART "
        "Antwort/NOUN/NN auf/ADP/APPR die/DET/ART Frage/NOUN/NN"
    )
    text = conllu(f"2/nsubj 0/root 4/cc 2/conj 6/det 4/obj 9/case 9/det {old}/obl", words)
    text = text.replace("obl\t_", "obl\t2:obl:auf|4:obl:auf")
    (line,) = changed(text, Store().correct(text, min_confidence=0.7))
    assert line[6:9] == ["6", "nmod", "6:nmod:auf"]


@pytest.mark.parametrize(
    ("arcs", "cause"),
    [
        (UD.replace("2/obl", "2/dep"), "relation"),
        (UD.replace("2/obj", "6/nmod"), "cycle"),
        (UD.replace("2/obl", "3/nmod"), "reach"),
        (UD.replace("0/root", "1/root"), "tree"),
    ],
)
def test_what_cannot_be_moved_is_marked_and_reported(arcs, cause):
    command = [sys.executable, "-m", "ppstream", "annotate"]
    done = subprocess.run(command, input=conllu(arcs), capture_output=True, encoding="utf-8")
    (line,) = changed(conllu(arcs), done.stdout)
    assert line[9].endswith(f"PPUnmoved={cause}")
    assert f"1 could not be moved (PPUnmoved={cause})" in done.stderr


def moves(words, arcs):
    text = conllu(arcs, words)
    lines = changed(text, Store().correct(text, min_confidence=0.5))
    return [[line[1], *line[6:8]] for line in lines if "PPOldHead" in line[9]]


@pytest.mark.parametrize(
    ("words", "arcs", "moved"),
    [
        (
            "Wir/PRO/PPER wollen/V/VMFIN die/ART/ART Kinder/N/NN daran/PROAV/PROAV "
            "erinnern/V/VVINF",
            "2/subj 0/root 4/det 6/obja 4/pp 2/aux",
            ["daran", "6", "pp"],
        ),
        (
            "Gestern/ADV/ADV ist/V/VAFIN der/ART/ART Rat/N/NN darüber/PROAV/PROAV "
            "informiert/V/VVPP worden/V/VAPP",
            "2/adv 0/root 4/det 2/subj 4/pp 7/aux 2/aux",
            ["darüber", "6", "pp"],
        ),
        # UD and HDT, where the full verb is on top
        *(
            (
                "Wir/PRON/PPER wollen/AUX/VMFIN die/DET/ART Kinder/NOUN/NN daran/ADV/PROAV "
                "erinnern/VERB/VVINF",
                f"6/nsubj 6/aux 4/det 6/obj 4/{relation} 0/root",
                ["daran", "6", "advmod"],
            )
            for relation in ("advmod", "obj")
        ),
    ],
)
def test_a_pronominal_adverb_moves_to_the_full_verb(words, arcs, moved):
    assert moves(words, arcs) == [moved]


def passive(pp, auxiliary="wurde", verb="gesperrt"):
    return f"Dann/ADV/ADV {auxiliary}/AUX/VAFIN die/DET/ART Straße/NOUN/NN {pp} {verb}/VERB/VVPP"


POLICE = "von/ADP/APPR der/DET/ART Polizei/NOUN/NN"
PASSIVE_UD = "8/advmod 8/aux:pass 4/det 8/nsubj:pass 7/case 7/det 4/nmod 0/root"
PLAIN_UD = PASSIVE_UD.replace(":pass", "")


@pytest.mark.parametrize(
    ("words", "arcs", "relation"),
    [
        (passive(POLICE), PASSIVE_UD, "obl:agent"),
        (passive(POLICE), PLAIN_UD, "obl:agent"),
        (passive(POLICE), "2/mo 0/ROOT 4/nk 2/sb 4/pg 7/nk 5/nk 2/oc", "sbp"),
        (passive(POLICE), "2/adv 0/root 4/det 2/subj 4/pp 7/det 5/pn 2/aux", "pp"),
        (passive(POLICE, "hat", "profitiert"), PLAIN_UD, "obl"),
        (passive("wegen/ADP/APPR des/DET/ART Sturms/NOUN/NN"), PASSIVE_UD, "obl"),
        (passive("von/ADP/APPR nächstem/ADJ/ADJA Montag/NOUN/NN"), PASSIVE_UD, "obl"),
        (
            passive("von/ADP/APPR Bonn/PROPN/NE nach/ADP/APPR Köln/PROPN/NE", verb="verlegt"),
            "9/advmod 9/aux:pass 4/det 9/nsubj:pass 6/case 4/nmod 8/case 9/obl 0/root",
            "obl",
        ),
        (
            "Er/PRON/PPER wurde/AUX/VAFIN verfolgt/VERB/VVPP und/CCONJ/KON am/ADP/APPRART "
            f"Abend/NOUN/NN {POLICE} verhaftet/VERB/VVPP",
            "3/nsubj:pass 3/aux:pass 0/root 10/cc 6/case 10/obl 9/case 9/det 6/nmod 3/conj",
            "obl:agent",
        ),
    ],
)
def test_only_the_agent_of_a_passive_gets_its_relation(words, arcs, relation):
    assert [line[1:] for line in moves(words, arcs)] == [[str(len(arcs.split())), relation]]


def test_an_agent_is_one_in_the_enhanced_graph_too():
    text = conllu(PASSIVE_UD, passive(POLICE)).replace("nmod\t_", "nmod\t4:nmod:von:dat")
    (line,) = changed(text, Store().correct(text))
    assert line[6:9] == ["8", "obl:agent", "8:obl:agent"]
