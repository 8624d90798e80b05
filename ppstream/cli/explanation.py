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
    """The reason; where it is a sum, its largest terms, positive for the noun."""
    terms = [row for row in decision.evidence if "weight" in row]
    largest = sorted(terms, key=lambda row: -abs(row["weight"]))[:3]
    named = "; ".join(f"{row['weight']:+.2f} {row['name']}" for row in largest)
    return named or decision.reason


def write_evidence(decision: Decision) -> None:
    output.write_rows([{name: _cell(name, row[name]) for name in row} for row in decision.evidence])


def _cell(name: str, value: object) -> object:
    if isinstance(value, dict):
        kinds = {kind: n for kind, n in value.items() if n and kind != "occurrences"}
        seen = ", ".join(f"{n:,} {kind.replace('_', ' ')}" for kind, n in kinds.items()) or "none"
        return f"{seen} of {value['occurrences']:,}" if value.get("occurrences") else seen
    return f"{value:+.2f}" if name == "weight" else value
