"""The manual says what the product does."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ppstream.cli.reference import reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A new user's folder: the sample, and no store."""
    (tmp_path / "docs").mkdir()
    shutil.copy(ROOT / "docs/sample-news.jsonl", tmp_path / "docs")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


def test_the_command_reference_is_current():
    assert (ROOT / "docs/commands.md").read_text("utf-8") == reference(), "run `make docs`"


def test_the_readme_shows_real_output(checkout):
    blocks = re.findall(r"(?s)```console\n(.*?)```", (ROOT / "README.md").read_text("utf-8"))
    steps = re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n|\n)*)", "".join(blocks))
    assert len(steps) >= 3
    for command, expected in steps:
        done = subprocess.run(command, shell=True, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert doctest.OutputChecker().check_output(expected, done.stdout, flags), done.stdout


def test_the_api_page_runs(checkout):
    result = doctest.testfile(str(ROOT / "docs/api.md"), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
