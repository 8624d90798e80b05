"""Writes spaCy's parses of a case file's sentences as CoNLL-U. Imports nothing of ppstream.

python parse_with_spacy.py CASES.jsonl MODEL
"""

import json
import lzma
import sys

import spacy

opener = lzma.open if sys.argv[1].endswith(".xz") else open
with opener(sys.argv[1], "rt", encoding="utf-8") as file:
    texts = list(dict.fromkeys(json.loads(line)["text"] for line in file))
nlp = spacy.load(sys.argv[2], exclude=["ner", "lemmatizer"])
for number, doc in enumerate(nlp.pipe(texts, batch_size=64)):
    for sentence in doc.sents:
        print(f"# text_number = {number}")
        print(f"# whole_text = {json.dumps(doc.text)}")
        for token in sentence:
            head = 0 if token.head == token else token.head.i - sentence.start + 1
            columns = [
                token.i - sentence.start + 1,
                token.text.strip() or "_",
                "_",
                token.pos_,
                token.tag_,
            ]
            print(*columns, "_", head, token.dep_, "_", f"Offset={token.idx}", sep="\t")
        print()
