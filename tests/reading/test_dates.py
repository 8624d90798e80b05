from datetime import date, timedelta

import pytest

from ppstream.errors import InputError
from ppstream.reading import parse_date
from ppstream.reading.dates import record_date
from ppstream.reading.documents import Unreadable


@pytest.mark.parametrize(
    "value",
    [
        "2024-03-01",
        "2024-03-01T00:30:00+02:00",
        "2024-03-01 23:30:00.123Z",
        "2024/03/01",
        20240301,
        "01.03.2024",
        "1. 3. 2024, 9:15 Uhr",
        "Fri, 01 Mar 2024 23:30:00 -0800",
        "1 Mar 2024",
        1709294400,
        1709294400.5,
        "1709294400",
        1709294400000,
    ],
)
def test_a_records_date_is_the_day_it_writes(value):
    assert record_date(value) == "2024-03-01"


@pytest.mark.parametrize("value", ["01/02/2024", "01-02-2024", "01.02.24"])
def test_an_ambiguous_date_is_not_guessed(value):
    with pytest.raises(Unreadable, match="ambiguous"):
        record_date(value)


@pytest.mark.parametrize("value", ["2023-02-29", "2024-03", "1 Foo 2024", 2024, 0, True, [], 1e99])
def test_anything_else_is_unreadable(value):
    with pytest.raises(Unreadable, match="unreadable"):
        record_date(value)


def test_the_date_option_takes_words_and_both_orders():
    assert parse_date("2024-03-01") == parse_date("1.3.2024") == "2024-03-01"
    assert parse_date("today") == str(date.today())
    assert parse_date("Yesterday") == str(date.today() - timedelta(1))


@pytest.mark.parametrize("text", ["", "morgen", "01/02/2024", "30.02.2024"])
def test_a_wrong_date_option_names_the_forms(text):
    with pytest.raises(InputError, match="YYYY-MM-DD"):
        parse_date(text)
