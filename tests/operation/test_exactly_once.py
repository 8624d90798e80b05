"""However a run ends, the store is sound, and the same command finishes the job."""

import json
import os
import random
import shutil
import subprocess
import sys
from signal import SIGINT, SIGKILL, SIGTERM
from unittest.mock import patch

import psutil
import pytest
from operation.kit import (
    counts,
    has_ended,
    sentences,
    size,
    unpack_old,
    wait_until,
    write_feed,
)

from ppstream import Store, StoreError
from ppstream.store import runs

TEXTS = sentences(0, 200) + sentences(150, 250)
COMMANDS = {
    "first ingest": "ingest {feed} --workers 1 --store {work}/new",
    "ingest": "ingest {feed} --workers 1 --store {work}/store",
    "forget": "store forget --before 2024-02-01 --yes --workers 1 --store {work}/store",
    "rebuild": "store rebuild --workers 1 --store {work}/store",
    "merge": "store merge {other} --workers 1 --store {work}/store",
    "backup": "store backup {work}/new --store {work}/store",
    "completed file": "ingest {folder} --workers 1 --store {work}/store",
    "upgrade 1": "store rebuild --workers 1 --store {work}/store",
    "upgrade 2": "store rebuild --workers 1 --store {work}/store",
    "merging of runs": "ingest /dev/null --workers 1 --store {work}/store",
}
ALL_OR_NOTHING = ["forget", "rebuild", "backup", "upgrade 1", "upgrade 2"]
SWITCHING = ["first ingest", *ALL_OR_NOTHING]  # to a new generation
TURNING = {"merge": ":adopt:", "merging of runs": ":_step:"}


class Job:
    """A command, run again and again on fresh copies of one store."""

    def __init__(self, name, folder, cli):
        self.name, self._cli, self._work, self._seed = name, cli, folder / "work", folder / "seed"
        feed = write_feed(folder / "feed.jsonl", TEXTS, date="2024-03-01")
        Store(folder / "other").ingest(feed)
        if name.startswith("upgrade"):
            unpack_old(int(name[-1]), self._seed)
        elif name == "merging of runs":
            with patch.object(runs, "_FAN_IN", 99):
                for start in range(0, 400, 50):
                    Store(self._seed).ingest_texts(sentences(start, start + 50))
        else:
            Store(self._seed).ingest_texts(sentences(230, 300), date="2024-01-01")
            Store(self._seed).ingest_texts(sentences(280, 400), date="2024-02-01")
        if name == "completed file":
            (folder / "feeds").mkdir()
            (folder / "feeds/news").write_text("\n".join(TEXTS)[:1000] + "bruch")
            Store(self._seed).ingest(folder / "feeds")
            (folder / "feeds/news").write_text(
                "\n".join(TEXTS)[:1000] + "bruchs.\n" + "\n".join(TEXTS)
            )
        places = {"feed": feed, "other": folder / "other", "work": self._work}
        places["folder"] = folder / "feeds"
        self._args = [word.format(**places) for word in COMMANDS[name].split()]
        self.result = self._work / ("new" if "/new" in COMMANDS[name] else "store")
        self.visits = self.run_afresh(watched=True).visits
        self.before, self.after = counts(self._seed), counts(self.result)

    def run_afresh(self, **options):
        shutil.rmtree(self._work, ignore_errors=True)
        shutil.copytree(self._seed, self._work / "store")
        return self._cli(*self._args, **options)

    def check_and_finish(self):
        made = (self.result / "current").exists()
        if made:
            assert Store(self.result).verify().sound
        if made and self.name in ALL_OR_NOTHING:
            assert counts(self.result) in (self.before, self.after)
        if not (made and self.name == "backup"):
            assert self._cli(*self._args).status == 0
        assert counts(self.result) == self.after
        assert self.name != "merge" or len(Store(self.result).log()) == 3
        assert len(list(self.result.glob("data-*"))) == 1


@pytest.fixture(scope="module", params=COMMANDS)
def job(request, tmp_path_factory, cli):
    return Job(request.param, tmp_path_factory.mktemp("job"), cli)


@pytest.mark.parametrize("signal", [SIGKILL, SIGINT, SIGTERM], ids=lambda signal: signal.name)
def test_a_signal_at_a_random_line_loses_nothing(job, signal):
    dice = random.Random(f"{job.name} {signal.name}")
    wanted = int(os.environ.get("KILL_MOMENTS", 2))
    # Which lines a run visits depends a little on its random names, so a moment can fail to come.
    for place in dice.choices(sorted(job.visits), k=wanted + 3):
        moment = [place, dice.randint(1, job.visits[place])]
        print(moment)
        done = job.run_afresh(moment=moment, signal=signal)
        if done.visits["signalled"]:
            assert done.status == (-SIGKILL if signal == SIGKILL else 1)
            assert ("stopped" in done.err) == (signal != SIGKILL)
            job.check_and_finish()
            if not (wanted := wanted - 1):
                return
    pytest.fail("too few of the signals were sent")


