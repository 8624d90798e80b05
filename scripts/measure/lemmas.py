"""Measures the lemmas beside spaCy lg's, and lists the PP nouns that no dictionary has.

python -m scripts.measure.lemmas            the figures
python -m scripts.measure.lemmas --sample   the lemmas that unlisted-lemmas.tsv has no label for
"""

import json
import re
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from zlib import crc32

from ppstream.analysis.german import dictionary as parts
from ppstream.analysis.german.spelling import fold
from ppstream.analysis.texts import analyse_text
from ppstream.analysis.words import is_class
from scripts import corpora
from scripts.corpora import GERMAN
from scripts.measure import treebanks
from scripts.measure.treebanks import OPEN, Token, show

LABELS = Path(__file__).parent / "unlisted-lemmas.tsv"
SAMPLE = 600
KINDS = {"NOUN": "nouns", "VERB": "verbs", "ADJ": "adjectives"}
SPACY = """
import json, sys, spacy
nlp = spacy.load("de_core_news_lg", exclude=["ner", "parser"])
for doc in nlp.pipe(json.load(sys.stdin)):
    print(json.dumps({token.idx: token.lemma_ for token in doc}))
"""


def plain(lemma: str, kind: str) -> str:
    """Without what is convention: capitals, old spelling, der Beamte or ein Beamter."""
    lemma = fold(lemma.rpartition("-")[2]).lower().replace("ß", "ss")
    return re.sub("(?<=e)r$", "", lemma) if kind == "NOUN" else lemma


def is_right(lemma: str, token: Token) -> bool:
    """A participle that serves as an adjective may have itself or its verb as its lemma."""
    ours, gold = plain(lemma, token.upos), [plain(g, token.upos) for g in token.lemma.split("|")]
    if token.upos == "ADJ" and ours not in gold:
        verbs = {GERMAN.language.verb(re.sub("(?<=n)d$", "", each)) for each in gold}
        is_participle = re.search("(t|en|nd)$", ours) and token.form.lower().startswith(ours)
        return ours in verbs or bool(
            is_participle and GERMAN.language.verb(ours.removesuffix("d")) in gold
        )
    return ours in gold


def our_lemmas(text: str) -> dict[int, str]:
    """By the offset of each word, and of each part of a hyphenated one, as PUD splits those."""
    return {
        analysis.start(at) + word.text.rfind("-", 0, -1) + 1: word.lemma
        for analysis in analyse_text(text, GERMAN.language)
        for at, word in enumerate(analysis.words)
    }


def judged_tokens() -> Iterator[tuple[Token, str, str]]:
    """Each gold token that both systems have as a word, with their lemmas."""
    gold = list(treebanks.sentences(OPEN))
    texts = json.dumps([text for text, _ in gold])
    parsed = subprocess.run(
        [corpora.SPACY_PYTHON, "-Ic", SPACY],
        input=texts,
        capture_output=True,
        text=True,
        check=True,
    )
    for (text, tokens), line in zip(gold, parsed.stdout.splitlines(), strict=True):
        ours, theirs = our_lemmas(text), {int(at): lemma for at, lemma in json.loads(line).items()}
        for token in tokens:
            is_whole = (
                token.form.isalpha()
                and "-" not in text[token.start - 1 : token.start + len(token.form) + 1]
            )
            if token.upos in KINDS and is_whole and token.start in ours and token.start in theirs:
                yield token, ours[token.start], theirs[token.start]


def measure_treebanks() -> None:
    outcomes = defaultdict(list)
    for token, ours, theirs in judged_tokens():
        outcomes[f"{KINDS[token.upos]}, ppstream"].append(is_right(ours, token))
        outcomes[f"{KINDS[token.upos]}, spaCy lg"].append(is_right(theirs, token))
    print("Lemmas, against GSD and PUD")
    for name in sorted(outcomes):
        show(name, outcomes[name])


def unlisted_pp_nouns() -> tuple[int, list[tuple[int, str]]]:
    """How many PPs of de-news have a noun or a name, and those lemmas that the dictionary lacks.

    Each comes with a number from its sentence, so that a change elsewhere draws no new sample.
    """
    german, total, unlisted = GERMAN.language, 0, []
    kinds = (parts.NOUNS, parts.PLACES, parts.GIVEN_NAMES, parts.SURNAMES, parts.UNDECLINED)
    for sentence in corpora.sentences(corpora.NEWS):
        for site in german.analyse(sentence).sites:
            if site.phrase.is_open and not is_class(lemma := site.phrase.keys[0]):
                total += 1
                if not any(german.lexicon.dictionary.has_lemma(k, lemma.lower()) for k in kinds):
                    unlisted.append((crc32(f"{site.phrase.start} {sentence}".encode()), lemma))
    return total, unlisted


def measure_news(print_sample: bool) -> None:
    total, unlisted = unlisted_pp_nouns()
    sample = [lemma for _, lemma in sorted(unlisted)[:SAMPLE]]
    rows = [line.split("\t") for line in LABELS.read_text("utf-8").splitlines() if line[0] != "#"]
    labels = dict(rows)
    if print_sample:
        return print(*sorted(set(sample).difference(labels)), sep="\n")
    print(f"PP nouns in de-news: {total:,}, of which the dictionary lacks {len(unlisted):,}")
    for label, number in Counter(labels.get(lemma, "unlabelled") for lemma in sample).items():
        share = number / SAMPLE * len(unlisted) / total
        print(f"  {label:<12}{number:>4} of {SAMPLE}: {share:.2%} of all")
    return None


if __name__ == "__main__":
    if "--sample" not in sys.argv:
        measure_treebanks()
    measure_news("--sample" in sys.argv)
