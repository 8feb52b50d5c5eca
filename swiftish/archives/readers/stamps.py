"""The date and time that start a chat's line, as each locale writes them."""

import re
from contextlib import suppress
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

INVISIBLE = "\ufeff\u200e\u200f\u202a-\u202e\u2066-\u2069"
_GAP = rf"[ \t\xa0\u202f{INVISIBLE}]*+"
_SEPARATOR = rf"{_GAP}[./-]{_GAP}"
_HALF = r"(?:[^\W\d]{1,12}+\.?(?:[ \xa0\u202f]?[^\W\d]{1,9}+\.?){0,2})"  # PM, p. m., nachm., 下午, de la tarde
STAMP = re.compile(
    rf"^{_GAP}(?P<ios>\[)?{_GAP}(?P<date>\d{{1,4}}{_SEPARATOR}(?:\d\d?|[^\W\d]{{3}}){_SEPARATOR}\d{{1,4}})"
    rf"\.?(?: г\.)?[,،]?{_GAP}(?P<before>{_HALF})?{_GAP}(?P<hour>\d\d?)(?:[:.h]| h )(?P<minute>\d\d)(?:[:.]\d\d)?"
    rf"{_GAP}(?P<after>{_HALF})?{_GAP}(?(ios)\]:?|(?:[-–]|:(?= ))){_GAP}",
    re.MULTILINE,
)
_AFTERNOON = re.compile(
    r"p\W*m|nachm|abends|mittags|tarde|noche|noite|下午|晚上|傍晚|中午|午後|오후|م|μ\W*μ|ös|ch$|अप|शाम", re.I
)
_MORNING = re.compile(r"a\W*m|vorm|nachts|morgens|ma[ñnd]|上午|凌晨|清晨|午前|오전|ص|π\W*μ|öö|sa$|पू", re.I)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
# Where the year, the month and the day stand.
_DAY_FIRST, _MONTH_FIRST, _YEAR_FIRST = (2, 1, 0), (2, 0, 1), (0, 1, 2)


class Stamp(NamedTuple):
    """When a line of a chat was sent, as far as its date tells."""

    time: float
    either_way: str  # the minute, spelled the same whichever way round the day and the month are read
    other_time: float | None = None  # if the chat's dates make as much sense the other way round


def read_stamps(matches: list[re.Match[str]]) -> list[Stamp | None]:
    """A chat's times, with None for an impossible one. All its dates together show which way round they are."""
    days = list(dict.fromkeys(match["date"] for match in matches))
    american = "/" in days[0] and not any(field.startswith("0") for day in days for field in day.split("/")[:2])
    orders = [_MONTH_FIRST, _DAY_FIRST, _YEAR_FIRST] if american else [_DAY_FIRST, _MONTH_FIRST, _YEAR_FIRST]
    readings = [{day: _date(day, order) for day in days} for order in orders]
    dates = min(readings, key=_oddness)
    others = next(rival for rival in readings[:2] if rival is not dates)
    stamps = [_stamp(dates[match["date"]], match) for match in matches]
    if _oddness(others) != _oddness(dates):
        return stamps
    swapped = (_stamp(others[match["date"]], match) for match in matches)
    return [one and one._replace(other_time=other and other.time) for one, other in zip(stamps, swapped, strict=True)]


def _date(written: str, order: tuple[int, int, int]) -> datetime | None:
    fields = re.findall(r"\w+", written.lower())
    with suppress(ValueError):
        year, month, day = (_MONTHS.index(fields[at]) + 1 if fields[at].isalpha() else int(fields[at]) for at in order)
        year += 2000 if year < 100 else -543 if year > 2500 else 0  # Thailand counts from the Buddha
        if 1990 < year < 2100:
            return datetime(year, month, day)
    return None


def _oddness(dates: dict[str, datetime | None]) -> tuple[int, int, int]:
    """How unlike a real chat this reading is: impossible dates, then future ones, then steps back in time."""
    real = [date for date in dates.values() if date]
    now = datetime.now()
    return len(dates) - len(real), sum((date - now).days > 1 for date in real), sum(a > b for a, b in pairwise(real))


def _stamp(date: datetime | None, match: re.Match[str]) -> Stamp | None:
    hour, minute, half = int(match["hour"]), int(match["minute"]), match["after"] or match["before"] or ""
    if hour <= 12 and _AFTERNOON.search(half):
        hour = hour % 12 + 12
    elif hour == 12 and _MORNING.search(half):
        hour = 0
    if not date or hour > 23 or minute > 59:
        return None
    low, high = sorted((date.month, date.day))
    return Stamp(date.replace(hour=hour, minute=minute).timestamp(), f"{date.year}-{low}-{high}-{hour}-{minute}")
