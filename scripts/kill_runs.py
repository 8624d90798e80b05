"""Kills ingest runs at random moments, runs each again, and compares the exports.

python scripts/kill_runs.py [N] [--seed S]
"""

import argparse
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil  # type: ignore[import-untyped]

from ppstream import ReadOptions, Store

AS_PPSTREAM = "--as-ppstream"
BLOWS = ["SIGKILL", "SIGINT", "SIGTERM", "SIGKILL to all", "SIGINT to all", "SIGKILL to a worker"]
PATIENCE = 120  # seconds, after which a run counts as hung
WORDS = [
    ["Die Stadt", "Der Minister", "Ein Händler", "Anna Müller", "Die Bank", "Der Verein"],
    ["kauft", "prüft", "verlangt", "findet", "fördert", "schickt", "zeigt"],
    [str(number) for number in range(2, 12)],
    ["Bücher", "Anträge", "Häuser", "Verträge", "Geräte", "Briefe", "Pläne"],
    ["für", "mit", "aus", "ohne", "gegen", "von"],
    ["Geld.", "Holz.", "Berlin.", "Mühe.", "Wasser.", "Europa.", "Gewalt."],
]


def run_ppstream() -> None:
    """The real command line, with parcels and commits shrunk so that a short run has many."""
    from ppstream.cli.main import main
    from ppstream.pipeline import committing, parcels, workers

    parcels.PARCEL_SENTENCES, committing.COMMIT_SENTENCES, workers._WORTH_A_POOL = 100, 200, 1
    sys.argv.remove(AS_PPSTREAM)
    main()


def start(feed: Path, store: Path, workers: int) -> subprocess.Popen[str]:
    options = ["--date", "2024-03-01", "--workers", str(workers), "--store", str(store)]
    return subprocess.Popen(
        [sys.executable, __file__, AS_PPSTREAM, "ingest", str(feed), *options],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )


def committed(store: Path) -> int:
    return int(Store(store).stats()["sentences"]) if (store / "current").exists() else 0


def export(store: Path) -> list[list[object]]:
    return [*Store(store).export(), *Store(store).export(months=True)]


def await_moment(run: subprocess.Popen[str], store: Path, total: int, dice: random.Random) -> None:
    """Mostly goes by progress, as a moment on the clock would mostly fall into the start-up."""
    early = dice.random() < 0.2
    goal = 0 if early else dice.randrange(1, total * 3 // 4)
    while run.poll() is None and not (store.exists() and committed(store) >= goal):
        time.sleep(0.002)
    time.sleep(dice.uniform(0, 0.3 * dice.random() if early else 0.01))


def strike(run: subprocess.Popen[str], blow: str, dice: random.Random) -> None:
    number = signal.Signals[blow.split()[0]]
    with suppress(ProcessLookupError, psutil.NoSuchProcess):
        while blow.endswith("worker") and run.poll() is None:
            children = psutil.Process(run.pid).children()
            if workers := [one for one in children if "spawn_main" in " ".join(one.cmdline())]:
                dice.choice(workers).send_signal(number)
                return
        if run.poll() is None:
            os.kill(-run.pid if blow.endswith("all") else run.pid, number)


def finish(run: subprocess.Popen[str]) -> str | None:
    """What is wrong with how a run ends. Workers share its stderr, so an orphan holds that open."""
    try:
        notes = run.communicate(timeout=PATIENCE)[1]
    except subprocess.TimeoutExpired:
        os.killpg(run.pid, signal.SIGKILL)
        return "it hung, or left a worker behind"
    return f"it printed a traceback:\n{notes}" if "Traceback" in notes else None


def recover(feed: Path, store: Path, expected: list[list[object]]) -> str | None:
    if (store / "current").exists() and (problems := Store(store).verify().problems):
        return problems[0]
    again = start(feed, store, 1)
    if fault := finish(again) or (again.returncode and "the second run failed"):
        return fault
    return None if export(store) == expected else "the export differs"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="?", type=int, default=200, help="how many runs to kill")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    dice, landed, faults, missed, midway = random.Random(arguments.seed), Counter[str](), 0, 0, 0
    with tempfile.TemporaryDirectory() as name:
        feed, whole = Path(name, "feed.txt"), Path(name, "whole")
        lines = (" ".join(map(dice.choice, WORDS)) + "\n" for _ in range(10_000))
        feed.write_text("".join(lines), encoding="utf-8")
        Store(whole).ingest(feed, options=ReadOptions(date="2024-03-01"))
        expected, total = export(whole), committed(whole)
        while landed.total() < arguments.runs:
            with tempfile.TemporaryDirectory() as folder:
                store, blow = Path(folder, "store"), BLOWS[landed.total() % len(BLOWS)]
                run = start(feed, store, 2 if "worker" in blow else dice.choice([1, 2]))
                await_moment(run, store, total, dice)
                strike(run, blow, dice)
                fault = finish(run)
                midway += 0 < committed(store) < total
                if fault := fault or recover(feed, store, expected):
                    faults += 1
                    print(f"Run {landed.total() + 1}, {blow}: {fault}", flush=True)
                if run.returncode:
                    landed[blow] += 1
                else:
                    missed += 1
    for blow, number in landed.items():
        print(f"{number:5}  {blow}")
    print(
        f"{landed.total()} runs killed, {midway} of them between their first and last commit; "
        f"{missed} more finished before the blow. Faults: {faults}."
    )
    return 1 if faults else 0


if __name__ == "__main__":
    if AS_PPSTREAM in sys.argv:
        run_ppstream()
    else:
        sys.exit(main())
