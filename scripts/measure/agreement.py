"""How closely the fast path follows SoMaJo and HanTa on the news corpora.

python -m scripts.measure.agreement [STEP]      tags are compared on every STEP-th paragraph

Both tokenizers get the same cleaned paragraphs, and both taggers the same tokens, so the deliberate
corrections (spelling, capitals, context rules) are left out, except those of sentence boundaries.
"""

import sys
from collections import Counter

from HanTa.HanoverTagger import HanoverTagger
from somajo import SoMaJo

from ppstream.analysis.cleaning import clean
from ppstream.analysis.lexicon import fits_key
from ppstream.analysis.segmenting import load_segmenter
from ppstream.analysis.wordlists import package_folder
from scripts.corpora import GERMAN, NEWS, paragraphs

Spans = set[tuple[int, int]]


def spans(sentences: list[list[str]]) -> tuple[Spans, set[int]]:
    """Tokens and inner sentence boundaries, by their offsets in the text without its spaces."""
    tokens, boundaries, end = set(), set(), 0
    for sentence in sentences:
        boundaries.add(end)
        for token in sentence:
            tokens.add((end, end + len(token)))
            end += len(token)
    return tokens, boundaries - {0}


def main(step: int) -> None:
    somajo = SoMaJo("de_CMC")
    hanta = HanoverTagger(str(package_folder("HanTa") / "morphmodel_ger.pgz"))
    lexicon, segmenter = GERMAN.language.lexicon, load_segmenter(GERMAN.code)
    tagger, same, total = lexicon.tagger, Counter[str](), Counter[str]()
    for number, raw in enumerate(paragraphs(NEWS)):
        text = " ".join(clean(raw).split())
        ours = [
            [form.text for form in lexicon.tokens(part).forms] for part in segmenter.sentences(text)
        ]
        theirs = [[token.text for token in part] for part in somajo.tokenize_text([text])]
        for name, a, b in zip(("tokens", "boundaries"), spans(ours), spans(theirs), strict=True):
            same[name] += len(a & b)
            total[name] += len(a | b)
        for tokens in ours if number % step == 0 else ():
            if not all(map(fits_key, tokens)):
                continue
            try:
                expected = hanta.tag_sent(tokens)
            except IndexError:  # HanTa's own fault on words such as "Herbstauktionen"
                continue
            tags = tagger.decode([tagger.choices(t, first=at == 0) for at, t in enumerate(tokens)])
            for (token, lemma, name), tag in zip(expected, tags, strict=True):
                same["tags"] += tagger.names[tag] == name
                same["lemmas"] += tagger.lemma(token, tag) == lemma
                total.update(("tags", "lemmas"))
    for name, target in {"tokens": 99.5, "boundaries": 98, "tags": 99.8, "lemmas": 99.8}.items():
        print(f"{name:<12}{same[name] / total[name]:8.3%}   >= {target}%  of {total[name]:,}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 5)
