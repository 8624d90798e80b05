"""ppstream store refine, ppstream similar"""

import typer


def register(app: typer.Typer, store_app: typer.Typer) -> None:
    pass
