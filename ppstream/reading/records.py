"""A record's fields to a document, for every format that has fields."""

from collections.abc import Mapping

from ppstream.reading.damage import find_damage
from ppstream.reading.dates import record_date
from ppstream.reading.documents import Document, ReadOptions, Unreadable

# The names that trafilatura, news-please and Fundus use.
TEXT_FIELDS = ("text", "maintext")
DATE_FIELDS = ("date", "date_publish", "publishing_date")
SOURCE_FIELDS = ("source", "url")


def to_document(
    record: Mapping[str, object], name: str, place: str, options: ReadOptions
) -> Document:
    """Raises `Unreadable` for a record that cannot be used."""
    text = _field(record, options.text_field, TEXT_FIELDS)
    if text is None:
        raise Unreadable("no text field; name it with --text-field")
    if not isinstance(text, str):
        raise Unreadable("the text field is not a string")
    own_source = _field(record, options.source_field, SOURCE_FIELDS)
    source = (str(own_source) if isinstance(own_source, str | int) else "") or name
    try:
        text.encode()
        source.encode()
    except UnicodeEncodeError:
        raise Unreadable("invalid Unicode (a lone surrogate)") from None
    if reason := find_damage(text):
        raise Unreadable(reason)
    date = _field(record, options.date_field, DATE_FIELDS)
    is_undated = options.undated or date in (
        None,
        "",
        "None",
    )  # "None" is a crawler's str() of a missing date
    return Document(text, source, place, options.date if is_undated else record_date(date))


def _field(record: Mapping[str, object], chosen: str | None, usual: tuple[str, ...]) -> object:
    """The first value that is filled in; else "" if one is empty; else None."""
    values = [record.get(field) for field in (usual if chosen is None else (chosen,))]
    filled = (value for value in values if value not in (None, ""))
    return next(filled, "" if "" in values else None)
