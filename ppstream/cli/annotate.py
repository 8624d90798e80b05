"""ppstream annotate"""

import os
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from ppstream import PP, InputError, ReadOptions, Store
from ppstream.api import Changes
from ppstream.cli import explanation, output
from ppstream.cli.options import (
    Encoding,
    Format,
    Json,
    MethodName,
    MinConfidence,
    NoBase,
    StorePath,
    Synonyms,
    TextField,
    check_method,
)


def annotate(
    file: Annotated[str, typer.Argument(help="Default: stdin.", show_default=False)] = "-",
    store: StorePath = None,
    method: MethodName = None,
    min_confidence: MinConfidence = None,
    no_base: NoBase = False,
    synonyms: Synonyms = None,
    format: Format = "auto",
    encoding: Encoding = None,
    text_field: TextField = None,
    evidence: Annotated[
        bool, typer.Option("--evidence", help="Print each decision's table of counts too.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Decide every PP of running text, or correct the PP heads in a parser's CoNLL-U.

    JSON comes as one object for each record, or for each paragraph of plain text; a blank line is
    no record. CoNLL-U comes back as CoNLL-U, and --min-confidence is then what it takes to move a
    PP (default 0.9). With --json, its sentences are annotated as text instead.

    Example: echo "Sie warten auf eine Antwort aus Berlin." | ppstream annotate
    """
    source, good, bad = Store(store, base=not no_base, synonyms=synonyms), 0, 0
    check_method(source, method, min_confidence)
    if " " in file and not os.path.exists(file):
        raise typer.BadParameter(
            'There is no such file. For a text: echo "..." | ppstream annotate'
        )
    options, changes = ReadOptions(format, encoding, text_field=text_field), Changes()
    for unit in source.annotate_file(
        file, options=options, method=method, min_confidence=min_confidence, trees=not as_json
    ):
        if unit.error:
            output.note(f"{unit.place}: skipped: {unit.error}")
        if unit.changes:
            changes.add(unit.changes)
        if unit.conllu is not None:
            output.write_verbatim(unit.conllu)
        elif as_json and unit.error:
            output.write_json({"pps": [], "error": f"{unit.place}: {unit.error}"})
        elif as_json:
            output.write_json({"text": unit.text, "pps": [pp.as_dict() for pp in unit.pps]})
        elif not unit.error:
            _show(unit.text, unit.pps, evidence)
        bad += bool(unit.error)
        good += not unit.error and (unit.conllu is None or bool(unit.text))
        sys.stdout.flush()
    if changes.pps:
        for line in str(changes).splitlines():
            output.note(line)
    if bad and not good:
        raise InputError("Nothing in the input could be read.")


def _show(text: str, pps: Sequence[PP], evidence: bool) -> None:
    output.write(text)
    for pp in pps:
        decision, head = pp.decision, f" {pp.head.lemma}" if pp.head else ""
        kind = decision.head.kind if decision.head else pp.attachment or "undecided"
        phrase = " ".join(pp.text.split())
        output.write(f"  {phrase} → {kind}{head} {explanation.grounds(decision)}")
        if len(pp.options) > 1:
            others = [each for each in pp.options if each.word != pp.head]
            named = ", ".join(f"{word.lemma} {probability:.0%}" for word, _, probability in others)
            output.write(f"      Or: {named}")
        if decision.evidence:
            output.write(f"      {explanation.reading(decision)}")
        output.write(f"      {explanation.summary(decision)}")
        if evidence:
            explanation.write_evidence(decision)
    output.write("")
