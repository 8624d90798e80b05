"""A decision in words, for `query` and `annotate`."""

from typing import Any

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
    """The reason; where it is a sum, its largest terms."""
    terms = sorted((row for row in decision.evidence if "weight" in row), key=_size, reverse=True)
    if not (terms and decision.rivals):
        return decision.reason
    named = [f"{row['weight']:+.2f} {row['name']}" for row in terms[:3]]
    named.append(f"{sum(row['weight'] for row in terms[3:]):+.2f} the rest")
    first, second = (
        f"the {kind}" if keys[0][0] == "<" else keys[0] for kind, keys in decision.rivals
    )
    whose = "combined had " * (decision.level == "encoder")
    return f"{whose}+ for {first}, - for {second}: {'; '.join(named)}"


def _size(row: dict[str, Any]) -> float:
    return float(abs(row["weight"]))


def write_evidence(decision: Decision) -> None:
    rows: list[dict[str, object]] = []
    for row in decision.evidence:
        cells = {name: _cell(name, row[name]) for name in row}
        first, *more = str(row.get("about", "")).split("; ")  # a line for each word's neighbours
        rows.append(cells | {"about": first} if more else cells)
        rows += [{"about": line} for line in more]
    output.write_table(rows)


def _cell(name: str, value: object) -> object:
    if isinstance(value, dict):
        kinds = {kind: n for kind, n in value.items() if n and kind != "occurrences"}
        seen = ", ".join(f"{n:,} {kind.replace('_', ' ')}" for kind, n in kinds.items()) or "none"
        return f"{seen} of {value['occurrences']:,}" if value.get("occurrences") else seen
    return f"{value:+.2f}" if name == "weight" else value
