from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fondly.diary.span import Span
from fondly.errors import FondlyError


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("2024", date(2024, 1, 1), date(2024, 12, 31)),
        ("2024-2", date(2024, 2, 1), date(2024, 2, 29)),
        ("2023-11..2024", date(2023, 11, 1), date(2024, 12, 31)),
        ("2024-05-17..", date(2024, 5, 17), date.max),
        (" ..1919 ", date.min, date(1919, 12, 31)),
    ],
)
def test_forms(text, first, last):
    assert Span.parse(text) == (first, last)


@pytest.mark.parametrize(
    "text", ["01/02/2024", "2023-02-29", "2024-13", "2024-00", "2025..2024", "May", "0000"]
)
def test_what_is_no_date_is_refused_by_name(text):
    with pytest.raises(FondlyError, match=text):
        Span.parse(text)


@given(st.dates(), st.dates())
def test_any_two_days_make_a_range(a, b):
    first, last = sorted((a, b))
    assert Span.parse(f"{first}..{last}") == (first, last)


@given(st.text("0123456789-. /x", max_size=24))
def test_any_text_is_a_span_or_a_message(text):
    with suppress(FondlyError):
        span = Span.parse(text)
        assert span.first <= span.last
