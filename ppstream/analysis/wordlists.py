"""Reads the commented word lists in a language's `data` folder."""

from importlib.resources import files


def read_lines(package: str, name: str) -> list[str]:
    text = (files(package) / "data" / name).read_text("utf-8")
    return [line for line in text.splitlines() if line and not line.startswith("#")]


def read_table(package: str, name: str, separator: str | None = ", ") -> dict[str, list[str]]:
    """Lines of `key: value, value`. A repeated key continues its list."""
    table: dict[str, list[str]] = {}
    for line in read_lines(package, name):
        key, _, values = line.partition(": ")
        table.setdefault(key, []).extend(values.split(separator))
    return table
