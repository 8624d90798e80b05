"""Kills ingest and every maintenance command at random moments, and runs each again.

python -m scripts.soak.kills [RUNS] [--seed S]

The store must verify after the blow, be wholly old or wholly new where that is promised, and after
the same command again equal the result of an undisturbed run.
"""

import argparse
import gc
import logging
import os
import random
import shutil
import signal
import sys
import tarfile
import tempfile
import time
import traceback
from collections import Counter
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import psutil

from ppstream import ReadOptions, Store
from ppstream.maintenance import adoption
from ppstream.store import runs
from scripts.corpora import ROOT
from scripts.soak.stores import digest, run_with_small_commits

COMMANDS = {
    "first ingest": "ingest {feed} --date 2024-03-01 --store {new}",
    "ingest of a folder": "ingest {folder} --date 2024-03-01 --store {store}",
    "forget": "store forget --before 2024-02-01 --yes --store {store}",
    "merge": "store merge {other} --store {store}",
    "large merge": "store merge {other} --store {store}",
    "backup": "store backup {new} --store {store}",
    "verify": "store verify --store {store}",
    "rebuild": "store rebuild --store {store}",
    "refine": "store refine --store {store}",
    "merging of runs": "ingest /dev/null --store {store}",
    "format-1": "ingest /dev/null --store {store}",
    "format-2": "ingest /dev/null --store {store}",
}
OWN_SEED = ["merging of runs", "format-1", "format-2"]  # the last two are migrations
ALL_OR_NOTHING = ["forget", "backup", "verify", "rebuild", "refine", *OWN_SEED]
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


class Fault(Exception):
    pass


