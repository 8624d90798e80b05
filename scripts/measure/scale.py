"""One ingest of many times the corpus; reports on its store, and a merge. Run nothing beside it.

python -m scripts.measure.scale [MILLION_WORDS]      350 by default; needs 25 GB of disk
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

import psutil

from ppstream import Store
from scripts.corpora import FULL, STORES, sentences, varied
from scripts.measure import store_costs
from scripts.measure.speed import heap_of, run

_DOCUMENT_SENTENCES, _DAYS = 30, 350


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
                day = date(2020, 1, 1) + timedelta(int(_DAYS * written / words))
                record = {"text": "\n\n".join(document), "date": str(day)}
                print(json.dumps(record, ensure_ascii=False), file=file)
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


def ingest(feed: Path, store: Store, sentences: int) -> None:
    last, rates = Moment(0, 0, 0, 0, 0, 0), []
    for now in tenths(feed, store, sentences):
        tokens = now.tokens - last.tokens
        rate = tokens / (now.seconds - last.seconds)
        rates.append((rate, tokens / (now.writer_seconds - last.writer_seconds)))
        print(
            f"tenth {len(rates)}: {rate:,.0f} tokens/s, {rates[-1][1]:,.0f} a writer's second, "
            f"heap {now.heap / 1e9:.2f} GB, {(now.written - last.written) / 1e9:.2f} GB written, "
            f"{now.open_files} open files",
            flush=True,
        )
        last = now
    overall, writer = (end / start for start, end in zip(rates[0], rates[-1], strict=True))
    print(f"last / first: {overall:.2f}; the writer's: {writer:.2f}")
    size = store_costs.size_of(store.path)
    print(f"{last.tokens:,} tokens, {last.seconds / 60:.1f} min, {size / 1e9:.2f} GB")
    print(f"written / the store: {last.written / size:.2f}")
    print(f"the store / its feed: {size / feed.stat().st_size:.2f}", flush=True)


def news_of_a_night(folder: Path, large: Path) -> None:
    stores = large, store_costs.copy_of_full(folder)
    night = next(store_costs.nights(folder))
    for store in stores:
        print(f"a night: {store_costs.written(store_costs.ingest(store, night)) / 1e6:.1f} MB")
    rounds = [[run("ppstream", "news", "--store", s).seconds for s in stores] for _ in range(7)]
    here, there = map(statistics.median, zip(*rounds, strict=True))
    print(f"news here / on the full corpus: {here / there:.2f} ({here:.2f} s, {there:.2f} s)")


def main(millions: float) -> None:
    with tempfile.TemporaryDirectory(dir=STORES) as name:
        folder = Path(name)
        feed, store = folder / "feed.jsonl", Store(folder / "large")
        words, distinct = write_feed(feed, millions * 1e6)
        print(f"{words:,} words in {distinct:,} sentences", flush=True)
        ingest(feed, store, distinct)
        news_of_a_night(folder, store.path)
        store_costs.reports(folder, store.path)

        merged = Store(folder / "merged")
        merged.ingest(FULL[0], workers=2)
        merge = run(
            "ppstream", "store", "merge", store.path, "--store", merged.path, watch_heap=True
        )
        print(f"merge: {merge.seconds / 60:.1f} min, heap {max(merge.heap) / 1e9:.2f} GB")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 350)
