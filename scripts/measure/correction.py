"""spaCy lg's decisions on a case file, before and after `ppstream annotate` has corrected them.

python -m scripts.measure.correction [CASES [THRESHOLD...]]      default: de-dev
"""

import subprocess
import sys
from pathlib import Path

from ppstream.correction import OVERRULE, kind_of
from ppstream.evaluation.cases import Case, read_cases
from ppstream.reading.conllu import comments, parse_conllu
from scripts.corpora import DATA, SPACY_PYTHON, STORES, full_store


def parsed(cases: Path) -> str:
    cached = STORES / f"{cases.name}.spacy.conllu"
    if not cached.exists():
        command = [SPACY_PYTHON, Path(__file__).with_name("parse_with_spacy.py"), cases]
        cached.write_bytes(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    return cached.read_text("utf-8")


def accuracy(cases: list[Case], conllu: str) -> float:
    """A PP whose head is no noun counts as attached to the verb, in favour of the parser."""
    texts, decisions = list(dict.fromkeys(case.text for case in cases)), {}
    for sentence in parse_conllu(("", line) for line in conllu.split("\n")):
        for word in getattr(sentence, "words", ()):
            text = texts[int(comments(sentence.lines)["text_number"])]
            offset = int(word.misc.split("|")[0].removeprefix("Offset="))
            to_noun = word.head and kind_of(sentence.words[word.head - 1]) == "noun"
            decisions[text, offset] = "noun" if to_noun else "verb"
    return sum(decisions.get((case.text, case.start)) == case.attachment for case in cases) / len(
        cases
    )


def main() -> None:
    path = Path(sys.argv[1]) if len(sys.argv) > 1 else DATA / "cases/de-dev.jsonl"
    cases, conllu, store = read_cases([path]), parsed(path), full_store()
    print(f"spaCy lg                         {accuracy(cases, conllu):.1%}")
    for threshold in list(map(float, sys.argv[2:])) or [OVERRULE]:
        corrected = store.correct(conllu, min_confidence=threshold)
        print(f"corrected at confidence {threshold:.2f}     {accuracy(cases, corrected):.1%}")


if __name__ == "__main__":
    main()
