"""ppstream eval"""

from typing import Annotated

import typer

from ppstream import Store
from ppstream.cli import output
from ppstream.cli.options import Json, MethodName, MinConfidence, NoBase, StorePath


def evaluate(
    files: Annotated[list[str], typer.Argument(metavar="FILE", help="Case files.")],
    store: StorePath = None,
    method: MethodName = None,
    min_confidence: MinConfidence = None,
    no_base: NoBase = False,
    tuples: Annotated[
        bool, typer.Option("--tuples", help="Decide from the four words, not the sentence.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Score a method on labelled cases, by decision level.

    Example: ppstream eval cases.jsonl --method volk
    """
    score = Store(store, base=not no_base).evaluate(
        *files, method=method, tuples=tuples, min_confidence=min_confidence or 0
    )
    if as_json:
        output.write_json(score.as_dict())
        return
    rows = [*score.levels(), {"level": "total", "cases": score.cases, "accuracy": score.accuracy}]
    output.write_table([row | {"accuracy": f"{row['accuracy']:7.2%}"} for row in rows])
    output.write(f"\n95% interval ±{score.interval:.1%}, coverage {score.coverage:.1%}")


def train(
    files: Annotated[list[str], typer.Argument(metavar="CASES", help="Treebanks or case files.")],
    store: StorePath = None,
    no_base: NoBase = False,
    as_json: Json = False,
) -> None:
    """Refit the supervised methods on your own labels, and keep them in the store.

    Each run replaces the last one, so name all your files at once.

    Example: ppstream train my-treebank.conllu
    """
    used = Store(store, base=not no_base).train(*files)
    if as_json:
        output.write_json(used)
    else:
        output.write(
            f"Trained on {used['cases']:,} cases, {used['with_sentence']:,} of them in a sentence."
        )
