import contextlib
import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE
from types import SimpleNamespace

import pytest

from ppstream import Store

DRIVER = [sys.executable, str(Path(__file__).with_name("driver.py"))]


@pytest.fixture(scope="session")
def cli():
    """Runs a command to its end in a process of its own. The options are those of `run_forked`."""
    with subprocess.Popen(DRIVER, stdin=PIPE, stdout=PIPE, text=True) as server:

        def run(*args, **options):
            print(json.dumps({"args": list(map(str, args)), **options}), file=server.stdin)
            server.stdin.flush()
            done = SimpleNamespace(**json.loads(server.stdout.readline()))
            assert "Traceback" not in done.err, (options, done.err)
            return done

        yield run


@pytest.fixture
def start():
    """Starts a command with pipes, in a process group of its own that ends with the test."""
    started = []

    def popen(*args, program=DRIVER, **options):
        options = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE, **options}
        command = [*program, *map(str, args)]
        started.append(
            subprocess.Popen(command, text=True, bufsize=1, start_new_session=True, **options)
        )
        return started[-1]

    yield popen
    for process in started:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        with contextlib.suppress(BrokenPipeError), process:
            pass


@pytest.fixture
def path(tmp_path):
    return tmp_path / "store"


@pytest.fixture
def store(path):
    return Store(path)
