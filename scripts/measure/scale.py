"""One ingest of many times the corpus, and a merge of its store. Run nothing beside it.

python -m scripts.measure.scale [MILLION_WORDS]      350 by default; needs 40 GB of disk
"""

import json
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import psutil

from ppstream import Store
from scripts.corpora import FULL, STORES, sentences
from scripts.measure.speed import heap_of

_NOUN = re.compile(r"(?<=[a-zäöüß,] )[A-ZÄÖÜ][a-zäöüß]{3,}\b")
_DOCUMENT_SENTENCES = 30


def varied(texts: list[str]) -> Iterator[str]:
    """The corpus again and again, each time with one noun of each sentence exchanged.

    The new one has the same ending and comes as often as in the corpus. One in fifty is a new
    compound, so that words, pairs and triples keep growing as they do in a real feed.
    """
    draw, by_ending = random.Random(0), defaultdict(list)
    for text in texts[::4]:
        for noun in _NOUN.findall(text):
            by_ending[noun[-2:]].append(sys.intern(noun))
    texts = [text for text in texts if _NOUN.search(text)]
    draw.shuffle(chunks := [texts[at : at + 3000] for at in range(0, len(texts), 3000)])
    for _ in count():
        for text in (text for chunk in chunks for text in chunk):
            old = draw.choice(list(_NOUN.finditer(text)))
            alike = by_ending[old[0][-2:]] or [old[0]]
            new = draw.choice(alike)
            if draw.random() < 0.02:
                new = draw.choice(alike) + new.lower()
            yield text[: old.start()] + new + text[old.end() :]


def write_feed(path: Path, words: float) -> tuple[int, int]:
    """Returns its words and sentences, which are all distinct."""
    written, seen, document = 0, set[int](), []
    with path.open("w", encoding="utf-8") as file:
        for text in varied(list(dict.fromkeys(sentences(FULL)))):
            if hash(text) not in seen:
                seen.add(hash(text))
                document.append(text)
                written += text.count(" ") + 1
            if len(document) == _DOCUMENT_SENTENCES:
                print(json.dumps({"text": "\n\n".join(document)}, ensure_ascii=False), file=file)
                if written >= words:
                    break
                document = []
    return written, len(seen)


def watch_ingest(feed: Path, store: Store) -> list[tuple[float, int, int]]:
    """For each commit: the seconds so far, the tokens, and the peak heap since the last."""
    command = ["ppstream", "ingest", "--workers", "2", "--store", store.path, feed]
    process, started = psutil.Popen(command, stderr=subprocess.DEVNULL), time.perf_counter()
    commits, peak, is_running = [(0.0, 0, 0)], 0, True
    while is_running:
        time.sleep(1)
        is_running, peak = process.poll() is None, max(peak, heap_of(process))
        if store.exists and (tokens := store.stats()["tokens"]) > commits[-1][1]:
            commits.append((time.perf_counter() - started, tokens, peak))
            peak = 0
    if process.returncode:
        sys.exit("The ingest failed.")
    return commits


def main(millions: float) -> None:
    with tempfile.TemporaryDirectory(dir=STORES) as folder:
        feed, store = Path(folder, "feed.jsonl"), Store(Path(folder, "store"))
        words, distinct = write_feed(feed, millions * 1e6)
        print(f"{words:,} words in {distinct:,} sentences", flush=True)
        commits = watch_ingest(feed, store)
        seconds, tokens, _ = commits[-1]
        rates = []
        for tenth in range(10):
            part = commits[
                (len(commits) - 1) * tenth // 10 : (len(commits) - 1) * (tenth + 1) // 10 + 1
            ]
            rates.append((part[-1][1] - part[0][1]) * words / tokens / (part[-1][0] - part[0][0]))
            heap = max(peak for _, _, peak in part[1:])
            print(f"tenth {tenth + 1}: {rates[-1]:,.0f} words/s, heap {heap / 1e9:.2f} GB")
        size = sum(file.stat().st_size for file in store.path.rglob("data.mdb"))
        print(f"last / first: {rates[-1] / rates[0]:.2f}")
        print(f"{seconds / 60:.0f} min, {size / 1e9:.1f} GB", flush=True)
        merged, started = Store(Path(folder, "merged")), time.perf_counter()
        merged.ingest(FULL[0], workers=2)
        merged.merge(store.path, workers=2)
        print(f"merged into another store in {(time.perf_counter() - started) / 60:.1f} min")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 350)
