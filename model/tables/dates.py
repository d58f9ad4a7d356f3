"""Years, periods, centuries and dates, as spans of years."""

import calendar
import datetime
import re

from model.errors import StudyError, quoted
from model.tables.cells import number

_ROUGHLY = re.compile(r"^\??\s*(?:(?:circa|ca|c|a(?=\.?\s*\d)|~)\.?\s*)?|\s*\?$", re.IGNORECASE)
_BEFORE_THE_ERA = re.compile(r"(?<![a-z])\s*b\.?c\.?(?:e\.?)?$", re.IGNORECASE)
_IN_THE_ERA = re.compile(r"^a\.?d\.?\s*|(?<![a-z])\s*(?:c\.?e\.?|a\.?d\.?)$", re.IGNORECASE)
_CENTURY = re.compile(r"(\d\d?)(?:st|nd|rd|th)[\s-]*(?:c|cent|century)\.?", re.IGNORECASE)
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")


def span(text: str) -> tuple[float, float]:
    """The first and last year of a time as people write it.

    A year is a point; a period or century runs between its two years; a day is its own small part of a
    year. Years before the era are negative, so that 300 BCE is -300.
    """
    plain = _ROUGHLY.sub("", _IN_THE_ERA.sub("", text.strip())).strip()
    if not _BEFORE_THE_ERA.search(plain):
        return _span(plain, text)
    plain = _BEFORE_THE_ERA.sub("", plain).strip()
    if found := re.fullmatch(r"(\d+)\s*(?:-+|–|—|to)\s*(\d+)", plain):
        first, last = int(found[2]), int(found[1])
        if last < first:
            raise StudyError(f"the period {quoted(text)} ends before it begins")
        return -last, -first
    start, end = _span(plain, text)
    return -abs(end), -abs(start)


def century(ordinal: float) -> tuple[float, float]:
    """The span of a century: the 13th runs from 1200 to 1300."""
    if ordinal != round(ordinal) or not 1 <= ordinal <= 21:
        raise StudyError(f"{ordinal:g} is not the number of a century")
    return 100 * (ordinal - 1), 100 * ordinal


def _span(plain: str, text: str) -> tuple[float, float]:
    if re.fullmatch(r"[-−]?(\d+([.,]\d+)?|\d[ ,.]\d{3})", plain):
        year = number(re.sub(r"^([-−]?[1-9])[ ,.](\d{3})$", r"\1\2", plain).replace(",", "."), ".")
        if abs(year) > 20_000:
            raise StudyError(
                f"{quoted(text)} is not a year; a spreadsheet may have turned a date into a count of days"
            )
        return year, year
    if found := _CENTURY.fullmatch(plain):
        return century(int(found[1]))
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
    day = _date(plain, text)
    length, number_in_year = 365 + calendar.isleap(day.year), day.timetuple().tm_yday
    return day.year + (number_in_year - 1) / length, day.year + number_in_year / length


def _date(plain: str, text: str) -> datetime.date:
    from dateutil.parser import parse

    failure = StudyError(
        f"{quoted(text)} is not a year, a period such as 1425-1475, or a date with its century"
    )
    written = _YEAR.search(plain)
    if written is None:
        raise failure
    # The library takes 0050 for 2050, so it is given a modern year with the same days.
    year = int(written[0])
    stand_in = 2000 if calendar.isleap(year) else 2001
    modern = _YEAR.sub(str(stand_in), plain, count=1)
    try:
        readings: set[datetime.date] = {
            parse(modern, default=datetime.datetime(1, 1, 1), dayfirst=order, ignoretz=True).date()
            for order in ((False,) if written.start() == 0 else (False, True))
        }
        # With no colon, a second long number is another year, which the library would take for a time.
        if any(day.year != stand_in for day in readings) or re.search(r"\d{4}[^:]*\d{4}", plain):
            raise failure
        readings = {day.replace(year=year) for day in readings}
    except (ValueError, OverflowError):
        raise failure from None
    if len(readings) > 1:
        raise StudyError(
            f"{quoted(text)} could have the day or the month first; write it as {min(readings).isoformat()}"
        )
    return readings.pop()
