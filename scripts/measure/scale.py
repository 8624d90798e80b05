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
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

import psutil

from ppstream import Store
from scripts.corpora import FULL, STORES, sentences
from scripts.measure.speed import heap_of, run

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


class Moment(NamedTuple):
    seconds: float
    writer_seconds: float  # of CPU
    written: int  # bytes
    tokens: int
    heap: int  # the peak since the moment before
    open_files: int  # likewise


def tenths(feed: Path, store: Store, total: int) -> Iterator[Moment]:
    """Of an ingest: the commit that completes each tenth of its sentences."""
    command = ["ppstream", "ingest", "--workers", "2", "--store", store.path, feed]
    process, started = psutil.Popen(command, stderr=subprocess.DEVNULL), time.perf_counter()
    tenth, peak, files, is_running = 1, 0, 0, True
    while is_running:
        time.sleep(0.25)
        with suppress(psutil.Error):  # it has just ended
            writer_seconds, peak = sum(process.cpu_times()[:2]), max(peak, heap_of(process))
            written, files = process.io_counters().write_bytes, max(files, process.num_fds())
        is_running = process.poll() is None
        if store.exists:
            sentences, tokens = map(store.stats().get, ("sentences", "tokens"))
            if not is_running or tenth < 10 and sentences >= total * tenth / 10:
                seconds = time.perf_counter() - started
                yield Moment(seconds, writer_seconds, written, tokens, peak, files)
                tenth, peak, files = tenth + 1, 0, 0
    if process.returncode:
        sys.exit("The ingest failed.")


def main(millions: float) -> None:
    with tempfile.TemporaryDirectory(dir=STORES) as folder:
        feed, store = Path(folder, "feed.jsonl"), Store(Path(folder, "store"))
        words, distinct = write_feed(feed, millions * 1e6)
        print(f"{words:,} words in {distinct:,} sentences", flush=True)
        last, rates = Moment(0, 0, 0, 0, 0, 0), []
        for now in tenths(feed, store, distinct):
            tokens = now.tokens - last.tokens
            rates.append(tokens / (now.seconds - last.seconds))
            print(
                f"tenth {len(rates)}: {rates[-1]:,.0f} tokens/s, heap {now.heap / 1e9:.2f} GB, "
                f"{tokens / (now.writer_seconds - last.writer_seconds):,.0f} a writer's second, "
                f"{(now.written - last.written) / 1e9:.0f} GB written, {now.open_files} open files",
                flush=True,
            )
            last = now
        size = sum(file.stat().st_size for file in store.path.rglob("data.mdb"))
        print(f"last / first: {rates[-1] / rates[0]:.2f}")
        print(
            f"{last.tokens:,} tokens, {last.seconds / 60:.1f} min, {size / 1e9:.1f} GB", flush=True
        )

        merged = Store(Path(folder, "merged"))
        merged.ingest(FULL[0], workers=2)
        merge = run(
            "ppstream", "store", "merge", store.path, "--store", merged.path, watch_heap=True
        )
        print(f"merge: {merge.seconds / 60:.1f} min, heap {max(merge.heap) / 1e9:.2f} GB")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 350)
