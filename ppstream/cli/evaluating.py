"""ppstream eval"""

from typing import Annotated

import typer

from ppstream import Store
from ppstream.cli import output
from ppstream.cli.options import Json, MethodName, StorePath


def evaluate(
    files: Annotated[list[str], typer.Argument(metavar="FILE", help="Case files.")],
    store: StorePath = None,
    method: MethodName = None,
    tuples: Annotated[
        bool, typer.Option("--tuples", help="Decide from the four words, not the sentence.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Score a method on labelled cases, by decision level.

    Example: ppstream eval cases.jsonl --method volk
    """
    score = Store(store).evaluate(*files, method=method, tuples=tuples)
    if as_json:
        output.write_json(score.as_dict())
        return
    rows = [*score.levels(), {"level": "total", "cases": score.cases, "accuracy": score.accuracy}]
    output.write_table([row | {"accuracy": f"{row['accuracy']:7.2%}"} for row in rows])
    output.write(f"\n95% interval ±{score.interval:.1%}, coverage {score.coverage:.1%}")
