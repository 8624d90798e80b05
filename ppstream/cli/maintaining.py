"""ppstream store ..."""

from pathlib import Path
from typing import Annotated

import typer

from ppstream import Store
from ppstream.cli.options import StorePath

app = typer.Typer(no_args_is_help=True, help="Inspect and maintain the store.")


@app.command()
def backup(folder: Annotated[Path, typer.Argument(metavar="DIR")], store: StorePath = None) -> None:
    """Write a compact copy."""
    Store(store).backup(folder)
