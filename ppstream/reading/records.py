"""A record's fields to a document, for every format that has fields."""

from collections.abc import Mapping

from ppstream.reading.damage import find_damage
from ppstream.reading.dates import record_date
from ppstream.reading.documents import Document, ReadOptions, Unreadable
from ppstream.reading.markup import is_markup

Record = Mapping[str, object]

# By preference: the names that trafilatura, news-please and Fundus use, then those of tables.
TEXT_FIELDS = tuple(
    "text maintext body plaintext content fulltext article sentence "
    "volltext artikeltext inhalt artikel satz".split()
)
DATE_FIELDS = ("date", "date_publish", "publishing_date", "published", "datum")
SOURCE_FIELDS = ("source", "quelle", "url")

NO_TEXT = "no text field; name it with --text-field"

_NO_DATE = (None, "", "None")  # "None" is a crawler's str() of a missing date


def to_document(record: Record, name: str, place: str, options: ReadOptions) -> Document:
    """Raises `Unreadable` for a record that cannot be used."""
    record = _any_case(record)
    text = _text(record, options.text_field)
    own_source = _field(record, options.source_field, SOURCE_FIELDS)
    source = (str(own_source) if isinstance(own_source, str | int) else "") or name
    try:
        text.encode()
        source.encode()
    except UnicodeEncodeError:
        raise Unreadable("invalid Unicode (a lone surrogate)") from None
    if reason := find_damage(text) or find_damage(source):
        raise Unreadable(reason)
    if is_markup(text.lstrip()):
        raise Unreadable("the text field holds HTML or XML; extract the text first")
    date = _field(record, options.date_field, DATE_FIELDS)
    is_undated = options.undated or date in _NO_DATE
    return Document(text, source, place, options.date if is_undated else record_date(date))


def has_text(record: Record, text_field: str | None) -> bool:
    return _field(_any_case(record), text_field, TEXT_FIELDS) is not None


def _any_case(record: Record) -> Record:
    return {key.strip().lower(): value for key, value in record.items()} | dict(record)


def _text(record: Record, chosen: str | None) -> str:
    value = _field(record, chosen, TEXT_FIELDS)
    if value is None:
        raise Unreadable(NO_TEXT)
    if isinstance(value, dict) and isinstance(value.get("sections"), list):
        value = _fundus_paragraphs(record.get("title"), value)
    elif isinstance(value, list) and chosen:
        value = _flat(value)
    else:
        value = [value]
    paragraphs = [paragraph for paragraph in value if isinstance(paragraph, str)]
    if len(paragraphs) < len(value):
        raise Unreadable("the text field is not a string")
    return "\n\n".join(paragraphs)  # a blank line keeps a headline out of the next sentence


def _fundus_paragraphs(title: object, body: Record) -> list[object]:
    parts = [title, body.get("summary")]
    for section in _flat(body["sections"]):
        is_sound = isinstance(section, dict)
        parts += [_at(section, "headline"), _at(section, "paragraphs")] if is_sound else [section]
    return _flat(parts)


def _field(record: Record, chosen: str | None, usual: tuple[str, ...]) -> object:
    """The first value that is filled in; else "" if one is empty; else None."""
    if chosen is None:
        values = [record.get(name) for name in usual]
    else:
        values = [record.get(chosen), record.get(chosen.lower()), _at(record, chosen)]
    filled = (value for value in values if value not in (None, ""))
    return next(filled, "" if "" in values else None)


def _at(value: object, path: str) -> object:
    """Follows a dotted path. Through a list, it gives the values of all its members."""
    for key in path.replace("[]", "").split("."):
        if isinstance(value, list):
            value = (
                _flat([item.get(key) for item in _flat(value) if isinstance(item, dict)]) or None
            )
        else:
            value = value.get(key) if isinstance(value, dict) else None
    return value


def _flat(value: object) -> list[object]:
    """The members of nested lists, without the empty ones."""
    members, waiting = [], [value]
    while waiting:
        if isinstance(member := waiting.pop(), list):
            waiting += reversed(member)
        elif member not in (None, ""):
            members.append(member)
    return members
