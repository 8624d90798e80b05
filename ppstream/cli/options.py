"""Options that several commands share."""

import os
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Annotated, Any

import typer

from ppstream import InputError, Store
from ppstream.api import FORMATS, METHODS, parse_date


def one_of(choices: Collection[str], *names: str, help: str) -> Any:
    def check(value: str) -> str:
        if value not in choices:
            raise typer.BadParameter(f"{value!r} is not one of {', '.join(choices)}.")
        return value

    return typer.Option(*names, parser=check, metavar="|".join(choices), help=help)


def as_usage_error(parse: Callable[[str], str]) -> Callable[[str], str]:
    def check(value: str) -> str:
        try:
            return parse(value)
        except InputError as error:
            raise typer.BadParameter(str(error)) from None

    return check


def date_option(*names: str, help: str) -> Any:
    return typer.Option(*names, parser=as_usage_error(parse_date), metavar="DATE", help=help)


def check_method(store: Store, method: str | None, min_confidence: float | None) -> None:
    """Before any input is read. Options that do not go together are wrong usage."""
    try:
        store.check(method, min_confidence or 0)
    except InputError as error:
        if min_confidence:
            raise typer.BadParameter(str(error)) from None
        raise


def _not_with_json(context: typer.Context, wanted: bool) -> bool:
    if wanted and context.params.get("as_json"):
        raise typer.BadParameter("Choose --json or --csv.")
    return wanted


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


StorePath = Annotated[
    Path | None,
    typer.Option(
        "--store",
        metavar="DIR",
        help="The store. Default: $PPSTREAM_STORE, else one in your data folder.",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Write JSON.", is_eager=True)]
Csv = Annotated[bool, typer.Option("--csv", help="Write CSV.", callback=_not_with_json)]
MethodName = Annotated[str | None, one_of(METHODS, "--method", help="How to decide.")]
MinConfidence = Annotated[
    float | None, typer.Option(min=0, max=1, metavar="P", help="Abstain below this confidence.")
]
NoBase = Annotated[
    bool, typer.Option("--no-base", help="Leave out the counts that ship with ppstream.")
]
Synonyms = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A thesaurus in OpenThesaurus's text format, for volk."),
]
Format = Annotated[str, one_of(FORMATS, "--format", help="The input's format.")]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="The input's encoding, if not the detected one.")
]
TextField = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The field or column (name or number) with the text."),
]
Workers = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Worker processes. Default: one a core.")
]
