"""Runs the real command line for long, on real text, and checks that nothing piles up.

python -m scripts.soak.long_runs [live] [serve] [year] [--share 0.1]

Each part prints the peak of each resource by quarter of its run, and fails if the last quarter
stands above the ones before it. scripts/measure/scale.py is the long ingest.
"""

import argparse
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date, timedelta
from itertools import count, islice
from pathlib import Path

import httpx
import psutil

from ppstream import ReadOptions, Store
from ppstream.store.directory import Directory
from scripts.corpora import FULL, STORES, sentences
from scripts.soak.stores import digest, size

PPSTREAM = [sys.executable, "-m", "ppstream"]
SMALL_COMMITS = [sys.executable, "-m", "scripts.soak.stores"]
# What the last quarter may add to the peak of the earlier ones: a share, and an amount.
SLACK = {"reader slots": (0, 2), "descriptors": (0, 4), "heap in MB": (0.1, 5)}


def require(condition: object, complaint: str) -> None:
    if not condition:
        sys.exit(f"FAILED: {complaint}")


def ppstream(*arguments: object) -> dict:
    done = subprocess.run([*PPSTREAM, *map(str, arguments), "--json"], capture_output=True)
    require(not done.returncode, f"{arguments}: {done.stderr.decode()}")
    return json.loads(done.stdout)


def distinct_sentences() -> Iterator[str]:
    """Whole sentences of the corpus; from the second round on, with a number to make them new."""
    for turn in count():
        seen: set[int] = set()
        for text in sentences(FULL):
            if re.fullmatch(r"[A-Z].* [a-zäöüß]{5,}\.", text) and hash(text) not in seen:
                seen.add(hash(text))
                yield f"{text[:-1]} ({1900 + turn})." if turn else text


@contextmanager
def watching(process: psutil.Process, store: Path) -> Iterator[None]:
    samples: list[tuple[float, ...]] = []
    done, directory = threading.Event(), Directory(store)

    def watch() -> None:
        while not done.wait(0.2):
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                heap = sum((memory := each.memory_info()).rss - memory.shared for each in family)
                table = directory.current()._environment._lmdb.readers() if size(store) else ""
                slots = len(re.findall(r"(?m)^ *\d+ ", table))
                samples.append((slots, sum(each.num_fds() for each in family), heap / 1e6))

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    yield
    done.set()
    watcher.join()
    for name, values in zip(SLACK, zip(*samples, strict=True), strict=True):
        require_level(name, values, *SLACK[name])