def test_a_kill_on_either_side_of_the_turning_point_loses_nothing(job):
    """That is the switch to a new generation, or else the first commit of text."""
    function = ":switch_to:" if job.name in SWITCHING else TURNING.get(job.name, ":_commit:")
    first, *_, last = [place for place in job.visits if function in place]
    for place in first, last:
        assert job.run_afresh(moment=[place, 1], signal=SIGKILL).status == -SIGKILL
        job.check_and_finish()


def test_a_full_disk_loses_nothing(job):
    needed = max(file.stat().st_size for file in job.result.rglob("*.mdb"))
    for limit in [4096, random.Random(job.name).randrange(needed // 2, needed - 8192)]:
        done = job.run_afresh(file_limit=limit)
        assert done.status == 1
        assert "disk full" in done.err and f"to {limit:,} bytes" in done.err
        job.check_and_finish()


def test_a_killed_backup_does_not_pass_for_a_store(cli, store, path, tmp_path):
    store.ingest_texts(TEXTS)
    visits = cli("store", "backup", tmp_path / "whole", "--store", path, watched=True).visits
    last = [place for place in visits if ":copy_entries:" in place][-1]
    cli("store", "backup", tmp_path / "half", "--store", path, moment=[last, 1], signal=SIGKILL)
    with pytest.raises(StoreError, match="unfinished backup"):
        Store(tmp_path / "half").stats()
    with pytest.raises(StoreError, match="unfinished backup"):
        Store(tmp_path / "half").ingest_texts(TEXTS)


def test_the_next_ingest_clears_up_after_a_killed_rebuild(cli, store, path):
    store.ingest_texts(TEXTS)
    rebuild = ["store", "rebuild", "--workers", 1, "--store", path]
    switch = next(place for place in cli(*rebuild, watched=True).visits if ":switch_to:" in place)
    cli(*rebuild, moment=[switch, 1], signal=SIGKILL)
    assert len(list(path.glob("data-*"))) == 2
    store.ingest_texts(TEXTS)
    assert len(list(path.glob("data-*"))) == 1


@pytest.mark.parametrize(
    ("victim", "signal", "message"),
    [("parent", SIGKILL, ""), ("group", SIGINT, "stopped"), ("worker", SIGKILL, "A worker died")],
)
def test_no_worker_outlives_its_run(start, store, path, new_store, victim, signal, message):
    texts = sentences(0, 2000)
    lines = [json.dumps({"text": text}) + "\n" for text in texts]
    run = start("ingest", "--workers", 2, "--store", path)
    run.stdin.write("".join(lines[:900]))
    wait_until(lambda: size(path))
    workers = psutil.Process(run.pid).children()
    assert len(workers) == 2
    os.kill({"parent": run.pid, "group": -run.pid, "worker": workers[0].pid}[victim], signal)
    _, err = run.communicate("".join(lines[900:]), timeout=60)
    assert run.returncode != 0
    assert message in err
    assert err.count("\n") == bool(message)
    wait_until(lambda: all(map(has_ended, workers)))
    assert not store.log()[0].finished
    store.ingest_texts(texts)
    assert counts(store) == counts(new_store(texts))


def test_workers_do_not_run_the_script_that_started_them(tmp_path, path, store):
    script = tmp_path / "night.py"
    script.write_text(
        "import ppstream\n"
        "from ppstream.pipeline import intake\n"
        "intake.JOB_SENTENCES = 500\n"
        "print('begun')\n"
        f"ppstream.Store({str(path)!r}).ingest_texts({sentences(0, 600)!r}, workers=2)\n"
    )
    run = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60)
    assert (run.stdout, run.stderr) == ("begun\n", "")
    assert size(path) == 600


def test_workers_order_and_split_do_not_change_the_export(cli, tmp_path, new_store):
    expected = cli("export", "--store", new_store(TEXTS).path).out
    for seed, workers in enumerate([1, 1, 2]):
        dice, store = random.Random(seed), tmp_path / str(seed)
        texts, cut = dice.sample(TEXTS, len(TEXTS)), dice.randrange(100, len(TEXTS))
        for part, crew in [(texts[:cut], workers), (texts[cut:], 1)]:
            cli("ingest", write_feed(tmp_path / "feed", part), "--workers", crew, "--store", store)
        assert cli("export", "--store", store).out == expected
