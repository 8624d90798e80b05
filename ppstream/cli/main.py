"""The entry point: the list of commands, and how failures leave the program."""

import atexit
import contextlib
import io
import logging
import os
import signal
import sys
from typing import Annotated

import typer

from ppstream.cli import deciding, evaluating, ingesting, maintaining, output, reporting
from ppstream.errors import PpstreamError
from ppstream.memory import relax_garbage_collector

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(ingesting.ingest)
app.command()(deciding.query)
app.command()(deciding.annotate)
app.command()(reporting.stats)
app.command()(reporting.top)
app.command()(reporting.export)
app.command("eval")(evaluating.evaluate)
app.add_typer(maintaining.app, name="store")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        output.write(f"ppstream {version('ppstream')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Learn from a stream of news where prepositional phrases attach."""


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        output.note(record.getMessage())


class _Stopped(BaseException):
    pass


def _stop(number: int, frame: object) -> None:
    raise _Stopped


def main() -> None:
    relax_garbage_collector()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # also under cron's C locale
    logging.getLogger("ppstream").addHandler(_Notes())
    signal.signal(signal.SIGINT, _stop)
    signal.signal(signal.SIGTERM, _stop)
    status = 1
    try:
        try:
            app(prog_name="ppstream")
        except SystemExit as done:
            sys.stdout.flush()
            status = int(done.code or 0)
    except _Stopped:
        output.note("ppstream: stopped. The store is sound, and the same command finishes the job.")
    except BrokenPipeError:
        pass
    except (PpstreamError, OSError) as error:
        output.note(f"ppstream: {error}")
    with contextlib.suppress(OSError):
        sys.stdout.flush()
    # Freeing the caches object by object takes seconds, and a thread may still be reading stdin.
    atexit._run_exitfuncs()
    os._exit(status)
