import subprocess
import sys

# Python 3.11 turns whatever `__set_name__` raises into a RuntimeError, as an import may do.
STOPPED_IN_AN_IMPORT = """
import signal
from ppstream.cli import main

def make_app(*called):
    try:
        signal.raise_signal(signal.SIGTERM)
    except BaseException as error:
        raise RuntimeError from error

main.make_app = make_app
main.main()
"""


def test_a_stop_that_a_library_wraps_is_still_a_stop():
    command = [sys.executable, "-c", STOPPED_IN_AN_IMPORT]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 1
    assert done.stderr.startswith("ppstream: stopped.")