def require_level(name: str, values: tuple[float, ...], share: float, amount: float) -> None:
    peaks = [max(values[len(values) * n // 4 : len(values) * (n + 1) // 4]) for n in range(4)]
    print(f"  {name} by quarter: {', '.join(f'{peak:,.0f}' for peak in peaks)}", flush=True)
    require(peaks[3] <= max(peaks[:3]) * (1 + share) + amount, f"{name} did not level off")


def start(program: list[str], *arguments: object, **options: object) -> psutil.Popen:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    return psutil.Popen([*program, *map(str, arguments)], **pipes, **options)


def live(home: Path, share: float) -> None:
    """A line at a time, each awaited in the store; then all maintenance on that log."""
    store, commits = home / "store", int(26_000 * share)
    # Words come round again, as they do in a year, so the caches have no reason to grow.
    texts = [text for text in islice(distinct_sentences(), 2_000) if " die " in text][:200]
    run, reader = start(SMALL_COMMITS, "ingest", "--store", store), Store(store)
    with watching(run, store):
        for number in range(commits):
            day = date(2026, 1, 1) + timedelta(number * 365 // commits)
            text = f"{texts[number % 200][:-1]} ({number // 200})."
            print(json.dumps({"text": text, "date": str(day)}), file=run.stdin, flush=True)
            while not reader.exists or reader.stats()["sentences"] <= number:
                require(run.poll() is None, "the live ingest has ended")
                time.sleep(0.001)
    run.communicate()
    with Directory(store).snapshot() as snapshot:
        print(f"  {snapshot.log.block_count():,} commits")
    before = digest(store)
    for command in ["refine"], ["rebuild"], ["verify"], ["log", "--sources"]:
        shutil.copytree(store, copy := home / command[0])
        ppstream("store", *command, "--store", copy)
        require(digest(copy) == before, f"{command} changed the counts")
    ppstream("store", "backup", home / "backup", "--store", store)
    ppstream("store", "merge", store, "--store", home / "merged")
    require(digest(home / "backup") == digest(home / "merged") == before, "a copy differs")
    ppstream("store", "forget", "--before", "2026-07-01", "--yes", "--store", store)
    require(ppstream("store", "verify", "--store", store)["sound"], "forget left a fault")


def serve(home: Path, share: float) -> None:
    store, texts, dice = home / "store", distinct_sentences(), random.Random(0)
    known = list(islice(texts, 100_000))
    for month in 1, 2:
        Store(store).ingest_texts(known[month - 1 :: 2], date=f"2026-0{month}-01", workers=2)
    Store(store).refine(workers=2)
    pairs = [row for kind in ("noun", "verb") for row in Store(store).top(kind, limit=300)]
    methods = ["combined"] * 4 + ["volk", "hindle-rooth", "ratnaparkhi", "pantel-lin"]
    feed = start(PPSTREAM, "ingest", "--date", "2026-02-02", "--store", store)
    server = start(PPSTREAM, "serve", "--port", 0, "--store", store, stderr=subprocess.PIPE)
    address = re.search(r"http\S+", server.stderr.readline())[0]
    threading.Thread(target=server.stderr.read, daemon=True).start()
    statuses = Counter[int]()
    routes = "examples examples examples profile trend rising stats query annotate".split()
    client = httpx.Client(base_url=address + "api", timeout=60, trust_env=False)
    try:
        with client, watching(server, store):
            for _ in range(int(10_000 * share)):
                print(next(texts), file=feed.stdin, flush=True)
                pair, route, method = map(dice.choice, (pairs, routes, methods))
                if route == "annotate":
                    body = {"text": dice.choice(known)[:2000], "method": method}
                    answer = client.post(route, json=body)
                else:
                    words = {"word": pair.word, "preposition": pair.preposition}
                    question = {"verb": "warten", "noun": pair.word, "method": method}
                    answer = client.get(route, params=words | question | {"examples": 3})
                statuses[answer.status_code] += 1
    finally:
        server.terminate()
        feed.communicate()
    print(f"  statuses: {dict(statuses)}; {size(store) - len(known):,} sentences came meanwhile")
    require(set(statuses) == {200} and not feed.returncode, "a request or the ingest failed")


def year(home: Path, share: float) -> None:
    """The cron line on a folder that keeps its files. Each month keeps the last 90 days."""
    store, folder, texts = home / "store", home / "incoming", distinct_sentences()
    folder.mkdir()
    days = [date(2026, 1, 1) + timedelta(night) for night in range(int(365 * share))]
    agency, unfinished, kept_from, sizes = list(islice(texts, 20)), None, days[0], []
    for day in days:
        if unfinished:
            unfinished[0].write_text(unfinished[1], "utf-8")
        news, late = "\n".join([*agency, *islice(texts, 500)]), f"{next(texts)}\n"
        (folder / f"{day}.txt").write_text(news, "utf-8")
        (folder / f"{day}.txt.md5").write_text("0" * 32)
        # One file a night is caught half written. Its sentence counts from the next night.
        unfinished = folder / f"{day + timedelta(1)}-late.txt", late
        if day != days[-1]:
            unfinished[0].write_text(late[:-4], "utf-8")
        report = ppstream("ingest", "--store", store, "--date", day, folder)
        require(report["sentences"] + report["duplicates"] < 600, "old files were read again")
        if (day + timedelta(1)).day == 1:
            kept_from = max(days[0], day - timedelta(90))
            ppstream("store", "forget", "--before", kept_from, "--yes", "--store", store)
            ppstream("store", "backup", home / f"backup-{day}", "--store", store)
        sizes.append(sum(file.stat().st_size for file in store.rglob("*.mdb")) / 1e6)
    fresh = Store(home / "fresh")
    for day in days[days.index(kept_from) :]:
        fresh.ingest(*sorted(folder.glob(f"{day}*.txt")), options=ReadOptions(date=str(day)))
    print(f"  {len(days)} nights; {size(store):,} sentences survive")
    require(digest(store) == digest(fresh.path), "the store differs from a fresh one")
    require(ppstream("store", "verify", "--store", store)["sound"], "the store is not sound")
    if kept_from > days[0] + timedelta(60):  # it rightly grows until forgetting is under way
        require_level("store in MB", tuple(sizes), 0.25, 0)


PARTS: dict[str, Callable[[Path, float], None]] = {
    part.__name__: part for part in (live, serve, year)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; default: all")
    parser.add_argument("--share", type=float, default=1.0, help="of the full length")
    options = parser.parse_args()
    for name in options.parts or PARTS:
        print(name, flush=True)
        with tempfile.TemporaryDirectory(dir=STORES) as folder:
            PARTS[name](Path(folder), options.share)
    print("All passed.")
