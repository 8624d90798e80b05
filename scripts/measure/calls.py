"""Times the calls that a program makes once for each sentence. It runs with release 0.2.0 too.

python -I calls.py annotate|spacy STORE SENTENCES.txt      prints sentences a second
"""

import sys
import time
from pathlib import Path

from ppstream import Store

if __name__ == "__main__":
    interface, store, file = sys.argv[1:]
    first, *inputs = Path(file).read_text("utf-8").split("\n")
    call = Store(store).annotate
    if interface == "spacy":
        import spacy

        nlp = spacy.blank("de")
        first, *inputs = map(nlp.make_doc, [first, *inputs])  # spaCy's own time does not count
        call = nlp.add_pipe("ppstream", config={"store": store})
    call(first)  # loads the model
    started = time.perf_counter()
    for each in inputs:
        call(each)
    print(len(inputs) / (time.perf_counter() - started))
