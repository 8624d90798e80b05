"""Dates as people and feeds write them, to YYYY-MM-DD."""

import re
from datetime import UTC, date, datetime, timedelta

from ppstream.errors import InputError
from ppstream.reading.documents import Unreadable

UNREADABLE_DATE = "unreadable date; write YYYY-MM-DD"
AMBIGUOUS_DATE = "ambiguous date; write YYYY-MM-DD"

_DAYS_AGO = {"today": 0, "yesterday": 1}
_TIME = r"(?:(?:T|,? +)\d\d?:?\d\d.*)?"
_CALENDAR_FORMS = (
    re.compile(rf"(?P<year>\d{{4}})([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)(?:Z|{_TIME})"),
    re.compile(rf"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d){_TIME}"),
    re.compile(rf"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>\d{{4}}){_TIME}"),
)
# 01/02/2024 does not say which is the month, nor 01.02.24 which is the year.
_AMBIGUOUS = re.compile(rf"\d\d?([-/.])\d\d?\1\d\d(?:\d\d)?{_TIME}")
_RFC_2822 = re.compile(r"(?:[A-Za-z]+, *)?(\d\d? [A-Za-z]{3,9} \d{2,4})(?: \d\d?:\d\d.*)?")
# Seconds or milliseconds, from 1973 on: a smaller number is more likely a year or an id.
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3})?(?:\.\d+)?")


def parse_date(text: str) -> str:
    """A date given as an option: ISO, DD.MM.YYYY, "today" or "yesterday"."""
    days_ago = _DAYS_AGO.get(text.strip().lower())
    try:
        if days_ago is not None:
            return (date.today() - timedelta(days_ago)).isoformat()
        if day := _calendar_date(text.strip()):
            return day.isoformat()
    except ValueError:
        pass
    raise InputError(f"{text!r} is not a date. Write YYYY-MM-DD, DD.MM.YYYY, today or yesterday.")


def record_date(value: object) -> str:
    """The day as the record writes it, whatever its time zone; Unix time counts in UTC."""
    text = str(value).strip() if isinstance(value, str | int | float) else ""
    try:
        day = _calendar_date(text) or _unix_date(text) or _rfc_2822_date(text)
    except ValueError:
        raise Unreadable(UNREADABLE_DATE) from None
    if day is None:
        raise Unreadable(AMBIGUOUS_DATE if _AMBIGUOUS.fullmatch(text) else UNREADABLE_DATE)
    return day.isoformat()


def _calendar_date(text: str) -> date | None:
    for form in _CALENDAR_FORMS:
        if match := form.fullmatch(text):
            return date(int(match["year"]), int(match["month"]), int(match["day"]))
    return None


def _unix_date(text: str) -> date | None:
    match = _UNIX_TIME.fullmatch(text)
    return datetime.fromtimestamp(int(match[1]), UTC).date() if match else None


def _rfc_2822_date(text: str) -> date | None:
    from email.utils import parsedate_to_datetime

    match = _RFC_2822.fullmatch(text)
    return parsedate_to_datetime(f"{match[1]} 00:00").date() if match else None
