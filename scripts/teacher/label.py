"""Has the encoder label sentences, for `combined` to learn from. Run it again to resume.

python -m scripts.teacher.label [--language CODE] [CORPUS...]      by default the open corpora

Several runs can share the work. Each takes the next part that nobody has begun.
"""

import fcntl
from collections.abc import Iterator
from pathlib import Path

import msgspec
import torch
from torch.ao.quantization import per_channel_dynamic_qconfig, quantize_dynamic

from ppstream.analysis.structure import Analysis
from ppstream.methods.encoder.adapter import adapted, load_base
from ppstream.methods.encoder.pointer import Encoded, encode
from scripts.corpora import Material, command_line
from scripts.teacher.split import split
from scripts.teacher.tune import adapter_path

PARTS = 128
LONGEST = 80  # pieces
BATCH = 16  # sentences
# Time goes by the piece, so a sentence is labelled only if its PPs pay for its length. One that
# follows no noun teaches less, and pays half.
PIECES_A_PP = 14


class Teacher:
    def __init__(self, material: Material) -> None:
        self._language = material.language
        base, self._tokenizer = load_base(material.encoder)
        self._pointer = adapted(base, adapter_path(material))
        # 8-bit weights nearly halve the time, and cost 0.3 points on the held-out treebanks.
        torch.backends.quantized.engine = "onednn"
        quantize_dynamic(base, {torch.nn.Linear: per_channel_dynamic_qconfig}, inplace=True)

    def label(self, texts: list[str]) -> Iterator[bytes]:
        chosen = sorted(self._worth_labelling(texts), key=lambda each: len(each[2].pieces))
        for start in range(0, len(chosen), BATCH):
            batch = chosen[start : start + BATCH]
            with torch.inference_mode():
                rows = iter(self._pointer([encoded for *_, encoded in batch]).exp().tolist())
            for text, analysis, _ in batch:
                starts = list(map(analysis.start, range(len(analysis.words))))
                pps = [
                    (starts[site.phrase.start], _likely(starts, next(rows)))
                    for site in analysis.sites
                ]
                yield msgspec.json.encode([text, pps]) + b"\n"

    def _worth_labelling(self, texts: list[str]) -> Iterator[tuple[str, Analysis, Encoded]]:
        for text in texts:
            if text.count(" ") < LONGEST:
                analysis = self._language.analyse(text)
                pps = sum(1 if site.left else 0.5 for site in analysis.sites)
                limit = min(pps * PIECES_A_PP, LONGEST)
                if len(analysis.words) < limit:
                    encoded = encode(analysis, self._tokenizer)
                    if len(encoded.pieces) <= limit:
                        yield text, analysis, encoded


def _likely(starts: list[int], row: list[float]) -> list[tuple[int, float]]:
    return [(start, round(p, 3)) for start, p in zip(starts, row, strict=False) if p >= 0.002]


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("corpus", nargs="*", type=Path, help="by default the open corpora")
    arguments = parser.parse_args()
    material, folder = arguments.material, arguments.material.work / "labels"
    torch.set_num_threads(1)
    texts = list(split(material, tuple(arguments.corpus) or material.open_corpora).to_label)
    teacher = Teacher(material)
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
