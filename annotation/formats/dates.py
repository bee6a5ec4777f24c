"""The dates of news stories, as the collections spell them."""

import datetime
import re

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
MONTH = rf"(?P<month>{'|'.join(MONTHS)})[a-z]{{0,6}}\.?"
DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
SPELLINGS = [
    re.compile(spelling, re.IGNORECASE | re.ASCII)
    for spelling in (
        r"^(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)",
        r"^(?P<year>\d{4}|\d\d)(?P<month>\d\d)(?P<day>\d\d)(?!\d)",
        rf"\b{MONTH} {DAY},? (?P<year>\d{{4}})\b",
        rf"\b{DAY}[ -]{MONTH},?[ -](?P<year>\d{{4}}|\d\d)\b",
        r"^(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})\b",
    )
]
EITHER_ORDER = re.compile(r"(\d\d?)[/-](\d\d?)[/-](\d{4})\b", re.ASCII)
IN_NUMBERS = [
    re.compile(r"^LA(?P<month>\d\d)(?P<day>\d\d)(?P<year>\d\d)-", re.ASCII),
    re.compile(r"^[A-Z]{3}(?:_[A-Z]{3}_)?(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)\.", re.ASCII),
]
FIRST_SHORT_YEAR = 1950


def parse_date(text: str) -> datetime.date | None:
    """None for what is no date, or could be two (01/02/2024)."""
    if either := EITHER_ORDER.match(text):
        first, second, year = either.groups()
        readings = {_date(year, first, second), _date(year, second, first)} - {None}
        return readings.pop() if len(readings) == 1 else None
    return _first_date(SPELLINGS, text[:100])


def date_in_number(number: str) -> datetime.date | None:
    """The date within a document number of the LA Times or AQUAINT."""
    return _first_date(IN_NUMBERS, number)


def _first_date(patterns: list[re.Pattern[str]], text: str) -> datetime.date | None:
    for pattern in patterns:
        if found := pattern.search(text):
            return _date(found["year"], found["month"], found["day"])
    return None


def _date(year: str, month: str, day: str) -> datetime.date | None:
    full_year = int(year) if len(year) == 4 else FIRST_SHORT_YEAR + (int(year) - FIRST_SHORT_YEAR) % 100
    try:
        return datetime.date(full_year, int(month) if month.isdigit() else MONTHS.index(month.lower()) + 1, int(day))
    except ValueError:
        return None
