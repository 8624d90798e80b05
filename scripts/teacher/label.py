"""Has the encoder label sentences, for `combined` to learn from. Run it again to resume.

python -m scripts.teacher.label [--language CODE] [--adapter FILE] [CORPUS...]

By default it reads the open corpora. Several runs can share the work: each takes the next part
that nobody has begun.
"""

import fcntl
from collections.abc import Iterator
from pathlib import Path

import msgspec
import torch

from ppstream.analysis.structure import Analysis
from ppstream.methods.encoder.pointer import encode
from ppstream.methods.encoder.reader import Reader
from scripts.corpora import Material, command_line
from scripts.teacher.split import split
from scripts.teacher.tune import adapter_path

PARTS = 128
LONGEST = 80  # pieces
# Time goes by the piece, so a sentence is labelled only if its PPs pay for its length. One that
# follows no noun teaches less, and pays half.
PIECES_A_PP = 14


class Teacher:
    def __init__(self, material: Material, adapter: Path) -> None:
        self._language = material.language
        self._reader = Reader(material.encoder, adapter)

    def label(self, texts: list[str]) -> Iterator[bytes]:
        chosen = dict(self._worth_labelling(texts))
        read = self._reader.read(list(chosen.values()))
        for (text, analysis), rows in zip(chosen.items(), read, strict=True):
            starts = list(map(analysis.start, range(len(analysis.words))))
            pps = [
                (starts[site.phrase.start], _likely(starts, row))
                for site, row in zip(analysis.sites, rows, strict=True)
            ]
            yield msgspec.json.encode([text, pps]) + b"\n"

    def _worth_labelling(self, texts: list[str]) -> Iterator[tuple[str, Analysis]]:
        for text in texts:
            if text.count(" ") < LONGEST:
                analysis = self._language.analyse(text)
                pps = sum(1 if site.left else 0.5 for site in analysis.sites)
                limit = min(pps * PIECES_A_PP, LONGEST)
                if len(encode(analysis, self._reader.tokenizer).pieces) <= limit:
                    yield text, analysis


def _likely(starts: list[int], row: list[float]) -> list[tuple[int, float]]:
    return [(start, round(p, 3)) for start, p in zip(starts, row, strict=True) if p >= 0.002]


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("corpus", nargs="*", type=Path, help="by default the open corpora")
    parser.add_argument("--adapter", type=Path, metavar="FILE", help="by default the shipped one")
    arguments = parser.parse_args()
    material, folder = arguments.material, arguments.material.work / "labels"
    torch.set_num_threads(1)
    texts = list(split(material, tuple(arguments.corpus) or material.open_corpora).to_label)
    teacher = Teacher(material, arguments.adapter or adapter_path(material))
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(PARTS):
        done, begun = folder / f"{number:03}.jsonl", folder / f"{number:03}.part"
        if done.exists():
            continue
        with begun.open("ab") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                continue
            file.truncate(0)
            file.writelines(teacher.label(texts[number::PARTS]))
            file.flush()
            begun.rename(done)
        print(f"part {number + 1} of {PARTS}", flush=True)


if __name__ == "__main__":
    main()
