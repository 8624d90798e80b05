"""What the long runs share: the command line with small commits, and ways to look at a store."""

import sys
from hashlib import blake2b
from pathlib import Path

from ppstream import Store


def run_with_small_commits(arguments: list[str]) -> None:
    """The real command line, with jobs, commits and waits shrunk so that a short run has many."""
    from ppstream.cli.main import main
    from ppstream.pipeline import intake, pauses, workers
    from ppstream.refinement import recipes
    from ppstream.store import runs

    intake.JOB_SENTENCES, intake.COMMIT_SENTENCES, workers._WORTH_A_POOL = 100, 200, 1
    pauses._STRETCH, recipes._JOB_SENTENCES, recipes._ROWS_A_COMMIT = 0.003, 200, 200
    runs._LARGEST_STEP, runs._SMALL_RUN = 1, 20_000  # a merge takes a commit for each block
    sys.argv[1:] = arguments
    main()


def size(store: Path) -> int:
    return int(Store(store).stats()["sentences"]) if Store(store).exists else 0


def digest(store: Path) -> str:
    """Of the totals and the monthly counts."""
    rows = blake2b()
    for months in False, True:
        for row in Store(store).export(months=months):
            rows.update(repr(row).encode())
    return rows.hexdigest()


if __name__ == "__main__":
    run_with_small_commits(sys.argv[1:])
