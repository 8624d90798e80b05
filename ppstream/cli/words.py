"""ppstream profile, examples, similar, trend"""

import shutil
import sys
from dataclasses import asdict
from typing import Annotated, Any

import typer

from ppstream import Store
from ppstream.api import Example, Profile, Trend
from ppstream.cli import output
from ppstream.cli.options import Csv, Json, StorePath, one_of

Kind = Annotated[
    str | None, one_of(("noun", "verb", "adjective"), help="Only this reading of the word.")
]
Limit = Annotated[int, typer.Option(min=1, max=1000, metavar="N", help="At most this many.")]

_BAR_WIDTH = 30
_WIDE = 130  # columns, from which two words side by side have room for their nouns
_EIGHTHS = " ▏▎▍▌▋▊▉"


def profile(
    word: Annotated[str, typer.Argument(help="A noun, verb or adjective, inflected or not.")],
    other: Annotated[str | None, typer.Argument(help="A second word, to compare.")] = None,
    store: StorePath = None,
    kind: Kind = None,
    limit: Limit = 10,
    objects: Annotated[
        int, typer.Option(min=0, max=100, metavar="N", help="PP nouns for each.")
    ] = 5,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Show a word's prepositions and their typical nouns, or two words side by side.

    frequency is the sure sightings plus half the ambiguous ones. cooc divides that by a noun's
    occurrences or a verb's PP slots. logDice is 14 where two words only occur together, and one
    less for each halving; it orders the nouns.

    Example: ppstream profile warten hoffen
    """
    source = Store(store)
    if other and source.function_of(word) == "reflexive":
        word, other = f"{word} {other}", None
    if other and source.function_of(other) == "preposition":
        raise typer.BadParameter(
            f"For a word with one preposition: ppstream examples {word} {other}"
        )
    words = [word, other] if other else [word]
    found = [source.profile(each, kind=kind, limit=limit, objects=objects) for each in words]
    profiles = [profile for readings in found for profile in readings]
    if as_json:
        output.write_json(list(map(asdict, profiles)))
    elif as_csv:
        output.write_rows([row for profile in profiles for row in _flat(profile)], as_csv=True)
    elif other:
        first, second = found[0][0], found[1][0]
        title = f"{_title(first)} against {_title(second)}"
        rows = source.compare(first, second, limit=limit)
        output.write_rows([_compared(row, first, second) for row in rows], title=title)
    else:
        for profile in profiles:
            output.write(_title(profile))
            output.write_rows([_use(asdict(use)) for use in profile.prepositions])
            output.write("")


def _title(profile: Profile) -> str:
    slots = f", {profile.frequency:,} PP slots" if profile.kind == "verb" else ""
    return f"{profile.word} ({profile.kind}, occurrences {profile.occurrences:,}{slots})"


def _use(use: dict[str, Any]) -> dict[str, Any]:
    nouns = ", ".join(f"{noun['word']} {noun['frequency']:g}" for noun in use["objects"])
    figures = {"frequency": output.Fixed(use["frequency"], 1), "cooc": use["cooc"]}
    return {
        "": use["word"],
        **figures,
        "logDice": output.Fixed(use["log_dice"], 1),
        "typical nouns": nouns,
    }


def _compared(row: tuple[str, Any, Any], *profiles: Profile) -> dict[str, Any]:
    cells: dict[str, Any] = {"": row[0]}
    for padding, (profile, use) in enumerate(zip(profiles, row[1:], strict=True)):
        shown = _use(asdict(use)) if use else {}
        for name, heading in (
            ("frequency", profile.word),
            ("cooc", "cooc"),
            ("logDice", "logDice"),
        ):
            cells[heading + " " * padding] = shown.get(name)
        if shutil.get_terminal_size((200, 50)).columns >= _WIDE:
            cells["nouns" + " " * padding] = (
                ", ".join(noun.word for noun in use.objects[:3]) if use else ""
            )
    return cells


def _flat(profile: Profile) -> list[dict[str, Any]]:
    """A row for each preposition, and one for each of its nouns."""
    figures = ("sure", "ambiguous", "frequency", "cooc", "log_dice")
    return [
        {"word": profile.word, "kind": profile.kind, "preposition": use.word}
        | {"object": "" if entry is use else entry.word}
        | {name: getattr(entry, name) for name in figures}
        for use in profile.prepositions
        for entry in (use, *use.objects)
    ]


def examples(
    word: str,
    preposition: Annotated[str, typer.Argument(metavar="PREP")],
    object: Annotated[str, typer.Argument(help="The PP's noun.", show_default=False)] = "",
    store: StorePath = None,
    kind: Kind = None,
    limit: Limit = 10,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Show sentences in which a word takes a preposition, sure sightings first.

    Example: ppstream examples warten auf Antwort
    """
    found = Store(store).examples(word, preposition, object, kind=kind, limit=limit)
    if as_json:
        output.write_json(list(map(asdict, found)))
    elif as_csv:
        rows = [
            {**asdict(each), "marks": [each.text[a:b] for a, b in each.marks]} for each in found
        ]
        output.write_rows(rows, as_csv=True)
    else:
        write_examples(found)
    if not found:
        output.note(f"No sentence has this. `ppstream profile {word}` shows what there is.")


def write_examples(found: list[Example]) -> None:
    opening, closing = ("\x1b[1;4m", "\x1b[0m") if sys.stdout.isatty() else ("[", "]")
    for example in found:
        parts, done = [], 0
        for start, end in example.marks:
            before, marked = (
                output.safe(example.text[done:start]),
                output.safe(example.text[start:end]),
            )
            parts.append(f"{before}{opening}{marked}{closing}")
            done = end
        sys.stdout.write("".join(parts) + output.safe(example.text[done:]) + "\n")
        facts = ("sure" if example.sure else "ambiguous", example.date or "undated", example.source)
        output.write("    " + output.one_line(" · ".join(facts)))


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


def trend(
    word: Annotated[str | None, typer.Argument(help="Without words: what rose most.")] = None,
    preposition: Annotated[str | None, typer.Argument(metavar="[PREP]")] = None,
    store: StorePath = None,
    kind: Kind = None,
    month: Annotated[
        str | None, typer.Option(metavar="YYYY-MM", help="For what rose most. Default: the latest.")
    ] = None,
    limit: Limit = 20,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Plot a pair's sightings per million tokens by month, or list the pairs that rose most.

    Example: ppstream trend Ausstieg aus
    """
    if bool(word) != bool(preposition) or (word and month):
        raise typer.BadParameter("Give WORD and PREP, or neither and perhaps --month.")
    if not word or not preposition:
        risers = [asdict(riser) for riser in Store(store).rising(month, limit=limit)]
        if not as_json and not as_csv:
            risers = [
                {k: output.Fixed(v, 1) if isinstance(v, float) else v for k, v in r.items()}
                for r in risers
            ]
        output.write_rows(risers, as_json=as_json, as_csv=as_csv)
        if not risers:
            output.note("No pair rose by more than chance would explain.")
        return
    found = Store(store).trend(word, preposition, kind=kind)
    if as_json:
        output.write_json(asdict(found))
    elif as_csv:
        output.write_rows(list(map(asdict, found.months)), as_csv=True)
    else:
        _plot(found)


def _plot(found: Trend) -> None:
    peak = max(found.months, key=lambda month: month.per_million)
    rows = [
        {
            "month": month.month,
            "tokens": month.tokens,
            "sightings": output.Fixed(month.sightings, 1),
            "per million": output.Fixed(month.per_million, 1),
            "": _bar(month.per_million / (peak.per_million or 1)),
        }
        for month in found.months
    ]
    top = f"peak in {peak.month}" if peak.sightings else "never seen in dated text"
    output.write_rows(rows, title=f"{found.word} {found.preposition} ({found.kind}): {top}")


def _bar(share: float) -> str:
    whole, eighths = divmod(round(share * _BAR_WIDTH * 8), 8)
    return ("█" * whole + _EIGHTHS[eighths]).rstrip()
