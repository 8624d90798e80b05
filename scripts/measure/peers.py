"""Times the systems that ppstream is compared with. Imports nothing of ppstream.

python peers.py plain|spacy SAMPLE.txt      prints words and sentences a second, loading excluded
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path


def plain_loop() -> Callable[[list[str]], int]:
    """SoMaJo, then HanTa's `tag_sent`, as their READMEs show."""
    from HanTa.HanoverTagger import HanoverTagger
    from somajo import SoMaJo

    tokenizer, tagger = SoMaJo("de_CMC"), HanoverTagger("morphmodel_ger.pgz")
    return lambda paragraphs: sum(
        bool(tagger.tag_sent([token.text for token in sentence]))
        for sentence in tokenizer.tokenize_text(paragraphs)
    )


def spacy_parser() -> Callable[[list[str]], int]:
    """Without its name recogniser, which a parse does not need."""
    import spacy

    nlp = spacy.load("de_core_news_sm", exclude=["ner"])
    return lambda paragraphs: sum(
        len(list(doc.sents)) for doc in nlp.pipe(paragraphs, batch_size=64)
    )


if __name__ == "__main__":
    run = {"plain": plain_loop, "spacy": spacy_parser}[sys.argv[1]]()
    sample = Path(sys.argv[2]).read_text("utf-8").split("\n")
    started = time.perf_counter()
    sentences = run(sample)
    seconds = time.perf_counter() - started
    words = sum(len(paragraph.split()) for paragraph in sample)
    print(json.dumps({"words": words / seconds, "sentences": sentences / seconds}))
