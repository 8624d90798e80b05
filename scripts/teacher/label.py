"""Has the encoder label sentences, for `combined` to learn from. Run it again to resume.

python -m scripts.teacher.label [CORPUS...]      by default the open corpora

Several runs can share the work. Each takes the next part that nobody has begun.
"""

import fcntl
from collections.abc import Iterator

import msgspec
import torch
from torch.ao.quantization import per_channel_dynamic_qconfig, quantize_dynamic

from ppstream.analysis.language import load_language
from ppstream.analysis.locating import Located, analyse_logged
from ppstream.methods.encoder.adapter import BASE_MODEL, adapted, load_base
from ppstream.methods.encoder.pointer import Encoded, encode
from scripts.teacher.split import WORK, named_corpora, split

PARTS = 128
HELD_OUT = 5  # parts, for measuring
LONGEST = 80  # pieces
BATCH = 16  # sentences
# Time goes by the piece, so a sentence is labelled only if its PPs pay for its length. One that
# follows no noun teaches less, and pays half.
PIECES_A_PP = 14
LABELS = WORK / "labels"


def teacher_labels(held_out: bool = False) -> Iterator[tuple[str, dict[int, dict[int, float]]]]:
    """Sentences. For the offset of each PP, the probability of each likely word's offset."""
    paths = sorted(LABELS.glob("*.jsonl"))
    for path in paths[:HELD_OUT] if held_out else paths[HELD_OUT:]:
        for text, pps in map(msgspec.json.decode, path.read_bytes().splitlines()):
            yield text, {start: dict(heads) for start, heads in pps}


class Teacher:
    def __init__(self) -> None:
        base, self._tokenizer = load_base(BASE_MODEL)
        self._pointer = adapted(base)
        # 8-bit weights nearly halve the time, and cost 0.3 points on the held-out treebanks.
        torch.backends.quantized.engine = "onednn"
        quantize_dynamic(base, {torch.nn.Linear: per_channel_dynamic_qconfig}, inplace=True)

    def label(self, texts: list[str]) -> Iterator[bytes]:
        chosen = sorted(self._worth_labelling(texts), key=lambda each: len(each[2].pieces))
        for start in range(0, len(chosen), BATCH):
            batch = chosen[start : start + BATCH]
            with torch.inference_mode():
                rows = iter(self._pointer([encoded for *_, encoded in batch]).exp().tolist())
            for text, (analysis, starts, _), _ in batch:
                pps = [
                    (starts[site.phrase.start], _likely(starts, next(rows)))
                    for site in analysis.sites
                ]
                yield msgspec.json.encode([text, pps]) + b"\n"

    def _worth_labelling(self, texts: list[str]) -> Iterator[tuple[str, Located, Encoded]]:
        for text in texts:
            if text.count(" ") < LONGEST:
                located = analyse_logged(text, None, load_language("de"))
                pps = sum(1 if site.left else 0.5 for site in located.analysis.sites)
                limit = min(pps * PIECES_A_PP, LONGEST)
                if len(located.starts) < limit:
                    encoded = encode(located.analysis, self._tokenizer)
                    if len(encoded.pieces) <= limit:
                        yield text, located, encoded


def _likely(starts: list[int], row: list[float]) -> list[tuple[int, float]]:
    return [(start, round(p, 3)) for start, p in zip(starts, row, strict=False) if p >= 0.002]


def main() -> None:
    torch.set_num_threads(1)
    texts, teacher = list(split(named_corpora()).to_label), Teacher()
    LABELS.mkdir(parents=True, exist_ok=True)
    for number in range(PARTS):
        done, begun = LABELS / f"{number:03}.jsonl", LABELS / f"{number:03}.part"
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
