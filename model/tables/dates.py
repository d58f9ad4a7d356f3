"""Years, periods and dates, as spans of years."""

import calendar
import datetime
import re

from model.errors import StudyError, quoted
from model.tables.cells import number


def span(text: str) -> tuple[float, float]:
    """A year is a point; a period runs between its two years; a day is its own small part of a year."""
    plain = re.sub(r"^(c|ca|circa|~)\.?\s*|\?$", "", text.strip(), flags=re.IGNORECASE)
    if re.fullmatch(r"[-−]?(\d+([.,]\d+)?|\d[ ,.]\d{3})", plain):
        year = number(re.sub(r"^(\d)[ ,.](\d{3})$", r"\1\2", plain), ".")
        if abs(year) > 20_000:
            raise StudyError(
                f"{quoted(text)} is not a year; a spreadsheet may have turned a date into a count of days"
            )
        return year, year
    if found := re.fullmatch(r"(\d{3,4})\s*(?:-+|–|—|/|to)\s*(\d{1,4})", plain):
        first, last = int(found[1]), int(found[1][: -len(found[2])] + found[2])  # 1425-75 ends in 1475
        if len(found[2]) <= 2 and 1 <= int(found[2]) <= 12:
            raise StudyError(
                f"{quoted(text)} could be a month or a period; give the day, or both years in full"
            )
        if last < first:
            raise StudyError(f"the period {quoted(text)} ends before it begins")
        return first, last
    if found := re.fullmatch(r"(\d{2,3}0)['’]?s", plain):
        if found[1].endswith("00"):
            raise StudyError(f"{quoted(text)} could be a decade or a century; write it as a period")
        return int(found[1]), int(found[1]) + 10
    day = _date(plain)
    length, number_in_year = 365 + calendar.isleap(day.year), day.timetuple().tm_yday
    return day.year + (number_in_year - 1) / length, day.year + number_in_year / length


def _date(text: str) -> datetime.date:
    from dateutil.parser import parse

    if not re.search(r"\d{4}", text):
        raise StudyError(
            f"{quoted(text)} is not a year, a period such as 1425-1475, or a date with its century"
        )
    try:
        orders = (False,) if re.match(r"\d{4}", text) else (False, True)
        readings: set[datetime.date] = {
            parse(text, default=datetime.datetime(1, 1, 1), dayfirst=order, ignoretz=True).date()
            for order in orders
        }
    except (ValueError, OverflowError):
        raise StudyError(f"{quoted(text)} is not a year, a period such as 1425-1475, or a date") from None
    if len(readings) > 1:
        raise StudyError(
            f"{quoted(text)} could have the day or the month first; write it as {min(readings).isoformat()}"
        )
    return readings.pop()
