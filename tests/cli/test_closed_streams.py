import subprocess
import sys

import pytest

from ppstream import Store


@pytest.mark.parametrize("closing", [">&-", "2>&-", ">&- 2>&-"])
def test_an_ingest_needs_no_place_to_report(tmp_path, closing):
    command = ["sh", "-c", f'"$@" {closing}', "sh", sys.executable, "-m", "ppstream", "ingest"]
    text = b"Sie warten auf den Zug.\n"
    done = subprocess.run([*command, "--store", tmp_path / "s"], input=text, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert Store(tmp_path / "s").stats()["sentences"] == 1
