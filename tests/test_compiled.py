"""An edit of a compiled module never silently does nothing."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ppstream


@pytest.fixture
def after_edit(tmp_path):
    shutil.copytree(Path(ppstream.__file__).parent, tmp_path / "ppstream")

    def run(module, addition):
        with (tmp_path / "ppstream" / module).open("a") as source:
            source.write(addition)
        script = "from ppstream.analysis import words as w; print(w.DATE, w.__file__[-3:])"
        return subprocess.run(
            [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
        )

    return run


def test_without_an_edit_the_compiled_module_runs(after_edit):
    done = after_edit("analysis/words.py", "")
    assert (done.stdout, done.stderr) == ("<date> .so\n", "")


def test_an_edited_module_runs_from_its_source_and_says_so(after_edit):
    done = after_edit("analysis/words.py", "DATE = '<day>'\n")
    assert (done.stdout, "make install" in done.stderr) == ("<day> .py\n", True)


def test_from_source_the_answers_are_the_same(after_edit, tmp_path):
    """Compiled integers wrap around, and Python's do not."""
    text = "Die von ihr gebaute Brücke über den Quaxbach steht seit Mai in Bonn."

    def output(store):
        def run(*words):
            command = [sys.executable, "-m", "ppstream", *words, "--store", store]
            done = subprocess.run(command, cwd=tmp_path, input=text.encode(), capture_output=True)
            assert done.returncode == 0, done.stderr
            return done.stdout

        run("ingest")
        return run("annotate", "--json"), run("export"), run("store", "verify")

    compiled = output("first")
    after_edit("analysis/words.py", "\n")
    assert output("first") == output("second") == compiled


def test_an_edited_kernel_is_refused(after_edit):
    done = after_edit("store/tally.pyx", "\n")
    assert (done.returncode, "tally.pyx has changed" in done.stderr) == (1, True)


def test_no_pattern_repeats_a_group_possessively():
    """Python before 3.11.5, such as Debian 12's, matches those wrongly. Atomic groups are right."""
    sources = Path(ppstream.__file__).parent.rglob("*.py")
    possessive = re.compile(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+").search
    assert [source.name for source in sources if possessive(source.read_text("utf-8"))] == []
