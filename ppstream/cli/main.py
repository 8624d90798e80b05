"""The entry point: the list of commands, and how failures leave the program."""

import atexit
import contextlib
import io
import logging
import os
import signal
import sys
from collections.abc import Callable
from types import FrameType
from typing import Annotated

import typer

from ppstream.cli import (
    annotate,
    changes,
    evaluation,
    examples,
    ingest,
    output,
    overview,
    query,
    serve,
    store,
    words,
)
from ppstream.errors import PpstreamError
from ppstream.memory import relax_garbage_collector

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(ingest.ingest)
app.command()(query.query)
app.command()(annotate.annotate)
app.command()(words.profile)
app.command()(examples.examples)
app.command()(words.lexicon)
app.command()(changes.trend)
app.command()(changes.news)
app.command()(changes.contrast)
app.command()(serve.serve)
app.command()(overview.stats)
app.command()(overview.top)
app.command()(overview.export)
app.command("eval")(evaluation.evaluate)
app.command()(evaluation.train)
app.command()(words.similar)
app.add_typer(store.app, name="store")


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
        with contextlib.suppress(OSError):  # a log file on a full disk must not end the run
            output.note(record.getMessage())


_STOPPED = "ppstream: stopped. The store is sound, and the same command finishes the job."


class _Stopped(BaseException):
    pass


def _stop(number: int, frame: object) -> None:
    _on_stop_signals(signal.SIG_DFL)  # a second one ends the process at once, which is safe too
    raise _Stopped


def _on_unraisable(fault: "sys.UnraisableHookArgs") -> None:
    """Python drops an exception that is raised inside a finaliser, but a stop must not be lost."""
    if fault.exc_type is _Stopped:
        output.note(_STOPPED)
        os._exit(1)
    sys.__unraisablehook__(fault)


def _on_stop_signals(handler: Callable[[int, FrameType | None], None] | signal.Handlers) -> None:
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, handler)


def main() -> None:
    relax_garbage_collector()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # also under cron's C locale
    logging.getLogger("ppstream").addHandler(_Notes())
    sys.unraisablehook = _on_unraisable
    status = 1
    try:
        try:
            _on_stop_signals(_stop)
            app(prog_name="ppstream")
        except SystemExit as done:
            sys.stdout.flush()
            status = int(done.code or 0)
        finally:
            _on_stop_signals(signal.SIG_DFL)
    except _Stopped:
        output.note(_STOPPED)
    except BrokenPipeError:
        pass
    except MemoryError:
        output.note("ppstream: out of memory. The store is sound. Try fewer --workers.")
    except (PpstreamError, OSError) as error:
        output.note(f"ppstream: {error}")
    with contextlib.suppress(OSError):
        sys.stdout.flush()
    # Freeing the caches object by object takes seconds, and a thread may still be reading stdin.
    atexit._run_exitfuncs()
    os._exit(status)
