"""A decision in words, for `query` and `annotate`."""

from ppstream import Decision
from ppstream.cli import output


def grounds(decision: Decision) -> str:
    confidence = (
        "" if decision.confidence is None else f", confidence {min(decision.confidence, 0.99):.0%}"
    )
    return f"({decision.level}{confidence})"


def reading(decision: Decision) -> str:
    question = decision.question
    keys = [question.verb], question.noun, [question.preposition], question.object
    return "Read as: " + "; ".join(
        " → ".join(dict.fromkeys(filter(None, (written, *read_as))))
        for written, read_as in zip(question.words, keys, strict=True)
        if written or any(read_as)
    )


def summary(decision: Decision) -> str:
    """The reason; where it is a sum, its largest terms, positive for the first rival."""
    terms = [row for row in decision.evidence if "weight" in row]
    largest = sorted(terms, key=lambda row: -abs(row["weight"]))[:3]
    named = "; ".join(f"{row['weight']:+.2f} {row['name']}" for row in largest)
    if not (named and decision.rivals):
        return decision.reason
    first, second = (keys[0] for _, keys in decision.rivals)
    return f"{first} against {second}: {named}"


def write_evidence(decision: Decision) -> None:
    rows: list[dict[str, object]] = []
    for row in decision.evidence:
        cells = {name: _cell(name, row[name]) for name in row}
        first, *more = str(row.get("about", "")).split("; ")  # a line for each word's neighbours
        rows.append(cells | {"about": first} if more else cells)
        rows += [{"about": line} for line in more]
    output.write_rows(rows)


def _cell(name: str, value: object) -> object:
    if isinstance(value, dict):
        kinds = {kind: n for kind, n in value.items() if n and kind != "occurrences"}
        seen = ", ".join(f"{n:,} {kind.replace('_', ' ')}" for kind, n in kinds.items()) or "none"
        return f"{seen} of {value['occurrences']:,}" if value.get("occurrences") else seen
    return f"{value:+.2f}" if name == "weight" else value
