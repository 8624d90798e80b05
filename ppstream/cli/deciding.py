"""ppstream query, ppstream annotate"""

import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from ppstream import PP, Decision, InputError, ReadOptions, Store
from ppstream.analysis.cleaning import clean
from ppstream.analysis.segmenting import load_segmenter
from ppstream.cli import output
from ppstream.cli.options import Encoding, Format, Json, MethodName, StorePath, TextField
from ppstream.reading import Ending, Skipped, read, read_lines


def query(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="VERB NOUN PREP [OBJECT]", help="Inflected words are fine."),
    ] = None,
    store: StorePath = None,
    method: MethodName = None,
    batch: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Answer one tab-separated tuple a line; - is stdin."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Decide whether a PP attaches to the verb or to the noun, and show the evidence.

    Example: ppstream query check Emails in Badehose
    """
    if batch and words or not batch and len(words or ()) not in (3, 4):
        raise typer.BadParameter("Give VERB NOUN PREP and perhaps OBJECT, or --batch FILE.")
    source = Store(store)
    if batch:
        _answer_batch(source, batch, method, as_json)
        return
    decision = source.query(*words or (), method=method)
    if as_json:
        output.write_json(decision.as_dict())
    else:
        _explain(decision)


def _answer_batch(store: Store, file: str, method: str | None, as_json: bool) -> None:
    store.check(method)
    for line in read_lines(file):
        try:
            if isinstance(line, Skipped):
                raise InputError(line.reason)
            words = line[1].rstrip("\t").split("\t")
            if len(words) not in (3, 4):
                raise InputError("expected verb, noun, preposition and object, parted by tabs")
            decision = store.query(*words, method=method)
        except InputError as error:
            if as_json:
                output.write_json({"attachment": None, "error": f"{line[0]}: {error}"})
            else:
                output.write(f"error\t{line[0]}: {error}")
        else:
            if as_json:
                output.write_json(decision.as_dict())
            else:
                confidence = "" if decision.confidence is None else f"{decision.confidence:.3f}"
                output.write(
                    f"{decision.attachment or 'undecided'}\t{decision.level}\t{confidence}"
                )
        sys.stdout.flush()


def _verdict(decision: Decision) -> str:
    confidence = "" if decision.confidence is None else f", confidence {decision.confidence:.0%}"
    return f"({decision.level}{confidence})"


def _explain(decision: Decision) -> None:
    output.write(f"{decision.attachment or 'undecided'} {_verdict(decision)}")
    output.write(decision.reason)
    output.write("\n" + _reading(decision) + "\n")
    if decision.question.form == "unknown":
        output.note(
            f"{decision.question.words[2]!r} is no known preposition. The order is VERB NOUN PREP."
        )
    output.write_rows(decision.evidence)


def _reading(decision: Decision) -> str:
    question = decision.question
    keys = [question.verb], question.noun, [question.preposition], question.object
    return "Read as: " + "; ".join(
        " → ".join(dict.fromkeys(filter(None, (written, *read_as))))
        for written, read_as in zip(question.words, keys, strict=True)
        if written or any(read_as)
    )


def annotate(
    file: Annotated[str, typer.Argument(help="Default: stdin.", show_default=False)] = "-",
    store: StorePath = None,
    method: MethodName = None,
    format: Format = "auto",
    encoding: Encoding = None,
    text_field: TextField = None,
    evidence: Annotated[
        bool, typer.Option("--evidence", help="Print each decision's table of counts too.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Decide every PP of running text. JSON comes as one object a record or paragraph.

    Example: echo "Sie warten auf eine Antwort aus Berlin." | ppstream annotate
    """
    source, good, bad = Store(store), 0, 0
    source.check(method)
    options = ReadOptions(format, encoding, text_field=text_field, undated=True)
    for unit in _units(file, options, source.language):
        try:
            if isinstance(unit, Skipped):
                raise InputError(unit.reason)
            pps = source.annotate(unit[1], method=method)
        except InputError as error:
            bad += 1
            output.note(f"{unit[0]}: skipped: {error}")
            if as_json:
                output.write_json({"pps": [], "error": f"{unit[0]}: {error}"})
        else:
            good += 1
            if as_json:
                output.write_json({"text": unit[1], "pps": [pp.as_dict() for pp in pps]})
            else:
                _show_pps(unit[1], pps, evidence)
        sys.stdout.flush()
    if bad and not good:
        raise InputError("Nothing in the input could be read.")


def _units(file: str, options: ReadOptions, language: str) -> Iterator[tuple[str, str] | Skipped]:
    """(place, text) of each record as it came, or of each paragraph of plain text."""
    lines = load_segmenter(language).unwrapper()
    for item in read([file], options):
        if isinstance(item, Skipped):
            yield item
        elif item.ending is Ending.RECORD:
            yield item.place, item.text
        else:
            paragraphs = list(lines.feed(clean(item.text)))
            if item.ending is Ending.CLOSED:
                paragraphs += lines.flush()
            yield from ((item.place, paragraph) for paragraph in paragraphs)


def _show_pps(text: str, pps: list[PP], evidence: bool) -> None:
    output.write(text)
    for pp in pps:
        decision, head = pp.decision, f" {pp.head.lemma}" if pp.head else ""
        phrase = " ".join(pp.text.split())
        output.write(f"  {phrase} → {pp.attachment or 'undecided'}{head} {_verdict(decision)}")
        if decision.evidence:
            output.write(f"      {_reading(decision)}")
        output.write(f"      {decision.reason}")
        if evidence:
            output.write_rows(decision.evidence)
    output.write("")
