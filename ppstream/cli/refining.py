"""ppstream store refine, ppstream similar"""

from dataclasses import asdict
from typing import Annotated

import typer

from ppstream import Store
from ppstream.api.refining import REFINABLE
from ppstream.cli import output
from ppstream.cli.options import Csv, Json, StorePath, Workers, one_of, usable_cores


def register(app: typer.Typer, store_app: typer.Typer) -> None:
    app.command()(similar)
    store_app.command()(refine)


def refine(
    methods: Annotated[
        list[str] | None, one_of(REFINABLE, "--method", help="May be repeated. Default: all.")
    ] = None,
    store: StorePath = None,
    workers: Workers = None,
    as_json: Json = False,
) -> None:
    """Re-read the log for hindle-rooth, ratnaparkhi and pantel-lin, which count by their own rules.

    Example: ppstream store refine --method pantel-lin
    """
    with output.progress("Re-read") as progress:
        result = Store(store).refine(methods, workers=workers or usable_cores(), progress=progress)
    if as_json:
        output.write_json(asdict(result))
    else:
        output.write(f"Refined {result.sentences:,} sentences for {', '.join(result.methods)}.")


def similar(
    word: Annotated[str, typer.Argument(help="A noun or a verb, in any form.")],
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="How many to show.")] = 20,
    store: StorePath = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Show the words that are used most like a word. Needs `store refine`.

    Example: ppstream similar Gesetz
    """
    rows = Store(store).similar(word, limit=limit)
    if not rows:
        output.note(f"The thesaurus has no entry for {word!r}: it holds only frequent words.")
    output.write_rows(rows, as_json=as_json, as_csv=as_csv)