class Trial:
    """One command, on fresh copies of one store."""

    def __init__(self, name: str, home: Path) -> None:
        self.name, self._work, self._notes = name, home / "work", home / "notes"
        self._seed = home / (name if name in OWN_SEED else "seed")
        places = {key: home / key for key in ("feed", "folder", "other")}
        places |= {key: self._work / key for key in ("new", "store")}
        self._arguments = COMMANDS[name].format(**places).split()
        self._result = places["new" if "{new}" in COMMANDS[name] else "store"]
        self._seconds = {workers: self._undisturbed(workers) for workers in (1, 2)}
        self._before, self._after = digest(self._seed), digest(self._result)
        self.can_use_workers = name not in ("backup", *OWN_SEED)

    def strike(self, blow: str, dice: random.Random) -> bool:
        """Whether the blow landed before the run's end."""
        needs_workers = blow.endswith("worker")
        workers = 2 if needs_workers or dice.random() < 0.15 else 1
        self._reset()
        run = self._start(workers)
        time.sleep(dice.uniform(0, self._seconds[workers]))
        with suppress(ProcessLookupError, psutil.NoSuchProcess, IndexError):
            target = -run if blow.endswith("all") else run
            if needs_workers:
                target = dice.choice(psutil.Process(run).children()).pid
            os.kill(target, signal.Signals[blow.split()[0]])
        return self._finish(run) != 0

    def check_and_finish(self) -> None:
        exists = Store(self._result).exists
        if exists and (problems := Store(self._result).verify().problems):
            raise Fault(problems[0])
        if exists and self.name in ALL_OR_NOTHING:
            if digest(self._result) not in (self._before, self._after):
                raise Fault("the store is half changed")
            Store(self._result).check("pantel-lin")
        if not (exists and self.name == "backup") and self._finish(self._start(1)):
            raise Fault(f"the second run failed: {self._notes.read_text()}")
        if digest(self._result) != self._after:
            raise Fault("the export differs")
        if len(list(self._result.glob("data-*"))) != 1:
            raise Fault("a second generation was left behind")

    def _undisturbed(self, workers: int) -> float:
        self._reset()
        started = time.monotonic()
        if self._finish(self._start(workers)):
            raise Fault(self._notes.read_text())
        return time.monotonic() - started

    def _reset(self) -> None:
        shutil.rmtree(self._work, ignore_errors=True)
        shutil.copytree(self._seed, self._work / "store")

    def _start(self, workers: int) -> int:
        """Forked, with the tagger loaded, so that blows fall on the work and not on start-up."""
        gc.collect()  # a child must not inherit an open store
        ready, announce = os.pipe()
        if not (child := os.fork()):
            try:
                os.setsid()
                os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
                os.dup2(os.open(self._notes, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 2)
                signal.signal(signal.SIGINT, signal.SIG_DFL)  # until ppstream has its own handler
                os.close(announce)
                if self.name == "large merge":
                    adoption._ONE_COMMIT = 2
                option = [] if self.name == "backup" else ["--workers", str(workers)]
                run_with_small_commits(self._arguments + option)
            except BaseException:
                traceback.print_exc()
            os._exit(70)
        os.close(announce)
        os.read(ready, 1)
        os.close(ready)
        return child

    def _finish(self, run: int) -> int:
        deadline, status = time.monotonic() + PATIENCE, None
        while status is None or any(_is_alive_in(run, pid) for pid in psutil.pids()):
            if time.monotonic() > deadline:
                os.killpg(run, signal.SIGKILL)
                raise Fault("it hung, or left a worker behind")
            if status is None and (ended := os.waitpid(run, os.WNOHANG))[0]:
                status = ended[1]
            time.sleep(0.002)
        if "Traceback" in self._notes.read_text():
            raise Fault(f"it printed a traceback:\n{self._notes.read_text()}")
        return status


def _is_alive_in(group: int, pid: int) -> bool:
    try:
        return os.getpgid(pid) == group and psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except (ProcessLookupError, psutil.NoSuchProcess):
        return False


def prepare(home: Path, dice: random.Random) -> None:
    """A refined store of three batches, one of them from a file that has since been completed."""

    def text(lines: int) -> str:
        return "".join(" ".join(map(dice.choice, WORDS)) + "\n" for _ in range(lines))

    (home / "feed").write_text(text(2_000))
    Store(home / "other").ingest(home / "feed")
    seed, whole = Store(home / "seed"), text(1_500)
    seed.ingest_texts([text(800)], date="2024-01-01")
    seed.ingest_texts([text(500)], date="2024-02-01")
    (home / "folder").mkdir()
    (home / "folder/a").write_text(whole[: whole.index(".", 5_000) - 2])
    seed.ingest(home / "folder", options=ReadOptions(date="2024-02-15"))
    seed.refine()
    (home / "folder/a").write_text(whole)
    (home / "folder/b").write_text(text(500))
    with patch.object(runs, "_FAN_IN", 99):  # leaves it all to the next ingest
        for _ in range(8):
            Store(home / "merging of runs").ingest_texts([text(1_000)])
        Store(home / "merging of runs").refine()
    for name in OWN_SEED[1:]:
        with tarfile.open(ROOT / f"tests/operation/{name}.tar.xz") as archive:
            archive.extractall(home / name, filter="data")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="?", type=int, default=1000, help="how many runs to kill")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    logging.getLogger("ppstream").setLevel(logging.ERROR)  # a killed migration leaves an old store
    dice, commands, blows = random.Random(arguments.seed), Counter[str](), Counter[str]()
    faults = missed = 0
    home = tempfile.mkdtemp()  # a TemporaryDirectory would be deleted by the first child's exit
    try:
        prepare(Path(home), dice)
        trials = [Trial(name, Path(home)) for name in COMMANDS]
        while commands.total() < arguments.runs:
            trial = trials[commands.total() % len(trials)]
            blow = dice.choice(BLOWS if trial.can_use_workers else BLOWS[:-1])
            try:
                if not trial.strike(blow, dice):
                    missed += 1
                    continue
                trial.check_and_finish()
            except Fault as fault:
                faults += 1
                print(f"Run {commands.total() + 1}, {trial.name}, {blow}: {fault}", flush=True)
            commands[trial.name] += 1
            blows[blow] += 1
    finally:
        shutil.rmtree(home)
    for name, number in *commands.items(), *blows.items():
        print(f"{number:5}  {name}")
    print(f"{commands.total()} runs killed; {missed} more ended first. Faults: {faults}.")
    return 1 if faults else 0


if __name__ == "__main__":
    from ppstream.cli.main import make_app

    make_app()  # loads the commands once, for all the children

    sys.exit(main())
