"""The fast path against the libraries' own entry points."""

import json
from pathlib import Path

import pytest
from HanTa.HanoverTagger import HanoverTagger
from hypothesis import example, given, settings
from hypothesis import strategies as st
from somajo import SoMaJo

from ppstream.analysis.segmenting import load_segmenter
from ppstream.analysis.wordlists import package_folder

SAMPLE = Path(__file__).parents[2] / "docs/sample-news.jsonl"
PARAGRAPHS = [
    *(
        paragraph
        for line in SAMPLE.read_text("utf-8").splitlines()
        for paragraph in json.loads(line)["text"].split("\n")
    ),
    'Dr. Kranz (57) sagte am 3. Mai: "Wir zahlen z. B. 1.250,50 Euro, d.h. 12 %." Dann ging sie.',
    "Von 1922-1994 lief die Formel-1-Saison 2001/2002 auf www.example.org ... Wirklich?! Ja.",
    "Ein- und Ausfuhr der 30er-Jahre (CDU/CSU, Bund/Länder) wuchsen usw. Mehr weiß O'Hara nicht.",
    "Sie wohnt in der Hauptstr. 5 bei Heinrich IV. und zahlt 3,5 Mio. Euro.Das ist viel.",
]
SYLLABLES = "ver ge be ein an haus bau rat lauf ung lich keit s en er te st ä ü - 7 x".split()
WORDS = st.lists(st.sampled_from(SYLLABLES), min_size=1, max_size=6).map("".join)


@pytest.fixture(scope="module")
def somajo():
    return SoMaJo("de_CMC")


@pytest.fixture(scope="module")
def hanta():
    return HanoverTagger(str(package_folder("HanTa") / "morphmodel_ger.pgz"))


def our_sentences(german, paragraph):
    sentences = load_segmenter("de").sentences(paragraph)
    return [[form.text for form in german.lexicon.tokens(sentence).forms] for sentence in sentences]


@pytest.mark.parametrize("paragraph", PARAGRAPHS, ids=lambda text: text[:20])
def test_tokens_and_sentences_are_somajos(german, somajo, paragraph):
    expected = [[token.text for token in part] for part in somajo.tokenize_text([paragraph])]
    assert our_sentences(german, paragraph) == expected


@pytest.mark.parametrize("paragraph", PARAGRAPHS, ids=lambda text: text[:20])
def test_tags_and_lemmas_are_hantas(german, hanta, paragraph):
    tagger = german.lexicon.tagger
    for tokens in our_sentences(german, paragraph):
        tags = tagger.decode([tagger.choices(t, first=at == 0) for at, t in enumerate(tokens)])
        ours = [(t, tagger.lemma(t, g), tagger.names[g]) for t, g in zip(tokens, tags, strict=True)]
        assert ours == hanta.tag_sent(tokens)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(word=WORDS)
@example(word="verbe")  # several splits end in the same morpheme tag
def test_a_new_word_gets_hantas_probabilities(german, hanta, word):
    tagger = german.lexicon.tagger
    ours = {tagger.names[tag]: score for tag, score in tagger.scores(word).items()}
    assert ours == pytest.approx(
        dict(hanta.tag_word(word, cutoff=1e6, casesensitive=False)), abs=1e-6
    )


ODD_CHUNKS = """
    3. 120. 1990er 80ern z. K. bzw. Bzw. Dr. Mio. 265a km/h (Teil-)Zeit St.-Anna-Kirche 14,12-26
    79'000 www.example.org/a?b=1 :-D Sonne☀️ ©2020 👍🏽gut
"""


@pytest.mark.parametrize("chunk", ODD_CHUNKS.split())
def test_an_odd_chunk_has_somajos_tokens(german, somajo, chunk):
    expected = [token.text for part in somajo.tokenize_text([chunk]) for token in part]
    assert german.lexicon.tokenizer.split(chunk) == expected
