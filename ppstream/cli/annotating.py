"""ppstream annotate"""

import os
import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from ppstream import PP, InputError, ReadOptions, Store
from ppstream.analysis.cleaning import clean
from ppstream.analysis.segmenting import load_segmenter
from ppstream.cli import explaining, output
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
from ppstream.correction import OVERRULE
from ppstream.reading import Ending, Skipped, read
from ppstream.reading.conllu import ConlluSentence, SkippedSentence

Unit = tuple[str, str] | Skipped | ConlluSentence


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
    PP (default 0.6). With --json, its sentences are annotated as text instead.

    Example: echo "Sie warten auf eine Antwort aus Berlin." | ppstream annotate
    """
    source, good, bad = Store(store, base=not no_base, synonyms=synonyms), 0, 0
    check_method(source, method, min_confidence)
    if " " in file and not os.path.exists(file):
        raise typer.BadParameter(
            'There is no such file. For a text: echo "..." | ppstream annotate'
        )
    options = ReadOptions(format, encoding, text_field=text_field, undated=True, trees=not as_json)
    for unit in _units(file, options, source.language):
        if isinstance(unit, ConlluSentence):
            threshold = OVERRULE if min_confidence is None else min_confidence
            output.write_verbatim(
                source.correct(unit, method=method, min_confidence=threshold) + unit.newline
            )
            good += bool(unit.words)
            continue
        try:
            if isinstance(unit, Skipped):
                raise InputError(unit.reason)
            pps = source.annotate(unit[1], method=method, min_confidence=min_confidence or 0)
        except InputError as error:
            bad += 1
            output.note(f"{unit[0]}: skipped: {error}")
            if as_json:
                output.write_json({"pps": [], "error": f"{unit[0]}: {error}"})
            elif isinstance(unit, SkippedSentence):
                output.write_verbatim("".join(line + unit.newline for line in unit.lines))
        else:
            good += 1
            if as_json:
                output.write_json({"text": unit[1], "pps": [pp.as_dict() for pp in pps]})
            else:
                _show(unit[1], pps, evidence)
        sys.stdout.flush()
    if bad and not good:
        raise InputError("Nothing in the input could be read.")


def _units(file: str, options: ReadOptions, language: str) -> Iterator[Unit]:
    """(place, text) of each record as it came, or of each paragraph of plain text; or trees."""
    lines = load_segmenter(language).unwrapper()
    for item in read([file], options):
        if isinstance(item, Skipped):
            yield item
        elif item.tree is not None:
            yield item.tree
        elif item.tagged:
            yield from ((item.place, sentence.text) for sentence in item.tagged)
        elif item.ending is Ending.RECORD:
            yield item.place, item.text
        else:
            paragraphs = list(lines.feed(clean(item.text)))
            if item.ending is Ending.CLOSED:
                paragraphs += lines.flush()
            yield from ((item.place, paragraph) for paragraph in paragraphs)


def _show(text: str, pps: list[PP], evidence: bool) -> None:
    output.write(text)
    for pp in pps:
        decision, head = pp.decision, f" {pp.head.lemma}" if pp.head else ""
        kind = "adjective" if pp.attachment == "other" and head else pp.attachment or "undecided"
        phrase = " ".join(pp.text.split())
        output.write(f"  {phrase} → {kind}{head} {explaining.grounds(decision)}")
        if decision.evidence:
            output.write(f"      {explaining.reading(decision)}")
        output.write(f"      {explaining.summary(decision)}")
        if evidence:
            explaining.write_evidence(decision)
    output.write("")
